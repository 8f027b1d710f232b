// A wall as the pieces that balls meet, and where it is solid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "geometry/ellipse.hpp"
#include "geometry/shape.hpp"
#include "physics/surface.hpp"

namespace carom::physics {

/// A piece in its wall's own frame, with what the wall says about it.
struct WallPart {
  /// An ellipse is there twice: itself for points, and as arcs for discs.
  enum class Meets : std::uint8_t { all, points, discs };

  geometry::Piece piece{};
  double half_width = 0;
  std::uint32_t wall = 0;
  std::uint32_t number = 0;  ///< within its wall, in the order of `geometry::pieces_of`
  bool one_way = false;
  Meets meets = Meets::all;
  Surface surface{};
  double kick = 0;
  Layers layers{};

  [[nodiscard]] bool is_for(double radius) const {
    return meets == Meets::all || (meets == Meets::points) == (radius == 0);
  }

  /// Whether this is an endless line with solid behind it.
  [[nodiscard]] bool half_plane() const {
    return piece.kind == geometry::PieceKind::line && !one_way;
  }

  /// How far from its piece an index must list it.
  [[nodiscard]] double margin() const {
    return half_width + tolerance::index_padding * piece.scale;
  }

  /// From a point to the piece, without its width. Negative behind a half plane.
  [[nodiscard]] double distance_to(Vec2 point) const {
    return half_plane() ? geometry::standing(piece, point).distance
                        : geometry::distance_to(piece, point);
  }

  /// The least distance from a point, with its width, and a bound on the greatest.
  [[nodiscard]] std::pair<double, double> distances_from(Vec2 point) const {
    const Vec2 offset = piece.origin - point;
    double farthest = length(offset) + piece.size;
    if (piece.kind == geometry::PieceKind::line) {
      farthest = geometry::never;
    } else if (piece.flat()) {
      farthest = std::max(length(offset), length(offset + piece.first * piece.size));
    } else if (piece.kind == geometry::PieceKind::arc &&
               geometry::standing(piece, piece.origin + offset).inset < 0) {
      farthest = std::max(length(offset + piece.first * piece.size),
                          length(offset + piece.last * piece.size));
    }
    return {distance_to(point) - half_width, farthest + half_width};
  }
};

/// The ellipse that points meet in place of the wall's arcs, if there is one.
inline std::optional<geometry::Piece> ellipse_for_points(const Wall& wall) {
  return wall.thickness == 0 ? geometry::true_ellipse(wall.shape) : std::nullopt;
}

/// The parts of the wall that has the number `index`.
inline std::vector<WallPart> parts_of(const Wall& wall, std::uint32_t index = 0) {
  using Meets = WallPart::Meets;
  const std::vector<geometry::Piece> pieces =
      geometry::pieces_of(wall.shape, wall.solid, wall.one_way);
  std::optional<geometry::Piece> ellipse = ellipse_for_points(wall);
  std::vector<WallPart> parts;
  parts.reserve(pieces.size() + (ellipse ? 1 : 0));
  // A ball's restitution would only be booked as a loss that the wall's heat then makes up.
  Surface surface = surface_of(wall.material);
  if (wall.temperature)
    surface = {1, surface.friction, surface.tangential_restitution, surface.rolling_resistance, 0};
  const auto add = [&](const geometry::Piece& piece, Meets meets) {
    parts.push_back({piece, wall.thickness / 2, index, static_cast<std::uint32_t>(parts.size()),
                     wall.one_way, meets, surface, wall.kick, wall.layers});
  };
  for (const geometry::Piece& piece : pieces) add(piece, ellipse ? Meets::discs : Meets::all);
  if (ellipse) {
    ellipse->front_only = wall.solid || wall.one_way;
    ellipse->hollow = wall.one_way;  // it runs anticlockwise
    add(*ellipse, Meets::points);
  }
  return parts;
}

/// Whether the centre of a ball of this radius, given in the wall's own frame, is inside a filled
/// shape. The only other solid is that behind a `half_plane`.
inline bool fills(const Wall& wall, Vec2 center, double radius) {
  if (!wall.solid) return false;
  const std::optional<geometry::Piece> ellipse =
      radius == 0 ? ellipse_for_points(wall) : std::nullopt;
  return ellipse ? geometry::standing(*ellipse, center).distance <= 0
                 : geometry::encloses(wall.shape, center);
}

struct WayOut {
  const WallPart* part = nullptr;
  double depth = 0;
  Vec2 normal{};  ///< zero at the centre of a disc
};

/// The shortest, for a centre inside the filled shape of these parts. All is in the wall's own
/// frame.
template <class Parts>
WayOut way_out(const Parts& parts, Vec2 center, double radius) {
  const auto distance = [&](const WallPart& part) {
    return part.is_for(radius) ? part.distance_to(center) : geometry::never;
  };
  const WallPart& nearest = *std::ranges::min_element(parts, {}, distance);
  const geometry::Piece& piece = nearest.piece;
  return {&nearest, distance(nearest),
          geometry::standing(piece, center).normal *
              (piece.kind == geometry::PieceKind::vertex ? -1 : piece.front_side())};
}

}  // namespace carom::physics
