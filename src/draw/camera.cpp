#include "draw/camera.hpp"

namespace carom::draw {
namespace {

constexpr double least_scale = 1e-100;
constexpr double most_scale = 1e100;

}  // namespace

Camera Camera::fit(const Box& bounds, Vec2 size, bool y_down, double margin) {
  return fit(bounds, size, Rect{{}, size}.grown(-margin), y_down);
}

Camera Camera::fit(const Box& bounds, Vec2 size, const Rect& area, bool y_down) {
  const Rect world = rect_between(bounds.corner, bounds.opposite);
  const double span = std::max(world.size().x / std::max(area.size().x, 1.0),
                               world.size().y / std::max(area.size().y, 1.0));
  Camera camera{size, world.center(), span > 0 ? std::clamp(1 / span, least_scale, most_scale) : 1,
                y_down};
  camera.pan(area.center() - size / 2);
  return camera;
}

void Camera::zoom(double factor, Vec2 pixel) {
  if (!(factor > 0)) return;
  const Vec2 held = to_world(pixel);
  scale = std::clamp(scale * factor, least_scale, most_scale);
  center += held - to_world(pixel);
}

}  // namespace carom::draw
