#include "io/import/svg_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/import/svg_element.hpp"

namespace carom::io::svg {

Page page_of(Document& document, FontSizes font, const SvgOptions& options) {
  const pugi::xml_node root = document.root();
  const auto unless_bad = [&](const auto& read) -> decltype(read()) {
    try {
      return read();
    } catch (const Error& error) {
      document.warn(root, fmt::format("{}, so it is ignored", error.what()));
      return std::nullopt;
    }
  };
  const std::optional<ViewBox> box = unless_bad([&] { return view_box_of(root); });
  const auto side = [&](const char* name) -> std::optional<Length> {
    const std::optional<Length> stated = unless_bad([&] {
      const std::optional<Length> read = parse_length(root.attribute(name).value(), name, font);
      if (read && read->amount <= 0) throw Error(fmt::format("{} must be above 0", name));
      return read;
    });
    // These depend on the web page around the drawing, and so say nothing of its own units.
    if (!stated || stated->percent || (stated->by_font && box)) return std::nullopt;
    return stated->by_font ? Length{stated->pixels(0)} : stated;
  };
  const std::optional<Length> width = side("width");
  const std::optional<Length> height = side("height");
  const double unit = width.value_or(height.value_or(Length{})).unit;
  Vec2 size{width ? width->amount : 0, height ? height->amount * (height->unit / unit) : 0};
  Page page{scaling({1 / unit, 1 / unit}), size * unit};
  if (box) {
    if (!width) size.x = height ? size.y * box->size.x / box->size.y : box->size.x;
    if (!height) size.y = width ? size.x * box->size.y / box->size.x : box->size.y;
    page = {fit(root, *box, size), box->size};
  }
  page.to_scene = translation(options.offset) * scaling({options.scale, -options.scale}) *
                  translation({0, -size.y}) * page.to_scene;
  const double extent = size == Vec2{} ? 1000 : std::max(size.x, size.y);
  page.accuracy = curves::Accuracy::of(options.tolerance, extent * options.scale);
  return page;
}

}  // namespace carom::io::svg
