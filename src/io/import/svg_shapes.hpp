// From what an element draws to the shapes of walls.
#pragma once

#include <optional>
#include <vector>

#include "curves/fit.hpp"
#include "curves/pen.hpp"

namespace carom::io::svg {

/// One subpath, along the middle of its stroke.
struct Stroke {
  Shape shape;
  /// Its circular arcs, and the runs between them. Each has a number among the walls' names.
  std::size_t sections = 1;
};

/// `points` is as for `curves::fit`.
std::vector<Stroke> strokes_of(const curves::Pen& pen, const curves::Accuracy& accuracy,
                               std::size_t& points);

/// An `Arc` or a `Circle` if the shape is just that, and otherwise the shape.
Shape simplest(Shape shape);

struct Fill {
  /// For each stroke: the solid whose outer edge it is, with its holes.
  std::vector<std::optional<Shape>> solids{};
  /// For each stroke: it has no area, or no inside that Carom can tell, and stays as it is.
  std::vector<bool> hollow{};
  std::optional<Vec2> crossing{};  ///< near which edges cross, if that keeps them hollow
};

/// What an element's strokes cover as they are filled. With `closes`, so do those that are open.
Fill fill_of(const std::vector<Stroke>& strokes, bool even_odd, bool closes);

}  // namespace carom::io::svg
