#include "draw/svg.hpp"

#include <fmt/format.h>

#include "draw/metrics.hpp"
#include "draw/text.hpp"

namespace carom::draw {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : showable(text)) {
    switch (letter) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      default:
        out += letter;
    }
  }
  return out;
}

std::string pixels(double value) { return number_text(std::round(value * 100) / 100, 12); }

std::string paint(std::string_view property, Color color) {
  std::string out =
      fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", property, color.red, color.green, color.blue);
  if (color.alpha < 255)
    out += fmt::format(R"( {}-opacity="{:.3f}")", property, color.alpha / 255.0);
  return out;
}

std::string style(const std::optional<Pen>& pen, const std::optional<Color>& fill) {
  std::string out = fill ? paint("fill", *fill) : "";
  if (!pen) return out;
  out += paint("stroke", pen->color) + fmt::format(R"( stroke-width="{}")", pixels(pen->width));
  if (pen->dash == Dash::solid) return out;
  const auto [on, off] = dash_lengths(*pen);
  return out + fmt::format(R"( stroke-dasharray="{} {}")", pixels(on), pixels(off));
}

struct ElementWriter {
  std::string& out;
  Color background;

  void operator()(const Stroke& stroke) const {
    if (stroke.points.empty() || !std::ranges::all_of(stroke.points, is_finite)) return;
    out += stroke.closed ? "<polygon points=\"" : "<polyline points=\"";
    for (const Vec2 point : stroke.points) out += pixels(point.x) + ',' + pixels(point.y) + ' ';
    out.back() = '"';
    out += style(stroke.pen, stroke.fill) + "/>\n";
  }

  void operator()(const Disc& disc) const {
    if (!is_finite(disc.center) || !std::isfinite(disc.radius)) return;
    out += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\"{}/>\n", pixels(disc.center.x),
                       pixels(disc.center.y), pixels(disc.radius), style(disc.pen, disc.fill));
  }

  void operator()(const Dots& dots) const {
    out += "<g" + paint("fill", dots.fill) + ">\n";
    for (const Dots::Dot& dot : dots.dots) (*this)(Disc{dot.center, dot.radius});
    out += "</g>\n";
  }

  void operator()(const Text& text) const {
    if (text.text.empty() || !is_finite(text.at)) return;
    constexpr std::array anchors{"start", "middle", "end"};
    std::string attributes =
        fmt::format(R"( x="{}" y="{}" font-size="{}" text-anchor="{}")", pixels(text.at.x),
                    pixels(text.at.y + baseline_drop * text.size), pixels(text.size),
                    anchors.at(static_cast<std::size_t>(text.align)));
    if (text.bold) attributes += R"( font-weight="bold")";
    if (text.upright) {
      attributes +=
          fmt::format(" transform=\"rotate(-90 {} {})\"", pixels(text.at.x), pixels(text.at.y));
    }
    if (text.halo)
      attributes += style(Pen{background, halo_width}, {}) + R"( paint-order="stroke")";
    out += fmt::format("<text{}{}>{}</text>\n", attributes, paint("fill", text.color),
                       escaped(text.text));
  }
};

}  // namespace

std::string svg_elements(const Picture& picture) {
  std::string out;
  for (const Mark& mark : picture.marks) std::visit(ElementWriter{out, picture.background}, mark);
  return out;
}

std::string to_svg(const Picture& picture, std::string_view overlay) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round"
 font-family="'DejaVu Sans', 'Noto Sans CJK JP', sans-serif" xml:space="preserve">
<title>{2}</title>
<rect width="{0}" height="{1}"{3}/>
{4}{5}</svg>
)",
                     pixels(picture.size.x), pixels(picture.size.y), escaped(picture.title),
                     paint("fill", picture.background), svg_elements(picture), overlay);
}

}  // namespace carom::draw
