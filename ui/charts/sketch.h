#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace gazemap::ui {

/// A widget that is only a picture. Call update() when what it shows has changed.
class Sketch : public QWidget {
 public:
  using Draw = std::function<void(QPainter&, const QRectF& area)>;

  Sketch(const QString& name, QSize least_size, Draw draw) : draw_(std::move(draw)) {
    setAccessibleName(name);
    setMinimumSize(least_size);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_(painter, rect());
  }

 private:
  Draw draw_;
};

}  // namespace gazemap::ui
