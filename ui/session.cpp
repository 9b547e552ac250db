#include "ui/session.h"

namespace gazemap::ui {
namespace {

std::unique_ptr<FrameSource> open_real(const Source& source) {
  auto frames = open_source(source.address);
  return source.kind == Source::Kind::kCamera ? std::move(frames) : paced(std::move(frames));
}

}  // namespace

Session::Session(const TrackerOptions& options, SourceFactory factory)
    : factory_(factory ? std::move(factory) : open_real),
      profile_(options.profile),
      live_(options, {.on_sample = std::bind_front(&Session::take, this),
                      .on_failure = [this](int source, const std::string& cause) {
                        QMetaObject::invokeMethod(
                            this,
                            [this, source, cause] {
                              if (source == source_number_) emit source_failed(QString::fromStdString(cause));
                            },
                            Qt::QueuedConnection);
                      }}) {}

void Session::open(const Source& source) {
  source_ = source;
  emit opened(source);  // First, so that listeners' jobs run before the first frame.
  source_number_ =
      live_.open([factory = factory_, source] { return factory(source); }, source.kind == Source::Kind::kCamera);
}

void Session::add_sink(std::shared_ptr<SampleSink> sink) {
  const std::scoped_lock lock(sinks_mutex_);
  sinks_.push_back(std::move(sink));
}

void Session::remove_sink(const std::shared_ptr<SampleSink>& sink) {
  const std::scoped_lock lock(sinks_mutex_);
  std::erase(sinks_, sink);
}

void Session::take(int source, const GazeSample& sample, Tracker& tracker) {
  {
    const std::scoped_lock lock(mutex_);
    if (!newest_) QMetaObject::invokeMethod(this, &Session::deliver, Qt::QueuedConnection);
    newest_ = {source, sample};
  }
  const std::scoped_lock lock(sinks_mutex_);
  std::erase_if(sinks_, [&](const std::shared_ptr<SampleSink>& sink) {
    try {
      sink->take(sample, tracker);
      return false;
    } catch (const std::exception& error) {
      const auto report = [this, sink, cause = QString::fromUtf8(error.what())] {
        emit sink_failed(sink.get(), cause);
      };
      QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
      return true;
    }
  });
}

void Session::deliver() {
  std::unique_lock lock(mutex_);
  const auto newest = std::exchange(newest_, std::nullopt);
  lock.unlock();
  if (newest && newest->first == source_number_) emit sampled(newest->second);
}

void Session::run(std::function<void(Tracker&)> job, QObject* context, std::function<void(const QString&)> done) {
  live_.post([this, job = std::move(job), alive = QPointer(context), done = std::move(done)](Tracker& tracker) {
    QString error;
    try {
      job(tracker);
    } catch (const std::exception& failure) {
      error = QString::fromUtf8(failure.what());
    }
    const auto finish = [this, alive, done, error, profile = tracker.personal().profile()] {
      profile_ = profile;
      emit profile_changed();
      if (alive && done) done(error);
    };
    QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
  });
}

}  // namespace gazemap::ui
