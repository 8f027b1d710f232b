#include "view_canvas.hpp"

#include <QMouseEvent>
#include <array>
#include <utility>

#include "qt/canvas/paint.hpp"

namespace carom::lab {
namespace {

constexpr double zoom_per_notch = 1.2;

Vec2 pixel_of(const QSinglePointEvent& event) {
  return {event.position().x(), event.position().y()};
}

}  // namespace

ViewCanvas::ViewCanvas(Lab& lab, std::function<void()> changed)
    : lab_(lab), changed_(std::move(changed)) {
  setObjectName("canvas");
  setMinimumSize(320, 200);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
}

void ViewCanvas::refresh() {
  constexpr std::array cursors{Qt::ArrowCursor, Qt::OpenHandCursor, Qt::CrossCursor};
  lab_.view().resize(pixels());
  setCursor(cursors.at(static_cast<std::size_t>(lab_.view().cursor())));
  update();
}

void ViewCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  lab::paint(painter, lab_.view().picture(pixels(), Look::live));
}

void ViewCanvas::resizeEvent(QResizeEvent* /*event*/) { lab_.view().resize(pixels()); }

void ViewCanvas::pass(Pointer::Phase phase, const QMouseEvent& event) {
  lab_.point({phase, pixel_of(event), event.button() != Qt::LeftButton,
              event.pointerType() == QPointingDevice::PointerType::Finger});
  changed_();
}

void ViewCanvas::wheelEvent(QWheelEvent* event) {
  const double notches = event->angleDelta().y() / 120.0;
  lab_.view().zoom(std::pow(zoom_per_notch, notches), pixel_of(*event), {});
  update();
}

}  // namespace carom::lab
