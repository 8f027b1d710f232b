#include "readouts.hpp"

#include "draw/plot.hpp"

namespace carom::lab {
namespace {

using draw::number_text;
using draw::Pen;
using draw::Rect;
using draw::Sketch;
using draw::Text;
namespace palette = draw::palette;

constexpr Pen exact_pen{palette::ball, 2};

std::string state_of(const Simulation& simulation) {
  if (simulation.stage.loading()) return "loading…";
  if (!simulation.stage.problem().empty()) return "stopped";
  if (simulation.transport.playing) return "running";
  if (simulation.transport.busy()) return "seeking…";
  return "paused";
}

void draw_numbers(Sketch& sketch, const Rect& band, const Simulation& simulation,
                  const std::optional<Ball>& ball) {
  constexpr double ems_in_all = 48;
  const double em = std::min(15.0, band.size().x / ems_in_all);
  const double middle = band.center().y;
  sketch.add(Text{.at = {0.7 * em, middle},
                  .text = state_of(simulation),
                  .size = em,
                  .color = simulation.transport.playing ? palette::green : palette::ink,
                  .bold = true});
  double left = 6.5 * em;
  const auto cell = [&](const char* key, std::string value, double ems) {
    sketch.add(Text{{left, middle - 9}, key, 0.85 * em, palette::muted});
    sketch.add(Text{{left, middle + 8}, std::move(value), em, palette::ink});
    left += ems * em;
  };
  const World& world = simulation.stage.world();
  cell("time", number_text(world.time()), 5);
  cell("impacts", std::to_string(world.impacts()), 5.2);
  if (!ball) return;
  cell("position", draw::vector_text(ball->position, 4), 10);
  cell("velocity", draw::vector_text(ball->velocity, 4), 11);
  cell("speed", number_text(length(ball->velocity), 4), 5);
  if (ball->spin != 0) cell("spin", number_text(ball->spin, 4), 5);
}

void draw_comparison(Sketch& sketch, const Rect& band, const Simulation& simulation) {
  if (!simulation.ghosts()) {
    sketch.add(Text{band.center(), "Select a ball to see its ghosts.", 14, palette::muted,
                    draw::Align::center});
    return;
  }
  const Ghosts& ghosts = *simulation.ghosts();
  draw::Plot plot{.x = {"time"}, .y = {"energy"}};
  std::vector<draw::Entry> speeds;
  const auto add_curve = [&](const char* name, double EnergySample::*energy, const Pen& pen) {
    plot.series.push_back({.name = name, .pen = pen});
    for (const EnergySample& sample : ghosts.energies()) {
      plot.series.back().points.push_back({sample.time, sample.*energy});
    }
  };
  add_curve("exact", &EnergySample::exact, exact_pen);
  if (simulation.overlays.shortcut) {
    add_curve("shortcut", &EnergySample::shortcut, shortcut_pen);
    speeds.push_back({"shortcut's speed", number_text(length(ghosts.shortcut().velocity), 4)});
  }
  if (simulation.overlays.frames) {
    add_curve("frame by frame", &EnergySample::frames, frames_pen);
    speeds.push_back({"frames' speed", number_text(length(ghosts.frames().velocity), 4)});
  }
  const double text_size = std::min(14.0, band.size().x / 46);
  const double list_width = 13.5 * text_size;
  const double list_left = band.high.x - list_width - 10;
  draw::draw_plot(sketch, Rect{band.low, {list_left, band.high.y}}.grown(-6), plot);
  sketch.list({list_left, band.low.y + 30}, list_width, speeds, text_size);
}

}  // namespace

void draw_readouts(Sketch& sketch, const Simulation& simulation, const std::optional<Ball>& ball) {
  const Rect scene = simulation.scene_area(sketch.size());
  const Rect above{{}, {scene.high.x, scene.low.y}};
  sketch.rectangle(above, Pen{palette::grid}, palette::panel);
  draw_numbers(sketch, above, simulation, ball);
  if (simulation.transport.no_impact()) {
    sketch.add(Text{.at = scene.low + Vec2{10, 14},
                    .text = "no impact ahead",
                    .color = palette::ink,
                    .halo = true});
  }
  if (!simulation.overlays.any_ghost()) return;
  const Rect below{{0, scene.high.y}, sketch.size()};
  sketch.rectangle(below, Pen{palette::grid}, palette::panel);
  draw_comparison(sketch, below, simulation);
}

}  // namespace carom::lab
