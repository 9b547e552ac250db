// The threads of live tracking, on their own so that ThreadSanitizer can watch them: it cannot see into Qt's locks.

#include <gtest/gtest.h>

#include <future>

#include "core/base/error.h"
#include "core/gaze/live_tracker.h"

namespace gazemap::test {
namespace {

TEST(Pipeline, TracksWhileSourcesModelsAndProfilesChange) {
  set_data_folder(GAZEMAP_DATA_DIR);
  cv::setNumThreads(0);
  const Profile profile = Profile::load(data_file("resources/demo.profile"));
  const auto demo = [] { return paced(open_source(data_file("resources/demo.mp4").string())); };
  std::mutex mutex;
  std::condition_variable changed;
  std::map<int, std::vector<GazeSample>> samples;
  std::map<int, std::string> failures;
  const auto note = [&](const auto& change) {
    const std::scoped_lock lock(mutex);
    change();
    changed.notify_all();
  };
  const auto await = [&](const auto& condition) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, std::chrono::minutes(2), condition);
  };
  LiveTracker live(Tracker({.profile = profile}),
                   {[&](int source, const GazeSample& sample, Tracker& /*tracker*/) {
                      note([&] { samples[source].push_back(sample); });
                    },
                    [&](int source, const std::string& cause) { note([&] { failures[source] = cause; }); }});

  for (const std::string model : {"heatmap", "litegaze-min", "heatmap-plus"}) {
    const int source = live.open(demo, false);
    const auto made = std::make_shared<PersonalModel>(model, profile, Device::kCpu, 1);
    std::promise<std::string> in_use;
    std::future<std::string> name = in_use.get_future();
    live.post([&](Tracker& tracker) {
      tracker.personal().adopt_network(std::move(*made));
      tracker.personal().set_profile({});
      in_use.set_value(tracker.personal().network().model().name);
    });
    EXPECT_EQ(name.get(), model);
    ASSERT_TRUE(await([&] { return samples[source].size() > 20 && samples[source].back().gaze; }));
    const int broken = live.open([]() -> std::unique_ptr<FrameSource> { throw Error("unplugged"); }, true);
    ASSERT_TRUE(await([&] { return failures[broken] == "unplugged"; }));
  }
}

}  // namespace
}  // namespace gazemap::test
