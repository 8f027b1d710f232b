// What a shape is made of, and what it holds.
#pragma once

#include <vector>

#include "geometry/piece.hpp"

namespace carom::geometry {

/// For each subpath its faces, and then its vertices; a smooth joint has none. Closed shapes have
/// their front outside. A filled or one-way shape has only front faces.
std::vector<Piece> pieces_of(const Shape& shape, bool solid = false, bool one_way = false);

/// The outline of a region, with chords in place of a polygon's arcs.
Shape shape_of(const Region& region);

/// Whether a circle, box or polygon holds the point; false for other shapes.
bool encloses(const Shape& shape, Vec2 point);

}  // namespace carom::geometry
