// Which part of the world a picture shows.
#pragma once

#include "carom/bodies.hpp"
#include "draw/rect.hpp"

namespace carom::draw {

struct Camera {
  Vec2 size{800, 600};  ///< of the picture, in pixels
  Vec2 center{};        ///< the world's point in the middle of the picture
  double scale = 1;     ///< pixels in a unit of length
  bool y_down = false;

  /// Shows all of `bounds`, with `margin` pixels to spare on each side.
  static Camera fit(const Box& bounds, Vec2 size, bool y_down, double margin = 24);
  /// Likewise, within `area` of the picture.
  static Camera fit(const Box& bounds, Vec2 size, const Rect& area, bool y_down);

  [[nodiscard]] Vec2 vector_to_pixels(Vec2 v) const {
    return {v.x * scale, y_down ? v.y * scale : -v.y * scale};
  }
  [[nodiscard]] Vec2 vector_to_world(Vec2 v) const {
    return {v.x / scale, y_down ? v.y / scale : -v.y / scale};
  }
  [[nodiscard]] Vec2 to_pixels(Vec2 point) const {
    return size / 2 + vector_to_pixels(point - center);
  }
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const {
    return center + vector_to_world(pixel - size / 2);
  }

  /// What is at `pixel` stays there. A factor over 1 enlarges.
  void zoom(double factor, Vec2 pixel);
  /// Moves the world by so many pixels.
  void pan(Vec2 pixels) { center -= vector_to_world(pixels); }
};

}  // namespace carom::draw
