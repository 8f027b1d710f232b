// The simple parts that every shape is made of.
#pragma once

#include <cstdint>

#include "carom/bodies.hpp"
#include "geometry/measure.hpp"

namespace carom::geometry {

enum class PieceKind : std::uint8_t { line, segment, circle, ellipse, arc, vertex };

/// A piece has two faces: side +1 is the left of a flat piece and the outside of a round one.
struct Piece {
  PieceKind kind = PieceKind::line;
  bool front_only = false;  ///< its back is solid, or lets balls through
  bool wide = false;        ///< an arc of more than half a turn; a one-way vertex between two faces
  bool hollow = false;      ///< a round piece whose front is its inside; other fronts are side +1
  bool smooth = false;      ///< of a curve: a joint may have no vertex, and a kink within `wobble`
  Vec2 origin{};            ///< the start of a flat piece, the centre of a round one
  /// Unit. Flat: its direction. Ellipse: its major axis. Arc: towards its start, and towards its
  /// end. Vertex of a one-way wall: a touch must point to the side of both; zero for other
  /// vertices.
  Vec2 first{};
  Vec2 last{};
  double size = 0;          ///< length or radius
  double scale = 0;         ///< how large its coordinates are, and so their rounding
  double wobble = 0;        ///< the angle by which rounding may have turned it
  double minor_radius = 0;  ///< of an ellipse

  [[nodiscard]] bool flat() const { return kind <= PieceKind::segment; }
  [[nodiscard]] bool circular() const {
    return kind == PieceKind::circle || kind == PieceKind::arc;
  }
  [[nodiscard]] Vec2 normal() const { return perp(first); }
  [[nodiscard]] int front_side() const { return hollow ? -1 : 1; }
  /// Of a one-way vertex: the side on which the wall acts. Not of unit length.
  [[nodiscard]] Vec2 front() const { return wide ? first + last : first; }
};

/// Where a point stands relative to a piece that is extended to a whole line or circle.
struct Standing {
  double distance = 0;    ///< signed: positive on side +1
  Vec2 normal{};          ///< towards side +1; zero at the centre of a round piece
  double inset = 0;       ///< how far within the piece's nearer end; negative past it
  Vec2 outward{};         ///< the way out over that end
  double radius = never;  ///< of the piece's curvature there
};

Standing standing(const Piece& piece, Vec2 point);

/// Unsigned, to the piece itself.
double distance_to(const Piece& piece, Vec2 point);

/// Not for endless lines.
Bounds bounds_of(const Piece& piece);

}  // namespace carom::geometry
