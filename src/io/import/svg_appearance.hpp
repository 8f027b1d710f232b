// Whether an element is seen: what its style comes to, with what it inherits.
#pragma once

#include <string>
#include <vector>

#include "io/import/svg_style_sheet.hpp"
#include "io/import/svg_syntax.hpp"

namespace carom::io::svg {

/// What an element hands down. It starts with SVG's defaults.
struct Appearance {
  bool visible = true;
  bool fill = true;
  bool fill_opacity = true;  ///< is above 0; likewise the stroke's opacity and width
  bool even_odd = false;
  bool stroke = false;
  bool stroke_opacity = true;
  bool stroke_width = true;
  FontSizes font{};

  [[nodiscard]] bool filled() const { return fill && fill_opacity; }
  [[nodiscard]] bool painted() const {
    return filled() || (stroke && stroke_opacity && stroke_width);
  }
};

/// A value that cannot be read leaves the inherited one.
Appearance appearance_of(const Style& style, const Appearance& parent);

/// Whether it is hidden with all that it holds.
bool is_undisplayed(const Style& style);

bool has_transform(const Style& style);
/// Whether its transform goes by its own bounds, and not by the viewport.
bool is_about_own_box(const Style& style);

/// A warning for each part of the style that would cut, hide or move a shape, but does not here.
std::vector<std::string> unapplied_parts(const Style& style);

}  // namespace carom::io::svg
