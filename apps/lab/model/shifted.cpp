#include "model/shifted.hpp"

#include "carom/curves.hpp"
#include "model/drawn_shapes.hpp"
#include "model/tidy.hpp"

namespace carom::lab {
namespace {

template <class Outline>
void shift(Outline& outline, Vec2 offset) {
  std::visit(
      [&](auto& shape) {
        if constexpr (requires { shape.points; }) {
          for (Vec2& point : shape.points) point += offset;
        } else if constexpr (requires { shape.center; }) {
          shape.center += offset;
        } else {
          auto& [first, second] = shape;
          first += offset;
          second += offset;
        }
      },
      outline);
}

void shift_pivots(Motion& motion, Vec2 offset) {
  if (motion.rotate) motion.rotate->pivot += offset;
  if (motion.path) motion.path->pivot += offset;
}

}  // namespace

Wall shifted(Wall wall, Vec2 offset) {
  shift_pivots(wall.motion, offset);
  // These two are made anew, so that they keep their handles and their short form in a file.
  if (std::optional<Knots> knots = knots_of(wall.shape)) {
    for (Vec2& point : knots->points) point = tidy(point + offset, 1e-11 * length(point + offset));
    wall.shape = curve_through(*knots);
  } else if (const Ellipse* ellipse = ellipse_of(wall.shape)) {
    wall.shape = make_ellipse({ellipse->center + offset, ellipse->radii, ellipse->angle},
                              std::get<Polygon>(wall.shape).source->tolerance);
  } else {
    shift(wall.shape, offset);
    std::visit(
        [](auto& shape) {
          if constexpr (requires { shape.source; }) shape.source.reset();
        },
        wall.shape);
  }
  return wall;
}

Zone shifted(Zone zone, Vec2 offset) {
  shift_pivots(zone.motion, offset);
  shift(zone.region, offset);
  return zone;
}

}  // namespace carom::lab
