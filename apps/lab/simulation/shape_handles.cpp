#include "shape_handles.hpp"

#include <algorithm>
#include <numbers>

#include "carom/world.hpp"

namespace carom::lab {
namespace {

Vec2 on_rim(Vec2 center, double radius, double angle) {
  return Pose{center, angle}.apply({radius, 0});
}

double angle_of(Vec2 vector) { return std::atan2(vector.y, vector.x); }

double anticlockwise(double from, double to) {
  constexpr double turn = 2 * std::numbers::pi;
  return to - from - turn * std::floor((to - from) / turn);
}

double distance_to_chain(const std::vector<Vec2>& points, bool closed, Vec2 point) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = points[(i + points.size() - 1) % points.size()];
    const Vec2 along = points[i] - from;
    const double square = length_squared(along);
    const double share = square > 0 ? std::clamp(dot(point - from, along) / square, 0.0, 1.0) : 0;
    least = std::min(least, length(point - from - along * share));
  }
  return least;
}

}  // namespace

std::vector<Vec2> handles_of(const Shape& shape) {
  if (const auto* line = std::get_if<Line>(&shape)) return {line->from, line->to};
  if (const auto* segment = std::get_if<Segment>(&shape)) return {segment->from, segment->to};
  if (const auto* polyline = std::get_if<Polyline>(&shape)) return polyline->points;
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->points;
  if (const auto* box = std::get_if<Box>(&shape)) return {box->corner, box->opposite};
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return {on_rim(circle->center, circle->radius, 0)};
  }
  const auto& arc = std::get<Arc>(shape);
  return {on_rim(arc.center, arc.radius, arc.from), on_rim(arc.center, arc.radius, arc.to)};
}

Shape with_handle(Shape shape, std::size_t handle, Vec2 place) {
  const bool first = handle == 0;
  if (auto* line = std::get_if<Line>(&shape)) (first ? line->from : line->to) = place;
  if (auto* segment = std::get_if<Segment>(&shape)) (first ? segment->from : segment->to) = place;
  if (auto* polyline = std::get_if<Polyline>(&shape)) polyline->points.at(handle) = place;
  if (auto* polygon = std::get_if<Polygon>(&shape)) polygon->points.at(handle) = place;
  if (auto* box = std::get_if<Box>(&shape)) (first ? box->corner : box->opposite) = place;
  if (auto* circle = std::get_if<Circle>(&shape)) circle->radius = length(place - circle->center);
  if (auto* arc = std::get_if<Arc>(&shape)) {
    (first ? arc->from : arc->to) = angle_of(place - arc->center);
    arc->to = arc->from + anticlockwise(arc->from, arc->to);
    arc->radius = length(place - arc->center);
  }
  return shape;
}

double distance_to(const Shape& shape, Vec2 point) {
  if (const auto* line = std::get_if<Line>(&shape)) {
    return length(reject_from(point - line->from, line->to - line->from));
  }
  if (const auto* box = std::get_if<Box>(&shape)) {
    const Vec2 a = box->corner;
    const Vec2 b = box->opposite;
    return distance_to_chain({a, {b.x, a.y}, b, {a.x, b.y}}, true, point);
  }
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return std::fabs(length(point - circle->center) - circle->radius);
  }
  const std::vector<Vec2> points = handles_of(shape);
  if (const auto* arc = std::get_if<Arc>(&shape)) {
    const Vec2 spoke = point - arc->center;
    if (anticlockwise(arc->from, angle_of(spoke)) <= anticlockwise(arc->from, arc->to)) {
      return std::fabs(length(spoke) - arc->radius);
    }
    return std::min(length(point - points[0]), length(point - points[1]));
  }
  return distance_to_chain(points, std::holds_alternative<Polygon>(shape), point);
}

}  // namespace carom::lab
