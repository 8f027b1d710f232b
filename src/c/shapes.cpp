#include "c/shapes.hpp"

#include "carom/curves.hpp"
#include "curves/source.hpp"
#include "definitions/fields.hpp"

namespace carom::c {
namespace {

template <class List>
List list_from(const carom_shape& shape) {
  const auto starts = array_of(shape.starts, shape.start_count, "starts");
  List list{.points = from_c(array_of(shape.points, shape.point_count, "points")),
            .starts = {starts.begin(), starts.end()}};
  if (shape.bulges != nullptr) list.bulges.assign(shape.bulges, shape.bulges + shape.point_count);
  return list;
}

// Structured bindings, so that a new member of a shape stops the build here.
struct ShapeWriter {
  carom_shape& out;
  Loan& loan;

  template <definitions::PointPair Pair>
  void operator()(const Pair& pair) const {
    const auto& [from, to] = pair;
    out.kind = std::is_same_v<Pair, Line>  ? CAROM_LINE
               : std::is_same_v<Pair, Box> ? CAROM_BOX
                                           : CAROM_SEGMENT;
    out.from = to_c(from);
    out.to = to_c(to);
  }

  template <definitions::PointList List>
  void operator()(const List& list) const {
    auto [points, bulges, starts, source] = list;
    out.closed = std::is_same_v<List, Polygon>;
    out.kind = out.closed ? CAROM_POLYGON : CAROM_POLYLINE;
    out.points = loan.keep(to_c(points));
    out.point_count = points.size();
    if (!bulges.empty()) {
      bulges.resize(points.size());
      out.bulges = loan.keep(std::move(bulges));
    }
    out.start_count = starts.size();
    out.starts = loan.keep(std::move(starts));
  }

  void operator()(const Circle& circle) const {
    const auto& [center, radius] = circle;
    out.kind = CAROM_CIRCLE;
    out.center = to_c(center);
    out.radius = radius;
  }

  void operator()(const Arc& arc) const {
    const auto& [center, radius, from, to] = arc;
    out.kind = CAROM_ARC;
    out.center = to_c(center);
    out.radius = radius;
    out.angle = from;
    out.end_angle = to;
  }

  void operator()(const CurveSource& source) const {
    const auto& [outline, ellipse, tolerance] = source;
    out.kind = ellipse ? CAROM_ELLIPSE : CAROM_OUTLINE;
    out.tolerance = tolerance.value_or(0);
    if (ellipse) {
      const auto& [center, radii, angle] = *ellipse;
      out.center = to_c(center);
      out.radii = to_c(radii);
      out.angle = angle;
    } else {
      out.outline = loan.keep(outline);
    }
  }
};

}  // namespace

std::vector<Vec2> from_c(std::span<const carom_vec2> vectors) {
  std::vector<Vec2> result;
  result.reserve(vectors.size());
  for (const carom_vec2 vector : vectors) result.push_back(from_c(vector));
  return result;
}

std::vector<carom_vec2> to_c(const std::vector<Vec2>& vectors) {
  std::vector<carom_vec2> result;
  result.reserve(vectors.size());
  for (const Vec2 vector : vectors) result.push_back(to_c(vector));
  return result;
}

Shape shape_from_c(const carom_shape& shape) {
  const auto tolerance = shape.tolerance != 0 ? std::optional(shape.tolerance) : std::nullopt;
  switch (shape.kind) {
    case CAROM_LINE:
      return Line{from_c(shape.from), from_c(shape.to)};
    case CAROM_SEGMENT:
      return Segment{from_c(shape.from), from_c(shape.to)};
    case CAROM_POLYLINE:
      return list_from<Polyline>(shape);
    case CAROM_POLYGON:
      return list_from<Polygon>(shape);
    case CAROM_BOX:
      return Box{from_c(shape.from), from_c(shape.to)};
    case CAROM_CIRCLE:
      return Circle{from_c(shape.center), shape.radius};
    case CAROM_ARC:
      return Arc{from_c(shape.center), shape.radius, shape.angle, shape.end_angle};
    case CAROM_ELLIPSE:
      return make_ellipse({from_c(shape.center), from_c(shape.radii), shape.angle}, tolerance);
    case CAROM_OUTLINE:
      return make_outline(not_null(shape.outline, "outline"), tolerance);
    default:
      throw Misuse("a shape's kind must be one of CAROM_LINE to CAROM_OUTLINE, not " +
                   std::to_string(shape.kind));
  }
}

Region region_from_c(const carom_shape& shape) {
  if (shape.kind == CAROM_BOX) return std::get<Box>(shape_from_c(shape));
  if (shape.kind == CAROM_CIRCLE) return std::get<Circle>(shape_from_c(shape));
  if (shape.kind == CAROM_POLYGON) return std::get<Polygon>(shape_from_c(shape));
  throw Misuse("a region's kind must be CAROM_BOX, CAROM_CIRCLE or CAROM_POLYGON, not " +
               std::to_string(shape.kind));
}

carom_shape to_c(const Shape& shape, Loan& loan) {
  carom_shape out{};
  const ShapeWriter writer{out, loan};
  std::visit(writer, shape);
  if (const CurveSource* source = curves::true_source(shape)) writer(*source);
  return out;
}

carom_shape to_c(const Region& region, Loan& loan) {
  carom_shape out{};
  std::visit(ShapeWriter{out, loan}, region);
  return out;
}

}  // namespace carom::c
