#include "draw/plot.hpp"

namespace carom::draw {
namespace {

Range range_of(const Plot& plot, const Axis& axis, double Vec2::*part, double padding) {
  Range range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  const auto include = [&](double value) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  };
  for (const Series& series : plot.series) {
    for (const Vec2 point : series.points) {
      if (is_finite(point)) include(point.*part);
    }
    if (series.style == Style::bars && part == &Vec2::y) include(0);
  }
  if (axis.from_zero) include(0);
  if (axis.range) range = *axis.range;
  if (!(range.low <= range.high)) return {};
  // Rounding noise on a constant would otherwise fill the plot.
  const double magnitude = std::max(std::fabs(range.low), std::fabs(range.high));
  if (range.high - range.low <= 1e-9 * magnitude) {
    const double half = magnitude > 0 ? magnitude / 10 : 1;
    return {range.low - half, range.high + half};
  }
  const double spare = axis.range ? 0 : padding * (range.high - range.low);
  return {range.low == 0 ? 0 : range.low - spare, range.high + spare};
}

// Enough to tell neighbouring ticks apart.
int digits_for(Range range) {
  const double magnitude = std::max(std::fabs(range.low), std::fabs(range.high));
  return 6 + static_cast<int>(
                 std::fmin(std::fmax(std::log10(magnitude / (range.high - range.low)) - 2, 0), 9));
}

Pen pen_of(const Plot& plot, std::size_t index) {
  constexpr std::array dashes{Dash::solid, Dash::dashed, Dash::dotted};
  return plot.series[index].pen.value_or(
      Pen{palette::series[index % palette::series.size()], 2, dashes[index % dashes.size()]});
}

// The title and the legend, in as many rows as they need. Returns the y below them.
double draw_heading(Sketch& sketch, const Rect& area, const Plot& plot) {
  const double size = plot.text_size;
  Vec2 at = area.low + Vec2{4, size};
  if (!plot.title.empty()) {
    sketch.add(
        Text{.at = at, .text = plot.title, .size = size, .color = palette::ink, .bold = true});
    at.x += text_width(plot.title, size, true) + 1.5 * size;
  }
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    if (plot.series[i].name.empty()) continue;
    const std::string name = elide(plot.series[i].name, size, area.size().x - 4 * size);
    const double width = 3.5 * size + text_width(name, size);
    if (at.x + width - size > area.high.x) at = {area.low.x + 4, at.y + 1.4 * size};
    sketch.add(Stroke{.points = {at, at + Vec2{2 * size, 0}}, .pen = pen_of(plot, i)});
    sketch.add(Text{at + Vec2{2.5 * size, 0}, name, size, palette::ink});
    at.x += width;
  }
  return at.x > area.low.x + 4 ? at.y + 1.2 * size : at.y;
}

PlotFrame draw_axes(Sketch& sketch, const Rect& area, const Plot& plot) {
  const double size = plot.text_size;
  const bool bars = std::ranges::count(plot.series, Style::bars, &Series::style) > 0;
  PlotFrame frame{area, range_of(plot, plot.x, &Vec2::x, bars ? 0.06 : 0),
                  range_of(plot, plot.y, &Vec2::y, 0.06)};
  Rect& inner = frame.area;
  inner.high -= Vec2{1.5 * size, (plot.x.title.empty() ? 1.8 : 3.1) * size};
  const auto fitting = [](double room) { return static_cast<int>(std::clamp(room, 2.0, 10.0)); };
  const std::vector<double> rows = round_ticks(frame.y, fitting(inner.size().y / (2.5 * size)));
  double widest = 2 * size;
  for (const double y : rows) {
    widest = std::max(widest, text_width(number_text(y, digits_for(frame.y)), size));
  }
  inner.low.x += widest + (plot.y.title.empty() ? 0.8 : 2.4) * size;
  inner = inner.with(inner.low + Vec2{1, 1});

  for (const double y : rows) {
    const Vec2 at = frame.to_pixels({frame.x.low, y});
    sketch.add(Stroke{.points = {at, {inner.high.x, at.y}}, .pen = Pen{palette::grid}});
    sketch.add(Text{at - Vec2{size * 5 / 12, 0}, number_text(y, digits_for(frame.y)), size,
                    palette::muted, Align::right});
  }
  for (const double x : round_ticks(frame.x, fitting(inner.size().x / (7 * size)))) {
    if (!plot.x.numbered) break;
    const Vec2 at = frame.to_pixels({x, frame.y.low});
    sketch.add(Stroke{.points = {at, {at.x, inner.low.y}}, .pen = Pen{palette::grid}});
    sketch.add(Text{at + Vec2{0, size}, number_text(x, digits_for(frame.x)), size, palette::muted,
                    Align::center});
  }
  sketch.add(Stroke{.points = {inner.low, {inner.low.x, inner.high.y}, inner.high},
                    .pen = Pen{palette::muted}});
  sketch.add(Text{{inner.center().x, area.high.y - 0.8 * size},
                  plot.x.title,
                  size,
                  palette::ink,
                  Align::center});
  sketch.add(Text{.at = {area.low.x + size, inner.center().y},
                  .text = plot.y.title,
                  .size = size,
                  .color = palette::ink,
                  .align = Align::center,
                  .upright = true});
  return frame;
}

void draw_bars(Sketch& sketch, const PlotFrame& frame, const std::vector<Vec2>& tops, Color color) {
  double width = frame.area.size().x / 10;
  for (std::size_t i = 1; i < tops.size(); ++i) {
    width = std::fmin(width, std::fabs(tops[i].x - tops[i - 1].x));
  }
  const double base = frame.to_pixels({}).y;
  for (const Vec2 top : tops) {
    if (!is_finite(top)) continue;
    const Rect bar = rect_between(top - Vec2{0.45 * width, 0}, {top.x + 0.45 * width, base});
    if (bar.overlaps(frame.area)) sketch.rectangle(bar.within(frame.area), {}, color);
  }
}

}  // namespace

Vec2 PlotFrame::to_pixels(Vec2 value) const {
  return {area.low.x + (value.x - x.low) / (x.high - x.low) * area.size().x,
          area.high.y - (value.y - y.low) / (y.high - y.low) * area.size().y};
}

std::vector<double> round_ticks(Range range, int count) {
  const double rough = (range.high - range.low) / std::max(count, 1);
  if (!std::isnormal(rough) || rough < 0) return {};
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double lead = rough / power;
  const double step = power * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10);
  const double first = std::ceil(range.low / step - 1e-9);
  std::vector<double> ticks;
  for (int i = 0; i <= 2 * count + 1 && first + i <= range.high / step + 1e-9; ++i) {
    ticks.push_back((first + i) * step);
  }
  return ticks;
}

PlotFrame draw_plot(Sketch& sketch, const Rect& area, const Plot& plot) {
  const double top = draw_heading(sketch, area, plot);
  const PlotFrame frame = draw_axes(sketch, {{area.low.x, top}, area.high}, plot);
  const Rect outer = sketch.area();
  sketch.set_area(frame.area.grown(0.5));
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const Series& series = plot.series[i];
    const Pen pen = pen_of(plot, i);
    std::vector<Vec2> pixels = series.points;
    for (Vec2& point : pixels) point = frame.to_pixels(point);
    if (series.style == Style::line) {
      sketch.polyline(pixels, pen);
    } else if (series.style == Style::bars) {
      draw_bars(sketch, frame, pixels, pen.color);
    } else {
      Dots dots{.fill = pen.color};
      for (const Vec2 pixel : pixels) {
        if (sketch.area().contains(pixel)) dots.dots.push_back({pixel, pen.width});
      }
      sketch.add(std::move(dots));
    }
  }
  sketch.set_area(outer);
  sketch.reserve(area);
  return frame;
}

}  // namespace carom::draw
