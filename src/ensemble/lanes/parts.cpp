#include "ensemble/lanes/parts.hpp"

#include <span>

#include "geometry/chain.hpp"
#include "physics/force_field.hpp"
#include "physics/wall_images.hpp"

namespace carom::ensemble {
namespace {

using geometry::never;
using geometry::Piece;
using geometry::PieceKind;

// Whether a closed outline turns the same way at every corner, and holds the point behind all
// faces.
bool is_convex_around(std::span<const physics::WallPart> parts, Vec2 point) {
  const auto faces = static_cast<std::size_t>(std::ranges::count_if(
      parts, [](const physics::WallPart& part) { return part.piece.flat(); }));
  int rises = 0;  // a star turns one way too, but several times round
  for (std::size_t k = 0; k < faces; ++k) {
    const Piece& face = parts[k].piece;
    const Vec2 next = parts[(k + 1) % faces].piece.first;
    if (cross(face.first, next) > -tolerance::least_corner ||
        geometry::standing(face, point).distance >= 0) {
      return false;
    }
    rises += static_cast<int>(face.first.y <= 0 && next.y > 0);
  }
  return rises == 1;
}

}  // namespace

FaceKind Part::kind(int side) const {
  if (piece.flat()) return endless ? FaceKind::plane : FaceKind::flat;
  return side > 0 ? FaceKind::convex : FaceKind::concave;
}

FaceOf<double> Part::face(int side, double radius, std::uint32_t number) const {
  FaceOf<double> face{.origin = piece.origin,
                      .drift = drift,
                      .reach = reach(radius),
                      .part = static_cast<double>(number)};
  if (piece.flat()) {
    face.first = piece.normal() * side;
    face.second = piece.first;
    face.middle = piece.size / 2;
    face.extent = piece.kind == PieceKind::line ? never : piece.size / 2;
    return face;
  }
  face.reach = piece.size + side * face.reach;
  face.extent = piece.kind == PieceKind::arc || piece.smooth || only_side == 0
                    ? piece.size * piece.size
                    : -side * never;
  if (piece.kind == PieceKind::arc) {
    face.first = perp(piece.first);
    face.second = -perp(piece.last);
    face.wide = piece.wide ? 1 : 0;
  } else if (piece.first != Vec2{}) {
    face.first = piece.first;
    face.second = piece.last;
  } else {
    face.middle = never;
  }
  return face;
}

void Extremes::include(const Part& part) {
  const Piece& piece = part.piece;
  scale = std::max(scale, piece.scale + part.half_width);
  has_lines = has_lines || piece.kind == PieceKind::line;
  drift = std::max(drift, geometry::norm1(part.drift));
  if (part.role != Part::Role::wall) return;
  if (piece.smooth) kink = std::max(kink, piece.wobble);
  widest = std::max(widest, part.half_width);
  longest = std::max(longest, piece.size);
  if (piece.flat()) return;
  if (piece.size + part.half_width == 0) {
    has_vertices = true;
  } else if (part.has_side(1)) {
    tightest_convex = std::min(tightest_convex, piece.size + part.half_width);
  }
  if (part.has_side(-1))
    tightest_concave = std::min(tightest_concave, piece.size - part.half_width);
}

void add_wall(const Wall& wall, std::uint32_t index, std::span<const Vec2> images, Vec2 start,
              bool point, std::vector<Part>& parts) {
  const std::vector<physics::WallPart> own = physics::parts_of(wall, index, images);
  const bool within = !wall.solid && images.empty() && geometry::encloses(wall.shape, start);
  const auto* polygon = std::get_if<Polygon>(&wall.shape);
  const bool straight = polygon != nullptr ? !geometry::is_outline(*polygon)
                                           : std::holds_alternative<Box>(wall.shape);
  const bool room = within && straight && is_convex_around(own, start);
  for (const physics::WallPart& source : own) {
    const Piece& piece = source.piece;
    if (piece.kind == PieceKind::ellipse) continue;  // no point takes a lane where there is one
    if (piece.kind == PieceKind::vertex && (room || (point && source.half_width == 0))) continue;
    Part part{.piece = piece,
              .owner = index,
              .only_side = piece.front_only ? piece.front_side() : 0,
              .endless = room || source.half_plane(),
              .one_way = source.one_way,
              .half_width = source.half_width,
              .drift = wall.motion.velocity,
              .surface = source.surface,
              .kick = source.kick};
    if (room || std::holds_alternative<Circle>(wall.shape)) part.only_side = within ? -1 : 1;
    parts.push_back(part);
  }
}

void add_zone(const Zone& zone, std::uint32_t index, std::vector<Part>& parts) {
  for (const Piece& piece : geometry::pieces_of(geometry::shape_of(zone.region))) {
    if (piece.kind == PieceKind::vertex) continue;
    // No lane is ever inside a zone that acts.
    parts.push_back({.piece = piece,
                     .role = Part::Role::zone,
                     .owner = index,
                     .only_side = physics::acts(zone) ? 1 : 0});
  }
}

void add_wrap(const geometry::PeriodicBox& box, std::vector<Part>& parts) {
  const geometry::Bounds& bounds = box.bounds();
  constexpr std::array<Vec2, 4> directions{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}};
  for (std::uint32_t edge = 0; edge < 4; ++edge) {
    const Piece piece{.origin = edge % 2 == 0 ? bounds.low : bounds.high,
                      .first = directions[edge],
                      .scale = geometry::norm1(bounds.low) + geometry::norm1(bounds.high)};
    parts.push_back(
        {.piece = piece, .role = Part::Role::wrap, .owner = edge, .only_side = 1, .endless = true});
  }
}

}  // namespace carom::ensemble
