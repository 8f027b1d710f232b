#include "io/import/svg_element.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace carom::io::svg {
namespace {

std::optional<double> length_of(pugi::xml_node element, const char* name, double whole,
                                FontSizes font) {
  const std::optional<Length> stated = parse_length(element.attribute(name).value(), name, font);
  return stated ? std::optional(stated->pixels(whole)) : std::nullopt;
}

// Either radius stands in for a missing other.
Vec2 radii_of(pugi::xml_node element, const Ruler& ruler) {
  const std::optional<double> x = length_of(element, "rx", ruler.box.x, ruler.font);
  const std::optional<double> y = length_of(element, "ry", ruler.box.y, ruler.font);
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

void trace_rect(pugi::xml_node element, const Ruler& ruler, Pen& pen) {
  const Vec2 low = lengths_of(element, "x", "y", ruler);
  const Vec2 size = lengths_of(element, "width", "height", ruler);
  if (size.x <= 0 || size.y <= 0) return;
  const Vec2 high = low + size;
  Vec2 radii = radii_of(element, ruler);
  radii = {std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)};
  if (radii.x <= 0 || radii.y <= 0) radii = {};
  const std::array<Vec2, 4> corners{{{high.x, low.y}, high, {low.x, high.y}, low}};
  const std::array<Vec2, 4> sides{{{radii.x, 0}, {0, radii.y}, {-radii.x, 0}, {0, -radii.y}}};
  pen.move_to(low + sides[0]);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    pen.line_to(corners.at(i) - sides.at(i));
    pen.arc_to(radii, 0, /*large=*/false, /*forwards=*/true, corners.at(i) + sides.at((i + 1) % 4));
  }
  pen.close();
}

void trace_points(pugi::xml_node element, Pen& pen) {
  Scanner in(element.attribute("points").value(), "points");
  const std::optional<std::string> fault = fault_in([&] {
    if (!in.done()) pen.move_to(in.pair());
    while (!in.done()) pen.line_to(in.pair());
  });
  if (tag_of(element) == "polygon") pen.close();
  if (fault) throw BadText(*fault);
}

}  // namespace

Vec2 lengths_of(pugi::xml_node element, const char* x, const char* y, const Ruler& ruler,
                Vec2 otherwise) {
  return {length_of(element, x, ruler.box.x, ruler.font).value_or(otherwise.x),
          length_of(element, y, ruler.box.y, ruler.font).value_or(otherwise.y)};
}

std::optional<ViewBox> view_box_of(pugi::xml_node element) {
  Scanner in(element.attribute("viewBox").value(), "viewBox");
  if (in.done()) return std::nullopt;
  const Scanner start = in;
  const ViewBox box{in.pair(), in.pair()};
  if (!in.done() || box.size.x <= 0 || box.size.y <= 0) {
    start.expected("x, y, and a width and height above 0");
  }
  return box;
}

Affine fit(pugi::xml_node element, const ViewBox& box, Vec2 size) {
  const std::string_view rule = element.attribute("preserveAspectRatio").value();
  const auto says = [&](std::string_view word) {
    return rule.find(word) != std::string_view::npos;
  };
  const auto share = [&](std::string_view least, std::string_view most) {
    if (says(least)) return 0.0;
    return says(most) ? 1.0 : 0.5;
  };
  Vec2 scale{size.x / box.size.x, size.y / box.size.y};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  const Vec2 margin{(size.x - box.size.x * scale.x) * share("xMin", "xMax"),
                    (size.y - box.size.y * scale.y) * share("YMin", "YMax")};
  return translation(margin) * scaling(scale) * translation(-box.corner);
}

bool is_shape(pugi::xml_node element) {
  static constexpr auto tags = std::to_array<std::string_view>(
      {"path", "rect", "line", "polyline", "polygon", "circle", "ellipse"});
  return std::ranges::find(tags, tag_of(element)) != tags.end();
}

void trace_shape(pugi::xml_node element, const Ruler& ruler, Pen& pen) {
  const std::string_view tag = tag_of(element);
  if (tag == "path") {
    trace_path(element.attribute("d").value(), "d", pen);
  } else if (tag == "rect") {
    trace_rect(element, ruler, pen);
  } else if (tag == "line") {
    pen.move_to(lengths_of(element, "x1", "y1", ruler));
    pen.line_to(lengths_of(element, "x2", "y2", ruler));
  } else if (tag == "polyline" || tag == "polygon") {
    trace_points(element, pen);
  } else if (tag == "circle" || tag == "ellipse") {
    const double diagonal = length(ruler.box) / std::numbers::sqrt2;
    const Vec2 radii = tag == "circle"
                           ? lengths_of(element, "r", "r", {{diagonal, diagonal}, ruler.font})
                           : radii_of(element, ruler);
    if (radii.x > 0 && radii.y > 0)
      pen.ellipse(translation(lengths_of(element, "cx", "cy", ruler)) * scaling(radii));
  }
}

}  // namespace carom::io::svg
