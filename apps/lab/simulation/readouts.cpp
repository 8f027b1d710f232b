#include "readouts.hpp"

#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using draw::number_text;
using draw::Rect;
using draw::Sketch;
using draw::Text;
namespace palette = draw::palette;

std::string state_of(const Simulation& simulation) {
  if (simulation.stage.loading()) return tr("loading…");
  if (!simulation.stage.problem().empty()) return tr("stopped");
  if (simulation.transport.playing) return tr("running");
  if (simulation.transport.busy()) return tr("seeking…");
  return tr("paused");
}

// On a narrow screen the ball's numbers have a second row.
void draw_numbers(Sketch& sketch, const Rect& band, const Simulation& simulation,
                  const std::optional<Ball>& ball, Look look) {
  const bool narrow = is_narrow(band.size().x);
  const double ems_in_row = narrow ? 30 : 48;
  const double em = std::min(15 * readout_scale(sketch.size()), band.size().x / ems_in_row);
  Vec2 at{0.7 * em, band.size().y / (narrow ? 4 : 2)};
  if (look == Look::live) {
    const draw::Color color = simulation.transport.playing ? palette::green : palette::ink;
    write_fitted(sketch, {at, state_of(simulation), em, color, {}, true}, 5.5 * em);
    at.x += 5.8 * em;
  }
  const auto cell = [&](std::string key, std::string value, double ems) {
    sketch.add(Text{at - Vec2{0, 0.62 * em}, std::move(key), 0.85 * em, palette::muted});
    write_fitted(sketch, {at + Vec2{0, 0.55 * em}, std::move(value), em, palette::ink},
                 (ems - 0.3) * em);
    at.x += ems * em;
  };
  const World& world = simulation.stage.world();
  cell(tr("time"), number_text(world.time()), 5);
  cell(tr("impacts"), std::to_string(world.impacts()), 5.2);
  if (!ball) return;
  if (narrow) {
    cell(tr("speed"), number_text(length(ball->velocity), 4), 5);
    at = {0.7 * em, 0.73 * band.size().y};
  }
  cell(tr("position"), draw::vector_text(ball->position, 4), 10.5);
  cell(tr("velocity"), draw::vector_text(ball->velocity, 4), 11);
  if (!narrow) cell(tr("speed"), number_text(length(ball->velocity), 4), 5);
  if (ball->spin != 0) cell(tr("spin"), number_text(ball->spin, 4), 4.6);
}

std::string advice_in(const Simulation& simulation, const std::optional<Ball>& ball) {
  const Scene& scene = simulation.stage.scene();
  if (simulation.hand.tool() != Tool::move) return advice_for(simulation.hand.tool());
  if (simulation.transport.no_impact()) return tr("no impact ahead");
  if (scene.balls.empty() && scene.walls.empty() && scene.zones.empty()) {
    return tr("Choose a tool above, and draw here.");
  }
  const draw::Camera& camera = simulation.hand.camera;
  const Rect area = simulation.scene_area(camera.size);
  if (ball && !area.grown(ball->radius * camera.scale).contains(camera.to_pixels(ball->position))) {
    return tr("The ball is out of sight: Fit finds it, and Reset starts again.");
  }
  return {};
}

}  // namespace

void draw_readouts(Sketch& sketch, const Simulation& simulation, const std::optional<Ball>& ball,
                   Look look) {
  const Rect scene = simulation.scene_area(sketch.size());
  const Rect above{{}, {scene.high.x, scene.low.y}};
  sketch.rectangle(above, draw::Pen{palette::grid}, palette::panel);
  draw_numbers(sketch, above, simulation, ball, look);
  if (look == Look::file) return;
  write_paragraph(sketch,
                  {.at = scene.low + Vec2{10, 16},
                   .text = advice_in(simulation, ball),
                   .size = 14 * readout_scale(sketch.size()),
                   .color = palette::orange,
                   .halo = true},
                  scene.size().x - 20);
}

}  // namespace carom::lab
