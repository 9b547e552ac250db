#include "ui/models/comparison.h"

namespace gazemap::ui {

class Comparison::Sink : public SampleSink {
 public:
  Sink(Comparison& owner, PersonalModel model) : owner_(owner), model_(std::move(model)) {}

  void take(const GazeSample& sample, Tracker& tracker) override {
    GazeSample other = sample;
    if (sample.face && sample.gaze) {
      model_.imitate(tracker.personal());
      const ScreenMap map = model_.screen_map(*sample.face);
      other.gaze = GazeEstimate::of(tracker.is_smoothing() ? smoother_.update(map, sample.frame.time_s) : map);
    }
    if (waiting_->exchange(true)) return;  // The window has not yet taken the last pair.
    const auto show = [&owner = owner_, waiting = waiting_, sample, other] {
      *waiting = false;
      emit owner.compared(sample, other);
    };
    QMetaObject::invokeMethod(&owner_, show, Qt::QueuedConnection);
  }

 private:
  Comparison& owner_;
  PersonalModel model_;
  Smoother smoother_;
  std::shared_ptr<std::atomic<bool>> waiting_ = std::make_shared<std::atomic<bool>>();
};

Comparison::~Comparison() { stop(); }

void Comparison::set_model(const std::string& name) {
  loader_.start(
      session_.model_maker(name),
      [this](PersonalModel model) {
        emit model_changed(model.network().model());
        session_.remove_sink(sink_);
        session_.add_sink(sink_ = std::make_shared<Sink>(*this, std::move(model)));
      },
      [this](const QString& cause) { emit failed(cause); });
}

void Comparison::stop() {
  loader_.cancel();
  session_.remove_sink(std::exchange(sink_, nullptr));
}

}  // namespace gazemap::ui
