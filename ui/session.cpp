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
      live_(options, {.on_sample =
                          [this](int source, const GazeSample& sample) {
                            const std::scoped_lock lock(mutex_);
                            if (!newest_) QMetaObject::invokeMethod(this, &Session::deliver, Qt::QueuedConnection);
                            newest_ = {source, sample};
                          },
                      .on_failure =
                          [this](int source, const std::string& cause) {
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
