#include "draft.hpp"

#include <algorithm>
#include <cmath>

#include "model/drawn_shapes.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double usual_half_pixels = 60;
constexpr double pixels_between_knots = 60;  // of a curve that is drawn in one stroke

}  // namespace

std::string advice_for(Tool tool) {
  switch (tool) {
    case Tool::move:
      return {};
    case Tool::ball:
      return tr("Press to add a ball; drag on to throw it.");
    case Tool::wall:
      return tr("Drag from one end to the other.");
    case Tool::paddle:
      return tr("Drag from one end to the other. It swings when you play.");
    case Tool::circle:
      return tr("Drag from the centre to the rim.");
    case Tool::arc:
      return tr("Drag along the arc. Its middle point bends it afterwards.");
    case Tool::polygon:
      return tr("Press each corner, then the first again.");
    case Tool::curve:
      return tr("Draw it in one stroke, or press each point and the last twice.");
    case Tool::box:
    case Tool::zone:
      break;
  }
  return tr("Drag from one corner to the opposite one.");
}

void Draft::add_knot(Vec2 point) {
  if (points_.size() >= 3 && near(point, points_.front())) {
    closed_ = finished_ = true;
  } else if (points_.empty() || !near(point, points_.back())) {
    points_.push_back(point);
  }
}

void Draft::press(Vec2 point) {
  pointer_ = point;
  pressed_ = true;
  ++presses_;
  finished_ = points_.size() >= 2 && near(point, points_.back());
  add_knot(point);
}

void Draft::move(Vec2 point) {
  pointer_ = point;
  if (!pressed_ || finished_ || tool_ == Tool::polygon) return;
  const double spacing = tool_ == Tool::curve ? pixels_between_knots * pixel_ : reach_ / 2;
  const bool closing = tool_ == Tool::curve && near(point, points_.front());
  if (length(point - points_.back()) >= spacing && !closing) points_.push_back(point);
}

bool Draft::release() {
  pressed_ = false;
  if (takes_many_presses() && !finished_) add_knot(pointer_);
  const bool stroke = tool_ == Tool::curve && presses_ == 1 && points_.size() > 1;
  finished_ = finished_ || stroke || !takes_many_presses();
  return finished_;
}

void Draft::finish() { finished_ = true; }

std::vector<Vec2> Draft::knots() const {
  return takes_many_presses() ? points_ : std::vector<Vec2>{};
}

std::optional<Shape> Draft::shape() const {
  if (points_.empty()) return std::nullopt;
  if (!takes_many_presses()) {
    if (!near(pointer_, points_.front())) return dragged_shape(points_.front(), pointer_);
    return finished_ ? std::optional(usual_shape(points_.front())) : std::nullopt;
  }
  std::vector<Vec2> points = points_;
  if (!finished_ && !near(pointer_, points.back())) points.push_back(pointer_);
  if (points.size() < 2) return std::nullopt;
  if (tool_ == Tool::curve) return curve_through({points, closed_});
  if (finished_ && points.size() > 2) return Polygon{points};
  return Polyline{points};
}

Shape Draft::dragged_shape(Vec2 from, Vec2 to) const {
  if (tool_ == Tool::box || tool_ == Tool::zone) return Box{from, to};
  if (tool_ == Tool::circle) return Circle{from, tidy(length(to - from), pixel_)};
  if (tool_ != Tool::arc) return Segment{from, to};
  const Vec2 across = perp(normalize_or(to - from, {}));
  const auto aside = [&](Vec2 point) { return std::abs(dot(point - from, across)); };
  Vec2 middle = std::ranges::max(points_, {}, aside);
  if (aside(middle) < reach_) {  // a straight drag gives a bowl
    middle = (from + to) / 2 + across * (length(to - from) * (across.y > 0 ? -0.25 : 0.25));
  }
  const std::optional<Arc> arc = arc_through(from, middle, to);
  return arc ? Shape(*arc) : Shape(Segment{from, to});
}

Shape Draft::usual_shape(Vec2 center) const {
  const auto at = [&](double x, double y) {
    return tidy(center + Vec2{x, y} * (usual_half_pixels * pixel_), pixel_);
  };
  if (tool_ == Tool::polygon) return Polygon{{at(-1, -0.6), at(1, -0.6), at(0, 1)}};
  if (tool_ == Tool::curve)
    return curve_through({{at(-2, 1), at(-0.7, -0.5), at(0.7, 0), at(2, -1)}});
  if (tool_ == Tool::box || tool_ == Tool::zone) return Box{at(-1, -1), at(1, 1)};
  if (tool_ == Tool::circle) return dragged_shape(at(0, 0), at(0.6, 0));
  if (tool_ == Tool::arc) return arc_through(at(-1, 0), at(0, -0.5), at(1, 0)).value_or(Arc{});
  return Segment{at(-1, 0), at(1, 0)};
}

}  // namespace carom::lab
