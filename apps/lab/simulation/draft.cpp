#include "draft.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/drawn_shapes.hpp"
#include "model/tidy.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double usual_half_pixels = 60;
constexpr double stroke_pixels = 6;  // how far a curve may leave the stroke that draws it

// Appends those points after the first without which the line would move by over `tolerance`, by
// the method of Douglas and Peucker.
void add_bends(std::span<const Vec2> trace, double tolerance, std::vector<Vec2>& kept) {
  const Vec2 chord = trace.back() - trace.front();
  const auto away = [&](Vec2 point) {
    const Vec2 offset = point - trace.front();
    const double share = chord == Vec2{} ? 0 : dot(offset, chord) / length_squared(chord);
    return length(offset - chord * std::clamp(share, 0.0, 1.0));
  };
  const auto farthest = std::ranges::max_element(trace, {}, away);
  if (away(*farthest) <= tolerance) return kept.push_back(trace.back());
  const auto index = static_cast<std::size_t>(farthest - trace.begin());
  add_bends(trace.first(index + 1), tolerance, kept);
  add_bends(trace.subspan(index), tolerance, kept);
}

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
  if (!pressed_ || finished_ || (takes_many_presses() && !is_stroke())) return;
  if (length(point - points_.back()) >= stroke_pixels * pixel_) points_.push_back(point);
}

bool Draft::release() {
  pressed_ = false;
  const auto left_start = [this](Vec2 point) { return !near(point, points_.front()); };
  if (is_stroke() && std::ranges::none_of(points_, left_start)) points_.resize(1);
  const bool stroke = is_stroke() && points_.size() > 1;
  if (stroke) {
    points_.back() = left_start(pointer_) ? pointer_ : points_.front();
    std::vector<Vec2> knots{points_.front()};
    add_bends(points_, stroke_pixels * pixel_, knots);
    closed_ = knots.back() == knots.front();
    if (closed_) knots.pop_back();
    points_ = std::move(knots);
  } else if (takes_many_presses() && !finished_) {
    add_knot(pointer_);
  }
  finished_ = finished_ || stroke || !takes_many_presses();
  return finished_;
}

void Draft::finish() { finished_ = true; }

std::vector<Vec2> Draft::knots() const {
  return takes_many_presses() && !(pressed_ && is_stroke()) ? points_ : std::vector<Vec2>{};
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
  if (tool_ == Tool::curve && !(pressed_ && is_stroke())) return curve_through({points, closed_});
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
