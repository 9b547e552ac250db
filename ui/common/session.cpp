#include "ui/common/session.h"

namespace gazemap::ui {
namespace {

std::unique_ptr<FrameSource> open_real(const Source& source) {
  auto frames = open_source(source.address);
  return source.kind == Source::Kind::kCamera ? std::move(frames) : paced(std::move(frames));
}

ModelInUse described(const std::string& source, const PersonalModel& personal) {
  return {source, personal.network().model(), personal.network().device()};
}

}  // namespace

Session::Session(const TrackerOptions& options, SourceFactory factory)
    : Session(options, std::move(factory), Tracker(options)) {}

Session::Session(const TrackerOptions& options, SourceFactory factory, Tracker tracker)
    : factory_(factory ? std::move(factory) : open_real),
      profile_(options.profile),
      hardware_{options.device, options.threads},
      model_(described(options.model, tracker.personal())),
      live_(std::move(tracker), {.on_sample = std::bind_front(&Session::take, this),
                                 .on_failure = [this](int source, const std::string& cause) {
                                   QMetaObject::invokeMethod(
                                       this,
                                       [this, source, cause] {
                                         if (source == source_number_)
                                           emit source_failed(QString::fromStdString(cause));
                                       },
                                       Qt::QueuedConnection);
                                 }}) {}

void Session::open(const Source& source) {
  source_ = source;
  emit opened(source);  // First, so that listeners' jobs run before the first frame.
  source_number_ =
      live_.open([factory = factory_, source] { return factory(source); }, source.kind == Source::Kind::kCamera);
}

std::function<PersonalModel()> Session::model_maker(const std::string& name) const {
  return [name, profile = profile_, hardware = hardware_] {
    return PersonalModel(name, profile, hardware.device, hardware.threads);
  };
}

void Session::set_model(const std::string& name) {
  const auto adopt = [this, name](PersonalModel made) {
    const ModelInUse in_use = described(name, made);
    const auto ready = std::make_shared<PersonalModel>(std::move(made));
    run([ready](Tracker& tracker) { tracker.personal().adopt_network(std::move(*ready)); }, this,
        [this, in_use](const QString& error) {
          if (error.isEmpty()) model_ = in_use;
          error.isEmpty() ? emit model_changed() : emit model_failed(error);
        });
  };
  loader_.start(model_maker(name), adopt, [this](const QString& cause) { emit model_failed(cause); });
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
