// The walls of an SVG drawing. docs/drawings.md gives the rules and limits.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "carom/io.hpp"
#include "io/import/svg_shapes.hpp"

namespace carom::io {

using NameSet = std::set<std::string, std::less<>>;

/// The names of one element, and those of the named elements around it.
struct Naming {
  std::vector<std::string> names;  ///< the one that a wall would take comes last
  std::shared_ptr<const Naming> outer;
};

/// What one element draws.
struct Figure {
  std::string name;  ///< others may have it too
  std::vector<svg::Stroke> strokes;
  bool filled = true;     ///< its fill can be seen
  bool even_odd = false;  ///< its fill rule; otherwise nonzero
  std::shared_ptr<const Naming> naming{};
};

/// Throws `Error` with the source and the line, also if nothing is drawn.
/// `skipped` gets the names of what was left out with a warning.
std::vector<Figure> read_svg(std::string_view bytes, std::string_view source,
                             const SvgOptions& options, Warnings& warnings,
                             NameSet* skipped = nullptr);

/// A wall of the default material for each shape.
std::vector<Wall> walls_of(std::vector<Figure> figures);

}  // namespace carom::io
