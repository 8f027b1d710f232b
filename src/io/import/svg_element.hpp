// What one SVG element says by itself. Bad attributes throw an Error without a place.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "curves/pen.hpp"
#include "io/import/svg_syntax.hpp"

namespace carom::io::svg {

using curves::Pen;

inline std::string_view tag_of(pugi::xml_node element) { return element.name(); }

/// Two lengths in user units.
Vec2 lengths_of(pugi::xml_node element, const char* x, const char* y, const Ruler& ruler,
                Vec2 otherwise = {});

struct ViewBox {
  Vec2 corner;
  Vec2 size;
};
std::optional<ViewBox> view_box_of(pugi::xml_node element);
/// Fits `box` into a viewport of `size` at the origin, as the element's preserveAspectRatio says.
Affine fit(pugi::xml_node element, const ViewBox& box, Vec2 size);

/// A path or a basic shape.
bool is_shape(pugi::xml_node element);
/// After an error, the pen holds what a viewer would show.
void trace_shape(pugi::xml_node element, const Ruler& ruler, Pen& pen);

}  // namespace carom::io::svg
