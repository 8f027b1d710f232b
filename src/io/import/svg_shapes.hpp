// From what an element draws to the shapes of walls.
#pragma once

#include <string>
#include <vector>

#include "curves/fit.hpp"
#include "curves/pen.hpp"

namespace carom::io::svg {

/// One for each subpath, along the middle of its stroke. `points` is as for `curves::fit`.
std::vector<Shape> shapes_of(const curves::Pen& pen, const curves::Accuracy& accuracy,
                             std::size_t& points);

/// An `Arc` or a `Circle` if the shape is just that, and otherwise the shape.
Shape simplest(Shape shape);

struct Fill {
  std::vector<Shape> solids{};    ///< each with its holes
  std::vector<Shape> outlines{};  ///< what has no area, or no inside that Carom can tell
  std::string warning{};
};

/// What an element's shapes cover as they are filled. With `closes`, so do those that are open.
Fill fill_of(const std::vector<Shape>& shapes, bool even_odd, bool closes);

}  // namespace carom::io::svg
