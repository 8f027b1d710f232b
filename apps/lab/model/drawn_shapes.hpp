// Shapes from the points that a hand gives.
#pragma once

#include <optional>
#include <vector>

#include "carom/bodies.hpp"

namespace carom::lab {

/// From `first` by way of `middle` to `last`. Nothing if they lie on one line.
std::optional<Arc> arc_through(Vec2 first, Vec2 middle, Vec2 last);

/// The points that a drawn curve passes through.
struct Knots {
  std::vector<Vec2> points{};
  bool closed = false;
};

/// A smooth outline, whose tangent at each point runs from the one before to the one after.
/// Throws `Error` if it cannot be made.
Shape curve_through(const Knots& knots);
/// Nothing unless `curve_through` made the shape.
std::optional<Knots> knots_of(const Shape& shape);

/// Null unless `make_ellipse` made the shape.
const Ellipse* ellipse_of(const Shape& shape);

}  // namespace carom::lab
