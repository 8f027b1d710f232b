// Polylines and polygons as runs of edges.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "carom/bodies.hpp"
#include "geometry/edge.hpp"

namespace carom::geometry {

/// One subpath. Each edge starts where the one before it ends.
struct Chain {
  std::vector<Edge> edges{};
  bool closed = false;

  /// Of a closed one: positive if it runs anticlockwise.
  [[nodiscard]] double area() const;
  /// False if all of it lies on one line, up to the rounding of its coordinates.
  [[nodiscard]] bool has_area() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool encloses(Vec2 point) const;
  /// Of a closed one. It then starts at what was its last point.
  void reverse();
};

/// Calls visit(edge, whether it is the first of its subpath) for a `Polyline` or a `Polygon`.
template <class List, class Visit>
void for_each_edge(const List& list, Visit visit) {
  const std::size_t count = list.points.size();
  for (std::size_t subpath = 0, begin = 0; begin < count; ++subpath) {
    const std::size_t end =
        subpath < list.starts.size() && list.starts[subpath] > begin
            ? static_cast<std::size_t>(std::min<std::uint64_t>(list.starts[subpath], count))
            : count;
    for (std::size_t k = begin; k + (std::is_same_v<List, Polygon> ? 0 : 1) < end; ++k) {
      visit(Edge{list.points[k], list.points[k + 1 < end ? k + 1 : begin],
                 k < list.bulges.size() ? list.bulges[k] : 0},
            k == begin);
    }
    begin = end;
  }
}

/// Whether it is more than one run of straight edges.
template <class List>
bool is_outline(const List& list) {
  return !list.bulges.empty() || !list.starts.empty() || list.source;
}

/// None for a line, a circle or an arc. A subpath of an outline that ends at its start is closed.
std::vector<Chain> chains_of(const Shape& shape);

/// A `Polygon` if all are closed, and otherwise a `Polyline`.
Shape shape_of(std::span<const Chain> chains);

/// For closed chains that do not cross: the place of the nearest one around each, or `none`.
std::vector<std::uint32_t> nesting_of(std::span<const Chain> chains);

/// Turns closed chains so that their left is outside. With `holes`, one within an odd number of
/// others has its left inside.
void orient(std::span<Chain> chains, bool holes);

/// The starts of two edges of closed chains that cross or touch, other than at a joint.
std::optional<std::array<Vec2, 2>> find_crossing(std::span<const Chain> chains);

}  // namespace carom::geometry
