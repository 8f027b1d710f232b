#include "frame_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/metrics.hpp"
#include "draw/text.hpp"

namespace carom::lab {
namespace {

using io::Node;
using io::Table;

Node color_node(draw::Color color) {
  return {
      fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.red, color.green, color.blue, color.alpha)};
}

struct MarkWriter {
  std::vector<float>& numbers;

  void put(std::initializer_list<double> values) const {
    // Far beyond any canvas, and within a float.
    for (const double value : values)
      numbers.push_back(static_cast<float>(std::clamp(value, -1e30, 1e30)));
  }

  static Table styled(const char* kind, const std::optional<draw::Pen>& pen,
                      const std::optional<draw::Color>& fill) {
    Table mark{{"kind", {std::string(kind)}}};
    if (fill) mark.push_back({"fill", color_node(*fill)});
    if (!pen) return mark;
    io::List dash;
    if (pen->dash != draw::Dash::solid) {
      for (const double part : draw::dash_lengths(*pen)) dash.push_back({part});
    }
    mark.push_back({"pen",
                    {Table{{"color", color_node(pen->color)},
                           {"width", {pen->width}},
                           {"dash", {std::move(dash)}}}}});
    return mark;
  }

  Table operator()(const draw::Stroke& stroke) const {
    for (const Vec2 point : stroke.points) put({point.x, point.y});
    return styled(stroke.closed ? "polygon" : "line", stroke.pen, stroke.fill);
  }

  Table operator()(const draw::Disc& disc) const {
    put({disc.center.x, disc.center.y, disc.radius});
    return styled("discs", disc.pen, disc.fill);
  }

  Table operator()(const draw::Dots& dots) const {
    for (const draw::Dots::Dot& dot : dots.dots) put({dot.center.x, dot.center.y, dot.radius});
    return styled("discs", {}, dots.fill);
  }

  Table operator()(const draw::Text& text) const {
    constexpr std::array aligns{"left", "center", "right"};
    put({text.at.x, text.at.y, text.size, draw::baseline_drop * text.size});
    Table mark = styled("text", {}, text.color);
    mark.push_back({"text", {draw::showable(text.text)}});
    mark.push_back({"align", {std::string(aligns.at(static_cast<std::size_t>(text.align)))}});
    if (text.bold) mark.push_back({"bold", {true}});
    if (text.upright) mark.push_back({"upright", {true}});
    if (text.halo) mark.push_back({"halo", {draw::halo_width}});
    return mark;
  }
};

}  // namespace

Node node_of(const draw::Picture& picture, std::vector<float>& numbers) {
  numbers.clear();
  io::List marks;
  for (const draw::Mark& mark : picture.marks) {
    Table table = std::visit(MarkWriter{numbers}, mark);
    table.push_back({"end", {std::uint64_t{numbers.size()}}});
    marks.push_back({std::move(table)});
  }
  return {Table{{"width", {picture.size.x}},
                {"height", {picture.size.y}},
                {"background", color_node(picture.background)},
                {"marks", {std::move(marks)}}}};
}

Node node_of(const std::vector<std::string>& texts) {
  io::List list;
  for (const std::string& text : texts) list.push_back({text});
  return {std::move(list)};
}

Node node_of(const Controls& controls) {
  constexpr std::array kinds{"heading", "problem", "button",  "toggle", "check",
                             "choice",  "slider",  "numbers", "text",   "list"};
  constexpr std::array places{"menu", "tabs", "above", "transport", "below", "side"};
  io::List list;
  for (const Control& control : controls) {
    list.push_back(
        {Table{{"kind", {std::string(kinds.at(static_cast<std::size_t>(control.kind)))}},
               {"place", {std::string(places.at(static_cast<std::size_t>(control.place)))}},
               {"id", {control.id}},
               {"label", {control.label}},
               {"key", {control.key}},
               {"value", {control.value}},
               {"texts", node_of(control.texts)},
               {"least", {control.least}},
               {"most", {control.most}},
               {"step", {control.step}},
               {"hint", {control.hint}},
               {"tip", {control.tip}},
               {"menu", {control.menu}},
               {"depth", {static_cast<double>(control.depth)}},
               {"enabled", {control.enabled}},
               {"dropsWork", {control.drops_work}}}});
  }
  return {std::move(list)};
}

}  // namespace carom::lab
