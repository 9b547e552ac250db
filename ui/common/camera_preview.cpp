#include "ui/common/camera_preview.h"

#include <opencv2/imgproc.hpp>

#include "core/examples/input.h"
#include "core/nets/architectures.h"
#include "ui/common/gaze_painter.h"

namespace gazemap::ui {
namespace {

constexpr QRectF kPicture(0, 0, 280, 210);
constexpr QRectF kStrip(0, 216, 280, 70);

void paint_landmarks(QPainter& painter, const ScreenFrame& frame, const FaceImage& face) {
  const cv::Matx33d image_from_crop = crop_from_image(face, crop_spec(kEyeStrip)).inv();
  const cv::Size2d size = crop_spec(kEyeStrip).size_px;
  QPolygonF outline;
  for (const cv::Point2d corner : {cv::Point2d(), {size.width, 0}, {size.width, size.height}, {0, size.height}}) {
    outline << frame.map(transformed(image_from_crop, corner));
  }
  painter.setPen(QPen(Theme::dark().accent, 1));
  painter.drawPolygon(outline);
  painter.setPen(Qt::NoPen);
  painter.setBrush(Theme::dark().good);
  for (const cv::Point2d corner : face.corners_px)
    painter.drawEllipse(frame.map(corner + cv::Point2d(0.5, 0.5)), 1.5, 1.5);
}

}  // namespace

CameraPreview::CameraPreview() {
  setFixedSize(kPicture.united(kStrip).size().toSize());
  setAccessibleName("Camera preview");
}

void CameraPreview::show_sample(const std::optional<GazeSample>& sample, bool camera_mirrors) {
  sample_ = sample;
  flip_ = !camera_mirrors;
  update();
}

void CameraPreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  for (const QRectF& area : {kPicture, kStrip}) painter.fillRect(area, Theme::current().window);
  if (!sample_) return;
  if (flip_) painter.setTransform(QTransform(-1, 0, 0, 1, width(), 0));
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  const ScreenFrame frame(sample_->frame.bgr.size(), kPicture);
  const QSize shown = (frame.rect.size() * devicePixelRatioF()).toSize().expandedTo({1, 1});
  cv::Mat3b small;
  cv::resize(sample_->frame.bgr, small, {shown.width(), shown.height()});
  painter.drawImage(frame.rect, to_image(small));
  if (!sample_->face) return;
  painter.drawImage(kStrip, to_image(make_crop(sample_->face->image, crop_spec(kEyeStrip))));
  painter.setClipRect(frame.rect);
  paint_landmarks(painter, frame, sample_->face->image);
}

}  // namespace gazemap::ui
