#include "draw/time_chart.hpp"

#include <fmt/format.h>

#include <utility>

#include "draw/plot.hpp"
#include "draw/svg.hpp"

namespace carom::draw {
namespace {

constexpr std::size_t most_chart_points = 2048;
constexpr Vec2 panel_size{920, 260};

}  // namespace

TimeChart::TimeChart(std::vector<std::string> titles)
    : titles_(std::move(titles)), curves_(titles_.size()) {}

void TimeChart::add(double time, std::span<const double> values) {
  if (samples_ == most_chart_points * stride_) {
    stride_ *= 2;
    for (std::vector<Vec2>& curve : curves_) {
      for (std::size_t k = 0; k < most_chart_points / 2; ++k)
        curve[k] = (curve[2 * k] + curve[2 * k + 1]) / 2;
      curve.resize(most_chart_points / 2);
    }
  }
  const std::size_t held = samples_++ % stride_;
  for (std::size_t k = 0; k < curves_.size(); ++k) {
    if (held == 0) curves_[k].emplace_back();
    Vec2& mean = curves_[k].back();
    mean += (Vec2{time, values[k]} - mean) / static_cast<double>(held + 1);
  }
}

std::string TimeChart::svg() const {
  Sketch sketch({panel_size.x, panel_size.y * static_cast<double>(titles_.size())}, "Observables");
  const std::string across =
      stride_ == 1 ? "time" : fmt::format("time (means of {} samples)", stride_);
  Vec2 corner{8, 4};
  for (std::size_t k = 0; k < titles_.size(); ++k) {
    const Style style = samples_ == 1 ? Style::points : Style::line;
    draw_plot(sketch, {corner, corner + panel_size - Vec2{16, 8}},
              {.title = titles_[k],
               .x = {across},
               .series = {{.points = curves_[k], .style = style}},
               .text_size = 14});
    corner.y += panel_size.y;
  }
  return to_svg(sketch.finish());
}

}  // namespace carom::draw
