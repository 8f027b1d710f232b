// The syntax of CSS. Like a viewer, it passes over what it cannot read.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace carom::io::svg {

/// The properties that decide whether a shape is seen, and where. Each may also be an attribute.
inline constexpr auto presentation_properties = std::to_array<std::string_view>(
    {"display", "visibility", "opacity", "fill", "fill-opacity", "fill-rule", "stroke",
     "stroke-opacity", "stroke-width", "font-size", "transform", "transform-origin",
     "transform-box", "clip-path", "mask"});

/// These would move or resize a shape, and get a warning.
inline constexpr auto geometry_properties =
    std::to_array<std::string_view>({"translate", "rotate", "scale", "x", "y", "cx", "cy", "r",
                                     "rx", "ry", "width", "height", "d"});

struct Declaration {
  std::string_view property;  ///< one of those above
  std::string_view value;
  bool important = false;
};

struct CssRule {
  std::string_view head;  ///< selectors, or an at-rule such as "@media print"
  std::string_view block;
};

/// The other functions take text that has been through this one.
std::string without_comments(std::string_view css);

/// Takes `text` up to the first of `stops` that is outside all quotes and brackets.
std::string_view take_until(std::string_view& text, std::string_view stops);

std::vector<CssRule> parse_rules(std::string_view css);

/// Leaves out other properties than those above.
std::vector<Declaration> parse_declarations(std::string_view block);

/// Whether a block sets any of those properties, in rules of any depth.
bool sets_known_property(std::string_view block);

}  // namespace carom::io::svg
