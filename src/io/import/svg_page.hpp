// Where the page of a drawing lies in the scene.
#pragma once

#include "carom/io.hpp"
#include "curves/fit.hpp"
#include "io/import/svg_document.hpp"
#include "io/import/svg_syntax.hpp"

namespace carom::io::svg {

struct Page {
  Affine to_scene{};
  Vec2 viewport{};              ///< in the drawing's coordinates
  curves::Accuracy accuracy{};  ///< in the scene's units
};

/// A unit of the scene is a unit of the page's width, and the origin is its bottom left corner.
Page page_of(Document& document, FontSizes font, const SvgOptions& options);

}  // namespace carom::io::svg
