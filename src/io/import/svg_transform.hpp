// Transforms, as attributes and CSS write them. Bad text throws an Error without a place.
#pragma once

#include <string_view>

#include "io/import/svg_syntax.hpp"

namespace carom::io::svg {

/// Percentages are of the ruler's box. Bare numbers are px and degrees.
Affine parse_transform(std::string_view text, const Ruler& ruler);

/// A transform-origin, from the corner of the ruler's box. Zero for an empty text.
Vec2 parse_origin(std::string_view text, const Ruler& ruler);

}  // namespace carom::io::svg
