/// Smooth walls. A curve becomes circular arcs whose tangents agree at their joints, so a ball
/// passes those without an impact. docs/scene-format.md says how errors fall with the tolerance.
#pragma once

#include <optional>
#include <string_view>

#include "carom/bodies.hpp"
#include "carom/error.hpp"

namespace carom {

/// From SVG path data in the scene's own coordinates, such as "M -2 1 Q 0 -1 2 1". It is a
/// `Polygon` if all its subpaths are closed, and otherwise a `Polyline`.
///
/// The arcs stay within `tolerance` of the curve. Unset, that is a millionth of the outline's size,
/// and a joint that only the rounding of its coordinates keeps from being smooth is made so.
/// Throws `Error` for bad data, with the key "outline" or "tolerance".
Shape make_outline(std::string_view path_data, std::optional<double> tolerance = {});

/// A `Polygon` of arcs, likewise. A point meets the true ellipse, unless the wall has a thickness.
Shape make_ellipse(const Ellipse& ellipse, std::optional<double> tolerance = {});

}  // namespace carom
