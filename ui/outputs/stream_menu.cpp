#include "ui/outputs/stream_menu.h"

#include <QShortcut>

#include "core/output/streams.h"
#include "ui/common/prompts.h"

namespace gazemap::ui {

StreamMenu::StreamMenu(QWidget& window, Session& session, const ScreenSetup& setup)
    : QMenu("&Send", &window), session_(session), setup_(setup) {
  for (const auto& [kind, name] : {std::pair<std::string, const char*>{"opengaze", "Open &Gaze API (PsychoPy, PyGaze)"},
                                   {"optikey", "&OptiKey"},
                                   {"lsl", "&Lab Streaming Layer…"}}) {
    actions_[kind] = addAction(name, this, [this, kind](bool on) { toggle(kind, on); });
    actions_[kind]->setCheckable(true);
  }
  targets_.setWindowTitle("gazemap calibration");
  targets_.setAttribute(Qt::WA_QuitOnClose, false);
  new QShortcut(Qt::Key_Escape, &targets_, [this] { targets_.hide(); });
}

StreamMenu::~StreamMenu() {
  for (const auto& [kind, stream] : streams_) session_.remove_sink(stream);
}

void StreamMenu::toggle(const std::string& kind, bool on) {
  actions_.at(kind)->setChecked(false);
  const auto begin = [this, kind] { attempt(parentWidget(), "Cannot send", [&] { start(kind); }); };
  if (!on) {
    session_.remove_sink(std::exchange(streams_[kind], nullptr));
  } else if (kind == "lsl") {
    confirm(parentWidget(), "Lab Streaming Layer", QString::fromUtf8(kLslNotice) + "\n\nTurn it on?", begin);
  } else {
    begin();
  }
}

void StreamMenu::start(const std::string& target) {
  const CalibrationHost host{
      .show =
          [this](bool shown, std::optional<cv::Point2d> fraction) {
            QMetaObject::invokeMethod(this, [=, this] { show_target(shown, fraction); }, Qt::QueuedConnection);
          },
      .calibrated = [this] { QMetaObject::invokeMethod(this, &StreamMenu::calibrated, Qt::QueuedConnection); }};
  const std::shared_ptr<SampleSink> stream = open_stream(target, host);
  const std::string kind = target.substr(0, target.find(':'));
  session_.remove_sink(std::exchange(streams_[kind], stream));
  actions_.at(kind)->setChecked(true);
  emit started();
  session_.add_sink(stream);
}

void StreamMenu::show_target(bool shown, std::optional<cv::Point2d> fraction) {
  const cv::Size screen_px = session_.profile().rig.screen_px;
  if (shown && !targets_.isVisible()) setup_.show_full_screen(targets_);
  if (!shown) targets_.hide();
  targets_.show_target(fraction
                           ? std::optional(cv::Point2d(fraction->x * screen_px.width, fraction->y * screen_px.height))
                           : std::nullopt,
                       screen_px);
}

}  // namespace gazemap::ui
