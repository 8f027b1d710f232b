#include "geometry/piece.hpp"

#include "geometry/ellipse.hpp"

namespace carom::geometry {

Standing standing(const Piece& piece, Vec2 point) {
  const Vec2 offset = point - piece.origin;
  if (piece.flat()) {
    const double distance = dot(offset, piece.normal());
    if (piece.kind == PieceKind::line) return {distance, piece.normal(), never, {}};
    const double along = dot(offset, piece.first);
    if (2 * along < piece.size) return {distance, piece.normal(), along, -piece.first};
    return {distance, piece.normal(), piece.size - along, piece.first};
  }
  if (piece.kind == PieceKind::ellipse) return standing_by_ellipse(piece, point);
  const double radius = std::sqrt(dot(offset, offset));
  Standing result{
      radius - piece.size, radius > 0 ? offset / radius : Vec2{}, never, {}, piece.size};
  if (piece.kind == PieceKind::arc) {
    const double past_start = cross(piece.first, offset);
    const double before_end = cross(offset, piece.last);
    const bool within =
        piece.wide ? past_start >= 0 || before_end >= 0 : past_start >= 0 && before_end >= 0;
    const double to_start = length(offset - piece.first * radius);
    const double to_end = length(offset - piece.last * radius);
    result.inset = std::min(to_start, to_end) * (within ? 1 : -1);
    result.outward = to_start < to_end ? -perp(piece.first) : perp(piece.last);
  } else if (piece.kind == PieceKind::vertex && piece.first != Vec2{}) {
    const bool by_first = dot(offset, piece.first) < dot(offset, piece.last);
    result.outward = by_first ? -piece.first : -piece.last;
    result.inset = -dot(offset, result.outward);
  }
  return result;
}

double distance_to(const Piece& piece, Vec2 point) {
  const Standing at = standing(piece, point);
  if (at.inset >= 0 || piece.kind == PieceKind::vertex) return std::fabs(at.distance);
  if (piece.flat()) return length({at.distance, at.inset});
  const Vec2 offset = point - piece.origin;
  return std::min(length(offset - piece.first * piece.size),
                  length(offset - piece.last * piece.size));
}

Bounds bounds_of(const Piece& piece) {
  if (piece.flat()) return bounds_between(piece.origin, piece.origin + piece.first * piece.size);
  if (piece.kind == PieceKind::ellipse) {
    const Vec2 major = piece.first * piece.size;
    const Vec2 minor = perp(piece.first) * piece.minor_radius;
    return Bounds::around(piece.origin, 0)
        .grown({length({major.x, minor.x}), length({major.y, minor.y})});
  }
  if (piece.kind != PieceKind::arc) return Bounds::around(piece.origin, piece.size);
  Bounds bounds = bounds_between(piece.origin + piece.first * piece.size,
                                 piece.origin + piece.last * piece.size);
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const Vec2 extreme = piece.origin + axis * piece.size;
    if (standing(piece, extreme).inset >= 0) bounds.include(extreme);
  }
  return bounds;
}

}  // namespace carom::geometry
