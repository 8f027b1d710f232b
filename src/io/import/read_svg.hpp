// The walls of an SVG drawing. docs/drawings.md gives the rules and limits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carom/io.hpp"

namespace carom::io {

/// What one element draws.
struct Figure {
  std::string name;  ///< others may have it too
  std::vector<Shape> shapes;
};

/// Throws `Error` with the source and the line, also if nothing is drawn.
std::vector<Figure> read_svg(std::string_view bytes, std::string_view source,
                             const SvgOptions& options, Warnings& warnings);

/// A wall of the default material for each shape.
std::vector<Wall> walls_of(std::vector<Figure> figures);

}  // namespace carom::io
