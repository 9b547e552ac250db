#pragma once

#include <QObject>
#include <QPointer>

#include "core/gaze/live_tracker.h"
#include "core/gaze/sample_sink.h"
#include "ui/common/background.h"

namespace gazemap::ui {

struct Source {
  enum class Kind : std::uint8_t { kCamera, kFile, kDemo };
  Kind kind = Kind::kCamera;
  std::string address = "camera";

  static Source demo() { return {.kind = Kind::kDemo, .address = data_file("resources/demo.mp4").string()}; }
  static Source at(const std::string& address) { return {is_camera(address) ? Kind::kCamera : Kind::kFile, address}; }
};

struct ModelInUse {
  std::string source;  ///< What find_model() was given.
  Model model;         ///< Without its weights.
  Device device;
};

/// The live tracker, as the UI thread sees it.
class Session : public QObject {
  Q_OBJECT

 public:
  /// Tests give a camera of their own.
  using SourceFactory = std::function<std::unique_ptr<FrameSource>(const Source&)>;

  explicit Session(const TrackerOptions& options, SourceFactory factory = {});

  void open(const Source& source);
  const Source& source() const { return source_; }
  /// As of the last finished job.
  const Profile& profile() const { return profile_; }

  /// Tracking goes on with the old model until the new one is ready.
  void set_model(const std::string& name);
  const ModelInUse& model() const { return model_; }
  Hardware hardware() const { return hardware_; }
  /// A job for another thread, which fits a model to the current profile.
  std::function<PersonalModel()> model_maker(const std::string& name) const;

  /// Runs `job` on the tracker's thread, then `done` here, with the job's error message if it threw.
  /// `done` is dropped if `context` is gone by then.
  void run(std::function<void(Tracker&)> job, QObject* context = nullptr,
           std::function<void(const QString& error)> done = {});

  /// A sink gets every tracked sample. Once remove_sink() returns, it gets no more and the session has let go of it.
  void add_sink(std::shared_ptr<SampleSink> sink);
  void remove_sink(const std::shared_ptr<SampleSink>& sink);

 signals:
  /// It has been removed.
  void sink_failed(const gazemap::SampleSink* sink, const QString& cause);
  void opened(const gazemap::ui::Source& source);
  /// The newest sample; older ones are skipped when the UI is slow.
  void sampled(const gazemap::GazeSample& sample);
  void source_failed(const QString& cause);
  void profile_changed();
  void model_changed();
  void model_failed(const QString& cause);

 private:
  Session(const TrackerOptions& options, SourceFactory factory, Tracker tracker);
  void take(int source, const GazeSample& sample, Tracker& tracker);
  void deliver();

  SourceFactory factory_;
  Source source_;
  int source_number_ = 0;
  Profile profile_;
  Hardware hardware_;
  ModelInUse model_;
  Background loader_;
  std::mutex mutex_;
  std::optional<std::pair<int, GazeSample>> newest_;
  std::mutex sinks_mutex_;
  std::vector<std::shared_ptr<SampleSink>> sinks_;
  LiveTracker live_;  // Last, so that its threads stop first.
};

}  // namespace gazemap::ui
