#include "scene_canvas.hpp"

#include <QMouseEvent>

#include "canvas/paint.hpp"
#include "simulation_picture.hpp"

namespace carom::lab {
namespace {

constexpr double zoom_per_notch = 1.2;

Vec2 pixel_of(const QSinglePointEvent* event) {
  return {event->position().x(), event->position().y()};
}

}  // namespace

SceneCanvas::SceneCanvas(Simulation& simulation, std::function<void()> changed)
    : simulation_(simulation), changed_(std::move(changed)) {
  setObjectName("scene");
  setMinimumSize(320, 240);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
}

void SceneCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  lab::paint(painter, simulation_picture(simulation_, simulation_.hand.camera));
}

void SceneCanvas::resizeEvent(QResizeEvent* /*event*/) {
  simulation_.resize({static_cast<double>(width()), static_cast<double>(height())});
}

void SceneCanvas::mousePressEvent(QMouseEvent* event) {
  simulation_.hand.press(pixel_of(event), event->button() != Qt::LeftButton);
  changed_();
}

void SceneCanvas::mouseMoveEvent(QMouseEvent* event) {
  simulation_.hand.move(pixel_of(event), simulation_.transport.playing);
  changed_();
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
  simulation_.hand.release(simulation_.transport.playing);
  simulation_.hand.tool = Tool::move;
  changed_();
}

void SceneCanvas::wheelEvent(QWheelEvent* event) {
  const double notches = event->angleDelta().y() / 120.0;
  simulation_.hand.camera.zoom(std::pow(zoom_per_notch, notches), pixel_of(event));
  update();
}

}  // namespace carom::lab
