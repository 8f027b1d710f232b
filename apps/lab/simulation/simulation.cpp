#include "simulation.hpp"

#include <algorithm>

#include "draw/world_picture.hpp"

namespace carom::lab {
namespace {

using namespace std::chrono_literals;

constexpr Budget run_budget = 8ms;
constexpr Budget overlay_budget = 2ms;
constexpr Budget paused_overlay_budget = 15ms;
constexpr double path_seconds = 3;
constexpr double graph_seconds = 10;
constexpr std::size_t most_paths = 16;
// A prediction runs a copy of the whole world, so a crowd has one only while paused.
constexpr std::size_t most_balls_predicted_in_play = 300;
constexpr double longest_first_arrow = 0.3;  // of the picture's shorter side

double shorter_side(Vec2 size) { return std::max(1.0, std::min(size.x, size.y)); }

}  // namespace

double readout_scale(Vec2 size) { return std::max(1.0, std::min(size.x / 1000, size.y / 640)); }

double Simulation::graph_span() const {
  return graph_seconds * stage.scene().view.speed * std::max(transport.speed, 1.0);
}

bool Simulation::tick(double seconds) {
  const bool changing = transport.playing || busy();
  stage.finish_loading(false);
  if (transport.playing && !stage.loading() && !transport.busy() && seconds > 0) {
    const double span = transport.span_of(seconds);
    hand.carry(span);
    transport.go_to(stage.world().time() + span);
  }
  std::function<bool()> sample;
  if ((ghosts_ || overlays.graphs) && transport.busy()) {
    if (ghosts_) follow();  // the hand may just have made an edit
    sample = [this] {
      if (overlays.graphs) history_.note(stage.world(), graph_span());
      return !ghosts_ || ghosts_->follow(stage.world(), overlay_budget);
    };
  }
  transport.work(run_budget, sample);
  if (!stage.problem().empty() && transport.playing) {
    transport.playing = false;
    hand.carry(0);
  }
  return changing;
}

void Simulation::follow() {
  if (fit_wanted_ || hand.camera.y_down != stage.scene().view.y_down) fit();
  if (overlays.needs_band() != seen_overlays_.needs_band() && fitted()) {
    fitted_ = hand.camera = fitted_camera(hand.camera.size);
  }
  follow_selection();
  overlays.method.step = ghost_frames * stage.scene().view.speed / frames_per_second;
  const bool changed =
      seen_ != stage.revision() || seen_overlays_ != overlays || seen_time_ != stage.world().time();
  if (changed || (prediction_.empty() && overlays.prediction)) follow_paths();
  if (seen_.run != stage.revision().run || !overlays.graphs) history_.clear();
  if (changed && overlays.graphs) history_.note(stage.world(), graph_span());
  follow_ghosts();
  seen_ = stage.revision();
  seen_overlays_ = overlays;
  seen_time_ = stage.world().time();
}

void Simulation::follow_selection() {
  Selection& selection = hand.selection;
  const auto [kind, index] = selection.subject;
  if ((kind == Subject::Kind::ball && index >= stage.balls().size()) ||
      (kind == Subject::Kind::wall && index >= stage.walls().size()) ||
      (kind == Subject::Kind::zone && index >= stage.zones().size())) {
    selection = {};
  } else if (kind == Subject::Kind::ball) {
    const std::vector<BallId>& group = stage.balls()[index];
    if (std::ranges::find(group, selection.ball) == group.end()) selection.ball = group.front();
  }
}

void Simulation::follow_paths() {
  std::size_t count = 0;
  for (const auto& group : stage.balls()) count += group.size();
  const bool crowd = count > most_balls_predicted_in_play;
  const double span = path_seconds * stage.scene().view.speed;
  trails_.clear();
  prediction_.clear();
  if (overlays.trails) trails_ = stage.playback().trails(span, most_paths);
  const bool moving = transport.playing || transport.busy();
  if (overlays.prediction && !(crowd && moving)) {
    const Budget budget = moving || crowd ? overlay_budget : paused_overlay_budget;
    prediction_ = stage.playback().predict(span, most_paths, budget);
  }
}

void Simulation::follow_ghosts() {
  const auto focus = ball_in_focus(stage, hand.selection);
  const World& world = stage.world();
  const Stage::Revision& now = stage.revision();
  ghosts_behind_ = false;
  if (!focus || !overlays.any_ghost()) {
    ghosts_.reset();
    return;
  }
  if (!ghosts_ || focus->ball != haunted_ || now.run != seen_.run || now.balls != seen_.balls ||
      overlays.method != seen_overlays_.method || world.time() < ghosts_start_) {
    ghosts_.emplace(world, focus->ball, overlays.method);
    haunted_ = focus->ball;
    ghosts_start_ = world.time();
  } else if (now.walls != seen_.walls) {
    ghosts_->take_walls(world);
  }
  if (!transport.searching()) ghosts_behind_ = !ghosts_->follow(world, overlay_budget);
}

void Simulation::fit() {
  fit_wanted_ = stage.loading();
  const Scene& scene = stage.scene();
  const bool empty = scene.balls.empty() && scene.walls.empty() && scene.zones.empty();
  Box bounds{{0, 0}, {10, 6}};
  if (scene.view.bounds) {
    bounds = *scene.view.bounds;
  } else if (!empty && !stage.loading()) {
    bounds = draw::bounds_of(stage.world());
  }
  fitted_bounds_ = bounds;
  fitted_ = hand.camera = fitted_camera(hand.camera.size);
  const double longest = longest_first_arrow * shorter_side(hand.camera.size) / hand.camera.scale;
  hand.arrow_time = scene.view.speed;
  double speed = 0;
  for (const BallEntry& entry : scene.balls) {
    speed = std::max(speed, entry.speed.value_or(length(entry.ball.velocity)));
  }
  // Balls that start at rest get their speed by falling.
  const Vec2 extent = bounds.opposite - bounds.corner;
  if (speed == 0) speed = std::sqrt(std::abs(dot(scene.settings.gravity, extent)));
  while (speed * hand.arrow_time > longest) hand.arrow_time /= 2;
}

bool Simulation::fitted() const {
  return hand.camera.center == fitted_.center && hand.camera.scale == fitted_.scale;
}

draw::Rect Simulation::scene_area(Vec2 size) const {
  const double scale = readout_scale(size);
  const double above = std::min(is_narrow(size.x) ? 72 : 44 * scale, 0.25 * size.y);
  const double below = overlays.needs_band() ? std::min(160 * scale, 0.3 * size.y) : 0;
  return {{0, above}, {size.x, size.y - below}};
}

draw::Camera Simulation::fitted_camera(Vec2 size) const {
  const draw::Rect area = scene_area(size);
  return draw::Camera::fit(fitted_bounds_, size, area.grown(-0.04 * shorter_side(area.size())),
                           stage.scene().view.y_down);
}

void Simulation::resize(Vec2 size) {
  if (hand.holding()) {  // a banner that appears must not shift the scene under the pointer
    const bool was_fitted = fitted();
    hand.camera.pan((hand.camera.size - size) / 2);
    hand.camera.size = size;
    if (was_fitted) fitted_ = hand.camera;
    return;
  }
  const draw::Camera camera = camera_for(size);
  if (fitted()) fitted_ = camera;
  hand.camera = camera;
}

draw::Camera Simulation::camera_for(Vec2 size) const {
  if (size == hand.camera.size) return hand.camera;
  if (fitted()) return fitted_camera(size);
  draw::Camera camera = hand.camera;
  camera.scale *= shorter_side(size) / shorter_side(camera.size);
  camera.size = size;
  return camera;
}

}  // namespace carom::lab
