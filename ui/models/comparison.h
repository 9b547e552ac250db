#pragma once

#include "ui/common/background.h"
#include "ui/common/session.h"

namespace gazemap::ui {

/// Runs a second model on the session's faces, with the same profile.
class Comparison : public QObject {
  Q_OBJECT

 public:
  explicit Comparison(Session& session) : session_(session) {}
  ~Comparison() override;
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  void set_model(const std::string& name);
  /// Until the next set_model().
  void stop();

 signals:
  /// Both models' answers for one frame.
  void compared(const gazemap::GazeSample& own, const gazemap::GazeSample& other);
  void model_changed(const gazemap::Model& model);
  void failed(const QString& cause);

 private:
  class Sink;

  Session& session_;
  std::shared_ptr<SampleSink> sink_;
  Background loader_;
};

}  // namespace gazemap::ui
