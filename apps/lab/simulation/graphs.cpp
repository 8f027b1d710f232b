#include "graphs.hpp"

#include <algorithm>

#include "draw/plot.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using draw::Dash;
using draw::Pen;
using draw::Plot;
using draw::Rect;
using draw::Sketch;
namespace palette = draw::palette;

template <class Samples, class Value>
void add_curve(Plot& plot, std::string name, Pen pen, const Samples& samples, const Value& value) {
  draw::Series& series = plot.series.emplace_back(draw::Series{std::move(name), {}, pen});
  for (const auto& sample : samples)
    series.points.push_back({sample.time, std::invoke(value, sample)});
}

void draw_totals(Sketch& sketch, const Rect& band, const Simulation& simulation, double letters) {
  const std::deque<Totals>& totals = simulation.history().totals();
  const double span = simulation.graph_span();
  const double end = std::max(simulation.stage.world().time(), span);
  Plot energy{
      tr("energy"), {.range = draw::Range{end - span, end}}, {.from_zero = true}, {}, letters};
  Plot momentum = energy;
  momentum.title = tr("momentum");
  add_curve(energy, tr("total"), {palette::ink, 2.5}, totals,
            [](const Totals& one) { return one.kinetic + one.potential; });
  if (simulation.stage.world().settings().gravity != Vec2{}) {
    add_curve(energy, tr("kinetic"), {palette::orange, 1.5}, totals, &Totals::kinetic);
    add_curve(energy, tr("potential"), {palette::green, 1.5, Dash::dashed}, totals,
              &Totals::potential);
  }
  add_curve(momentum, "x", {palette::blue, 2}, totals,
            [](const Totals& one) { return one.momentum.x; });
  add_curve(momentum, "y", {palette::red, 2, Dash::dashed}, totals,
            [](const Totals& one) { return one.momentum.y; });
  const double middle = band.center().x;
  const auto show = [&](const Rect& area, const Plot& plot, std::string value) {
    const Rect axes = draw::draw_plot(sketch, area.grown(-3), plot).area;
    sketch.add(draw::Text{{axes.high.x - 2, axes.low.y + 0.7 * letters},
                          std::move(value),
                          letters,
                          palette::ink,
                          draw::Align::right,
                          true,
                          true});
  };
  const Totals now = totals.empty() ? Totals{} : totals.back();
  show({band.low, {middle, band.high.y}}, energy,
       draw::number_text(now.kinetic + now.potential, 4));
  show({{middle, band.low.y}, band.high}, momentum, draw::vector_text(now.momentum, 4));
}

void draw_comparison(Sketch& sketch, const Rect& band, const Simulation& simulation,
                     double letters) {
  if (!simulation.ghosts()) {
    sketch.add(draw::Text{band.center(), tr("Select a ball to see its ghosts."), letters + 2,
                          palette::muted, draw::Align::center});
    return;
  }
  const Ghosts& ghosts = *simulation.ghosts();
  Plot plot{.x = {tr("time")}, .y = {tr("energy")}, .text_size = letters};
  std::vector<draw::Entry> speeds;
  const auto speed_of = [](const Ghost& ghost) {
    return draw::number_text(length(ghost.velocity), 4);
  };
  add_curve(plot, tr("exact"), {palette::ball, 2}, ghosts.energies(), &EnergySample::exact);
  if (simulation.overlays.shortcut) {
    add_curve(plot, tr("shortcut"), shortcut_pen, ghosts.energies(), &EnergySample::shortcut);
    speeds.push_back({tr("shortcut's speed"), speed_of(ghosts.shortcut())});
  }
  if (simulation.overlays.frames) {
    add_curve(plot, tr("frame by frame"), frames_pen, ghosts.energies(), &EnergySample::frames);
    speeds.push_back({tr("frames' speed"), speed_of(ghosts.frames())});
  }
  const double width = is_narrow(band.size().x) ? 0 : 16 * letters;
  const double left = band.high.x - width;
  draw::draw_plot(sketch, Rect{band.low, {left, band.high.y}}.grown(-6), plot);
  if (width > 0) sketch.list({left, band.low.y + 30}, width - 10, speeds, letters + 1);
}

}  // namespace

void draw_graphs(Sketch& sketch, const Simulation& simulation) {
  const Vec2 size = sketch.size();
  const Rect band{{0, simulation.scene_area(size).high.y}, size};
  if (band.size().y <= 0) return;
  sketch.rectangle(band, Pen{palette::grid}, palette::panel);
  const double letters = is_narrow(size.x) ? 10 : 12 * readout_scale(size);
  if (simulation.overlays.any_ghost()) {
    draw_comparison(sketch, band, simulation, letters);
  } else {
    draw_totals(sketch, band, simulation, letters);
  }
}

}  // namespace carom::lab
