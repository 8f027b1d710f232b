#include "io/import/svg_appearance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "carom/error.hpp"
#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

// Of a number with any unit.
std::optional<bool> is_above_zero(std::string_view value) {
  const std::size_t last_digit = value.find_last_of("0123456789");
  const std::optional<double> number = parse_number(value.substr(0, last_digit + 1));
  return number ? std::optional(*number > 0) : std::nullopt;
}

std::optional<bool> leaves_paint(std::string_view paint) {
  if (constexpr std::string_view both = "light-dark("; paint.starts_with(both)) {  // from draw.io
    paint.remove_prefix(both.size());
    paint = trim(take_until(paint, ","));
  }
  if (paint == "none" || paint == "transparent") return false;
  if (paint.starts_with('#')) {
    return !(paint.size() == 5 && paint.ends_with('0')) &&
           !(paint.size() == 9 && paint.ends_with("00"));
  }
  if (!paint.starts_with("rgb") && !paint.starts_with("hsl")) return true;
  const bool has_alpha =
      paint.find('/') != std::string_view::npos || std::ranges::count(paint, ',') == 3;
  return !has_alpha || is_above_zero(paint.substr(paint.find_last_of(",/") + 1)).value_or(true);
}

std::optional<bool> is_visible(std::string_view value) {
  if (value == "hidden" || value == "collapse") return false;
  return value == "visible" ? std::optional(true) : std::nullopt;
}

std::optional<bool> is_even_odd(std::string_view value) {
  if (value == "nonzero") return false;
  return value == "evenodd" ? std::optional(true) : std::nullopt;
}

double font_size_of(const std::string& value, FontSizes parent) {
  static constexpr auto named =
      std::to_array<std::pair<std::string_view, double>>({{"xx-small", 9},
                                                          {"x-small", 10},
                                                          {"small", 13},
                                                          {"medium", 16},
                                                          {"initial", 16},
                                                          {"large", 18},
                                                          {"x-large", 24},
                                                          {"xx-large", 32}});
  for (const auto& [name, pixels] : named) {
    if (value == name) return pixels;
  }
  if (value == "larger") return parent.own * 1.2;
  if (value == "smaller") return parent.own / 1.2;
  try {
    const std::optional<Length> size = parse_length(value, "font-size", parent);
    return size && size->amount >= 0 ? size->pixels(parent.own) : parent.own;
  } catch (const Error&) {
    return parent.own;
  }
}

}  // namespace

Appearance appearance_of(const Style& style, const Appearance& parent) {
  Appearance own = parent;
  const auto read = [&](std::string_view property, bool Appearance::*member,
                        std::optional<bool> (*parse)(std::string_view)) {
    const std::string value = style.keyword(property);
    if (value.empty() || value == "inherit" || value == "unset") return;
    own.*member = value == "initial" ? Appearance{}.*member : parse(value).value_or(parent.*member);
  };
  read("visibility", &Appearance::visible, is_visible);
  read("fill", &Appearance::fill, leaves_paint);
  read("fill-opacity", &Appearance::fill_opacity, is_above_zero);
  read("fill-rule", &Appearance::even_odd, is_even_odd);
  read("stroke", &Appearance::stroke, leaves_paint);
  read("stroke-opacity", &Appearance::stroke_opacity, is_above_zero);
  read("stroke-width", &Appearance::stroke_width, is_above_zero);
  own.font.own = font_size_of(style.keyword("font-size"), parent.font);
  return own;
}

bool is_undisplayed(const Style& style) {
  return style.keyword("display") == "none" || !is_above_zero(style.text("opacity")).value_or(true);
}

bool has_transform(const Style& style) {
  const std::string value = style.keyword("transform");
  return !value.empty() && value != "none" && value != "initial" && value != "unset";
}

bool is_about_own_box(const Style& style) {
  const std::string box = style.keyword("transform-box");
  return box.ends_with("-box") && box != "view-box";
}

std::vector<std::string> unapplied_parts(const Style& style) {
  std::vector<std::string> messages;
  const auto note = [&](std::string_view property, std::string_view outcome) {
    const std::string value = style.keyword(property);
    if (value.empty() || value == "none" || value == "auto") return;
    messages.push_back(fmt::format("its {} {} is not applied{}", property,
                                   excerpt(style.text(property)), outcome));
  };
  note("clip-path", ", so the walls are whole");
  note("mask", ", so the walls are whole");
  for (const std::string_view property : geometry_properties) {
    note(property, ", since it comes from CSS");
  }
  for (const std::string_view property : {"display", "visibility", "opacity", "fill-rule"}) {
    if (style.text(property).find('(') != std::string_view::npos) note(property, "");  // var()
  }
  return messages;
}

}  // namespace carom::io::svg
