// Each of our parsers, on mutations of a good input: it must refuse with an Error and leave the file as it is, or give
// something that can be used. GAZEMAP_FUZZ_ROUNDS lengthens the runs.

#include <fstream>

#include "core/collection/protocol.h"
#include "core/dataset/targets.h"
#include "core/evaluation/summary.h"
#include "core/output/open_gaze_client.h"
#include "core/output/streams.h"
#include "core/recording/exports.h"
#include "core/recording/study.h"
#include "core/search/family.h"
#include "tests/support/faces.h"
#include "tests/support/files.h"
#include "tests/support/open_gaze.h"

namespace gazemap::test {
namespace {

int rounds() { return std::max(100, qEnvironmentVariableIntValue("GAZEMAP_FUZZ_ROUNDS")); }

std::string with_bytes_changed(std::string bytes, Random& random) {
  constexpr std::array kTokens{"0",         "-1", "1e308", "1e-308", "nan", "2147483648",
                               "-99999999", "\"", ",",     "\n",     "0.5", "9e9"};
  for (int changes = 1 + random.below(2); changes > 0 && !bytes.empty(); --changes) {
    const size_t at = random.below(bytes.size());
    const int kind = random.below(10);
    if (kind == 0) bytes.resize(at);
    if (kind == 1) bytes.erase(at, 1 + random.below(20));
    if (kind == 2) bytes.insert(at, bytes.substr(random.below(bytes.size()), 1 + random.below(200)));
    if (kind == 3) bytes[at] = static_cast<char>(random.below(256));
    if (kind <= 3) continue;
    // A whole number gives way to an awkward one.
    const size_t first =
        bytes.find_last_not_of("0123456789.-", std::min(bytes.find_first_of("0123456789", at), bytes.size())) + 1;
    bytes.replace(first, bytes.find_first_not_of("0123456789.-", first) - first,
                  kTokens.at(random.below(kTokens.size())));
  }
  return bytes;
}

/// Changed bytes seldom get past CBOR's own checks, so this changes a value within it.
std::string with_a_value_changed(const std::string& bytes, Random& random) {
  const std::array<Json, 14> values{0,       -1,  1, 2, 7, 4096, 2147483647, 1e300, 1e-300, 0.5, "conv", Json::array(),
                                    nullptr, true};
  Json document = Json::from_cbor(bytes);
  Json* place = &document;
  while (place->is_structured() && !place->empty() && (place == &document || random.chance(0.95F))) {
    place = &*std::next(place->begin(), random.below(place->size()));
  }
  if (place->is_binary()) {
    const std::string changed = with_bytes_changed({place->get_binary().begin(), place->get_binary().end()}, random);
    *place = Bytes(changed.begin(), changed.end());
  } else {
    *place = values.at(random.below(values.size()));
  }
  std::string encoded;
  Json::to_cbor(document, encoded);
  return encoded;
}

class Fuzz : public testing::Test {
 protected:
  Path copy_of(const Path& original) const {
    const Path copy = scratch_ / original.filename();
    std::filesystem::copy(original, copy, std::filesystem::copy_options::recursive);
    return copy;
  }

  static void mutate(const Path& file, const std::function<void()>& use, int count = rounds()) {
    const std::string good = read_file(file);
    const bool cbor = (static_cast<unsigned char>(good[0]) & 0xE0U) == 0xA0;
    use();
    int refused = 0;
    for (int round = 0; round < count; ++round) {
      SCOPED_TRACE(std::format("{}, round {}", file.filename().string(), round));
      Random random(1, round);
      const std::string bytes =
          cbor && round % 3 > 0 ? with_a_value_changed(good, random) : with_bytes_changed(good, random);
      std::ofstream(file, std::ios::binary) << bytes;
      try {
        use();
      } catch (const Error&) {
        ++refused;
      } catch (const std::exception& other) {
        ADD_FAILURE() << "not a clear error: " << other.what();
      }
      ASSERT_TRUE(bytes.empty() || read_file(file) == bytes);
    }
    EXPECT_GT(refused, 0);
    std::ofstream(file, std::ios::binary) << good;
  }

  static void track_with(const std::string& model, const Profile& profile) {
    static const Face face{.image = photograph(looking_at({300, 700}))};
    const GazeEstimate gaze = GazeEstimate::of(PersonalModel(model, profile, Device::kCpu, 1).screen_map(face));
    EXPECT_TRUE(std::isfinite(gaze.map.point_px.x + gaze.map.point_px.y + gaze.p_on_screen));
  }

  Scratch scratch_;
  Path stored_ = GAZEMAP_TEST_DATA;
};

TEST_F(Fuzz, Models) {
  const Path old = copy_of(stored_ / "version1.gazemodel");
  mutate(old, [&] { track_with(old, {}); });
  find_model("litegaze-min").save(scratch_ / "litegaze");
  mutate(scratch_ / "litegaze", [&] { track_with(scratch_ / "litegaze", {}); }, rounds() / 4);
}

TEST_F(Fuzz, SupernetsAndSurveys) {
  const Path supernet = copy_of(data_file("models/litegaze.supernet"));
  const Path survey = copy_of(data_file("models/litegaze.survey"));
  for (const Path& file : {supernet, survey})
    mutate(file, [&] { track_with(supernet.string() + ":min", {}); }, rounds() / 10);
}

TEST_F(Fuzz, Profiles) {
  const Path file = copy_of(stored_ / "version1.profile");
  mutate(file, [&] { track_with("heatmap", Profile::load(file)); });
}

TEST_F(Fuzz, Datasets) {
  const Path folder = copy_of(stored_ / "version1.dataset");
  const Model model = find_model("heatmap");
  const auto use = [&] {
    const Dataset dataset = Dataset::load(folder);
    std::vector<const DatasetSample*> samples;
    for (const DatasetSample& sample : dataset.participants.at(0).samples) samples.push_back(&sample);
    if (!samples.empty()) summarise(run_trials(model, folder, samples, {}));
  };
  for (const char* name : {"dataset.json", "demo/samples.csv"}) mutate(folder / name, use);
}

TEST_F(Fuzz, Recordings) {
  const Path folder = copy_of(stored_ / "version1.recording");
  const auto use = [&] {
    const std::vector recordings{Recording::load(folder)};
    events_csv(recordings);
    samples_csv(recordings);
    for (const RecordedSample& sample : recordings[0].samples) {
      if (const auto map = recordings[0].map(sample)) GazeEstimate::of(*map);
    }
  };
  for (const char* name : {"recording.json", "samples.csv", "maps.bin"}) mutate(folder / name, use);
}

TEST_F(Fuzz, ProtocolsAndTargetTables) {
  const Path protocol = copy_of(data_file("resources/protocol.json"));
  mutate(protocol, [&] { EXPECT_GT(Protocol::load(protocol).recordings.at(0).seconds, 0); });
  scratch_.write("a.jpg", "-");
  const Path table = scratch_.write("t.csv", "image;x;y\r\n\"a.jpg\";1,5;20\r\na.jpg;300;400\r\n");
  mutate(table, [&] { read_targets(table, {1680, 1050}); });
}

TEST_F(Fuzz, OpenGazeKeepsAnswering) {
  constexpr std::array kLines{R"(<SET ID="CALIBRATE_ADDPOINT" X="0.5" Y="0.25" />)",
                              R"(<SET ID="CALIBRATE_TIMEOUT" VALUE="1.25" />)",
                              R"(<SET ID="CALIBRATE_DELAY" VALUE="0.5" />)",
                              R"(<SET ID="CALIBRATE_START" STATE="1" />)",
                              R"(<SET ID="SCREEN_SIZE" X="0" Y="0" WIDTH="1920" HEIGHT="1080" />)",
                              R"(<SET ID="USER_DATA" VALUE="a&amp;b" DUR="1" />)",
                              R"(<SET ID="ENABLE_SEND_DATA" STATE="1" />)",
                              R"(<GET ID="CALIBRATE_RESULT_SUMMARY" />)",
                              R"(<SET ID="CALIBRATE_CLEAR" />)"};
  const int port = free_port();
  const auto server = open_stream(std::format("opengaze:{}", port));
  Tracker tracker({});
  const GazeSample sample = tracker.track(frame_of(photograph(looking_at({300, 700})).bgr));
  Random random(1);
  for (int round = 0; round < rounds() / 2; ++round) {
    OpenGazePeer peer(port);
    for (int line = 0; line < 8; ++line) {
      const std::string good = kLines.at(random.below(kLines.size()));
      peer.socket.write(((random.chance(0.7F) ? with_bytes_changed(good, random) : good) + "\r\n").c_str());
    }
    peer.socket.flush();
    server->take(sample, tracker);
    ASSERT_THAT(OpenGazePeer(port).ask("GET", "TIME_TICK_FREQUENCY").toStdString(), testing::HasSubstr("FREQ="));
  }
}

}  // namespace
}  // namespace gazemap::test
