#include "shape_handles.hpp"

#include <algorithm>
#include <numbers>

#include "carom/curves.hpp"
#include "carom/world.hpp"
#include "geometry/shape.hpp"
#include "model/drawn_shapes.hpp"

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

// To drag one of the many points of a curve would only put kinks in it.
template <class List>
std::vector<Vec2> corners_of(const List& list) {
  return list.bulges.empty() ? list.points : std::vector<Vec2>{};
}

Shape with_axis(Ellipse ellipse, std::optional<double> tolerance, bool first, Vec2 place) {
  const Vec2 spoke = place - ellipse.center;
  (first ? ellipse.radii.x : ellipse.radii.y) = length(spoke);
  if (first) ellipse.angle = angle_of(spoke);
  return make_ellipse(ellipse, tolerance);
}

}  // namespace

std::vector<Vec2> handles_of(const Shape& shape) {
  if (std::optional<Knots> knots = knots_of(shape)) return std::move(knots->points);
  if (const auto* line = std::get_if<Line>(&shape)) return {line->from, line->to};
  if (const auto* segment = std::get_if<Segment>(&shape)) return {segment->from, segment->to};
  if (const auto* polyline = std::get_if<Polyline>(&shape)) return corners_of(*polyline);
  if (const Ellipse* ellipse = ellipse_of(shape)) {
    const Pose pose{ellipse->center, ellipse->angle};
    return {pose.apply({ellipse->radii.x, 0}), pose.apply({0, ellipse->radii.y})};
  }
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return corners_of(*polygon);
  if (const auto* box = std::get_if<Box>(&shape)) return {box->corner, box->opposite};
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return {on_rim(circle->center, circle->radius, 0)};
  }
  const auto& arc = std::get<Arc>(shape);
  return {on_rim(arc.center, arc.radius, arc.from), on_rim(arc.center, arc.radius, arc.to),
          on_rim(arc.center, arc.radius, arc.from + anticlockwise(arc.from, arc.to) / 2)};
}

Shape with_handle(Shape shape, std::size_t handle, Vec2 place) {
  const bool first = handle == 0;
  if (std::optional<Knots> knots = knots_of(shape)) {
    knots->points.at(handle) = place;
    return curve_through(*knots);
  }
  if (const Ellipse* ellipse = ellipse_of(shape))
    return with_axis(*ellipse, std::get<Polygon>(shape).source->tolerance, first, place);
  if (auto* line = std::get_if<Line>(&shape)) (first ? line->from : line->to) = place;
  if (auto* segment = std::get_if<Segment>(&shape)) (first ? segment->from : segment->to) = place;
  if (auto* polyline = std::get_if<Polyline>(&shape)) polyline->points.at(handle) = place;
  if (auto* polygon = std::get_if<Polygon>(&shape)) polygon->points.at(handle) = place;
  if (auto* box = std::get_if<Box>(&shape)) (first ? box->corner : box->opposite) = place;
  if (auto* circle = std::get_if<Circle>(&shape)) circle->radius = length(place - circle->center);
  if (auto* arc = std::get_if<Arc>(&shape)) {
    std::vector<Vec2> points = handles_of(shape);
    points.at(handle) = place;
    *arc = arc_through(points[0], points[2], points[1]).value_or(*arc);
  }
  return shape;
}

double distance_to(const Shape& shape, Vec2 point) {
  double least = geometry::never;
  for (const geometry::Piece& piece : geometry::pieces_of(shape))
    least = std::min(least, geometry::distance_to(piece, point));
  return least;
}

}  // namespace carom::lab
