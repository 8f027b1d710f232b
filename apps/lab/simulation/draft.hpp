// A shape that is being drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/bodies.hpp"

namespace carom::lab {

enum class Tool : std::uint8_t { move, ball, wall, box, circle, arc, polygon, curve, paddle, zone };

/// How to use the tool, in the user's language; empty for `move`.
std::string advice_for(Tool tool);

/// A polygon or a curve takes a press for each point. Any other shape takes one drag, or for one
/// of a usual size, a press alone. All points are the world's.
class Draft {
 public:
  /// `pixel` is the length of one, and points within `reach` of each other count as the same.
  Draft(Tool tool, double pixel, double reach) : tool_(tool), pixel_(pixel), reach_(reach) {}

  void press(Vec2 point);
  /// Whether pressed or not.
  void move(Vec2 point);
  /// True if the shape is now whole.
  [[nodiscard]] bool release();
  /// Takes no more points.
  void finish();

  /// What it is so far; nothing if there are too few points. Throws `Error` for a bad curve.
  [[nodiscard]] std::optional<Shape> shape() const;
  /// The points of a polygon or a curve.
  [[nodiscard]] std::vector<Vec2> knots() const;
  /// The shape of a usual size about a point.
  [[nodiscard]] Shape usual_shape(Vec2 center) const;

 private:
  [[nodiscard]] bool takes_many_presses() const {
    return tool_ == Tool::polygon || tool_ == Tool::curve;
  }
  [[nodiscard]] bool is_stroke() const { return tool_ == Tool::curve && presses_ == 1; }
  [[nodiscard]] bool near(Vec2 a, Vec2 b) const { return length(a - b) <= reach_; }
  [[nodiscard]] Shape dragged_shape(Vec2 from, Vec2 to) const;
  void add_knot(Vec2 point);

  Tool tool_;
  double pixel_;
  double reach_;
  std::vector<Vec2> points_;  // the knots, or else the trace of the drag
  Vec2 pointer_{};
  int presses_ = 0;
  bool pressed_ = false;
  bool closed_ = false;
  bool finished_ = false;
};

}  // namespace carom::lab
