#pragma once

#include <QStackedLayout>
#include <QTimer>

#include "ui/common/session.h"
#include "ui/datasets/click_canvas.h"
#include "ui/datasets/collection_pages.h"

namespace gazemap::ui {

/// Collection mode, for the full screen: consent, then breaks and recordings in turn.
class CollectionWindow : public QWidget {
  Q_OBJECT

 public:
  CollectionWindow(Session& session, Path dataset, Protocol protocol, const std::string& id, QWidget* parent = nullptr);
  ~CollectionWindow() override;
  CollectionWindow(const CollectionWindow&) = delete;
  CollectionWindow& operator=(const CollectionWindow&) = delete;

 signals:
  void closed();

 protected:
  void closeEvent(QCloseEvent* /*event*/) override { emit closed(); }
  void changeEvent(QEvent* event) override;

 private:
  struct Sitting {
    Collector collector;
    PostureGuide guide;
  };
  void begin(const QString& id);
  void start();
  void pause(const QString& trouble = {});
  void undo();
  void take(const GazeSample& sample);
  void note(std::optional<Collector::Verdict> verdict);
  void refresh();

  Session& session_;
  Path dataset_;
  Protocol protocol_;
  std::unique_ptr<Sitting> sitting_;
  QStackedLayout* pages_;
  ClickCanvas* canvas_;
  BreakPage* break_ = nullptr;
  QString remark_;  ///< Why the target is still there.
  QTimer watchdog_;
};

}  // namespace gazemap::ui
