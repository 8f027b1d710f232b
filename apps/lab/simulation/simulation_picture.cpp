#include "simulation_picture.hpp"

#include "draw/plot.hpp"
#include "draw/world_picture.hpp"

namespace carom::lab {
namespace {

using draw::Camera;
using draw::Dash;
using draw::number_text;
using draw::Pen;
using draw::Sketch;
namespace palette = draw::palette;

constexpr Pen selected_pen{palette::faded(palette::orange, 150), 5};
constexpr Pen exact_pen{palette::ball, 2};
constexpr Pen shortcut_pen{palette::muted, 2, Dash::dashed};
constexpr Pen frames_pen{palette::magenta, 2, Dash::dotted};
constexpr draw::Color card = palette::faded(palette::panel, 235);

void draw_paths(Sketch& sketch, const Camera& camera, const std::vector<BallPath>& paths,
                const Pen& pen) {
  for (const BallPath& path : paths) {
    for (const auto& stretch : path.stretches) draw::draw_path(sketch, camera, stretch, pen);
  }
}

void draw_outline(Sketch& sketch, const Camera& camera, const Shape& shape, const Pose& pose,
                  const Pen& pen) {
  std::vector<Vec2> points = draw::outline_of(shape);
  for (Vec2& point : points) point = camera.to_pixels(pose.apply(point));
  sketch.polyline(points, pen);
}

void draw_ring(Sketch& sketch, const Camera& camera, Vec2 center, double radius, const Pen& pen) {
  draw_outline(sketch, camera, Circle{center, std::max(radius, 4 / camera.scale)}, {}, pen);
}

void draw_handle(Sketch& sketch, Vec2 pixel) {
  if (!sketch.area().contains(pixel)) return;
  sketch.add(draw::Disc{pixel, 4.5, Pen{palette::ink, 1.5}, palette::paper});
}

void draw_selection(Sketch& sketch, const Camera& camera, const Simulation& simulation) {
  const Stage& stage = simulation.stage;
  const World& world = stage.world();
  const Selection& selection = simulation.hand.selection;
  const auto [kind, index] = selection.subject;
  if (kind == Subject::Kind::ball) {
    if (const auto& scatter = stage.scene().balls[index].scatter) {
      draw_outline(sketch, camera, scatter->region, {}, {palette::orange, 2, Dash::dashed});
    }
    if (world.contains(selection.ball)) {
      const Ball ball = world.ball(selection.ball);
      draw_ring(sketch, camera, ball.position, ball.radius + 3 / camera.scale, selected_pen);
    }
  } else if (kind == Subject::Kind::wall && world.contains(stage.walls()[index])) {
    const WallId id = stage.walls()[index];
    draw_outline(sketch, camera, world.wall(id).shape, world.pose(id), selected_pen);
  } else if (kind == Subject::Kind::zone) {
    draw_outline(sketch, camera, draw::shape_of(stage.scene().zones[index].region), {},
                 selected_pen);
  }
  for (std::size_t wall = 0; wall < stage.walls().size(); ++wall) {
    const std::vector<Vec2> handles = wall_handles(stage, wall, selection);
    if (handles.size() == 2 && std::holds_alternative<Line>(stage.scene().walls[wall].shape)) {
      sketch.arrow(camera.to_pixels(handles[0]), camera.to_pixels(handles[1]), {palette::wall, 3});
    }
    for (const Vec2 handle : handles) draw_handle(sketch, camera.to_pixels(handle));
  }
  if (const auto shape = simulation.hand.preview()) {
    draw_outline(sketch, camera, *shape, {}, {palette::orange, 3, Dash::dashed});
  }
}

void draw_velocity(Sketch& sketch, const Camera& camera, const Ball& ball, double arrow_time) {
  const Vec2 tip = velocity_tip(camera, ball, arrow_time);
  draw_handle(sketch, tip);
  if (ball.velocity == Vec2{}) {
    sketch.label(tip, "v = 0");
  } else {
    sketch.arrow(camera.to_pixels(ball.position), tip, {palette::black, 2.5}, "v");
  }
}

void draw_ghosts(Sketch& sketch, const Camera& camera, const Simulation& simulation) {
  const auto show = [&](const Ghost& ghost, const Pen& pen, const char* name, Vec2 side) {
    for (const Vec2 center : draw::ball_images(ghost.position, ghost.radius,
                                               simulation.stage.world().settings().wrap)) {
      draw_ring(sketch, camera, center, ghost.radius, pen);
    }
    const Vec2 rim = camera.to_pixels(ghost.position) + side * (ghost.radius * camera.scale);
    if (sketch.area().contains(rim)) sketch.label(rim, name, pen.color);
  };
  const Ghosts& ghosts = *simulation.ghosts();
  if (simulation.overlays.shortcut) show(ghosts.shortcut(), shortcut_pen, "shortcut", {0.6, -0.8});
  if (simulation.overlays.frames) show(ghosts.frames(), frames_pen, "frame by frame", {-0.6, -0.8});
}

void draw_energies(Sketch& sketch, const Simulation& simulation) {
  const Vec2 size = sketch.size();
  const Vec2 extent{std::min(380.0, size.x * 0.5), std::min(190.0, size.y * 0.34)};
  const draw::Rect area{{8, size.y - 8 - extent.y}, {8 + extent.x, size.y - 8}};
  draw::Plot plot{.x = {"time"}, .y = {"energy"}};
  const auto add = [&](const char* name, double EnergySample::*energy, const Pen& pen) {
    plot.series.push_back({.name = name, .pen = pen});
    for (const EnergySample& sample : simulation.ghosts()->energies()) {
      plot.series.back().points.push_back({sample.time, sample.*energy});
    }
  };
  add("exact", &EnergySample::exact, exact_pen);
  if (simulation.overlays.shortcut) add("shortcut", &EnergySample::shortcut, shortcut_pen);
  if (simulation.overlays.frames) add("frame by frame", &EnergySample::frames, frames_pen);
  sketch.rectangle(area, Pen{palette::grid}, card);
  sketch.reserve(area);
  draw::draw_plot(sketch, area.grown(-6), plot);
}

std::string state_of(const Simulation& simulation) {
  if (simulation.stage.loading()) return "placing the balls…";
  if (!simulation.stage.problem().empty()) return "stopped";
  if (simulation.transport.playing) return "running";
  if (simulation.transport.busy()) return "seeking…";
  return simulation.transport.no_impact() ? "paused: no impact ahead" : "paused";
}

void draw_readout(Sketch& sketch, const Simulation& simulation, const std::optional<Ball>& ball) {
  constexpr double text_size = 14;
  constexpr double width = 250;
  const World& world = simulation.stage.world();
  std::vector<draw::Entry> rows{{"time", number_text(world.time())},
                                {"impacts", std::to_string(world.impacts())}};
  if (ball) {
    rows.push_back({"position", draw::vector_text(ball->position, 4)});
    rows.push_back({"velocity", draw::vector_text(ball->velocity, 4)});
    rows.push_back({"speed", number_text(length(ball->velocity), 4)});
    if (ball->spin != 0) rows.push_back({"spin", number_text(ball->spin, 4)});
  }
  const Overlays& overlays = simulation.overlays;
  if (const auto& ghosts = simulation.ghosts()) {
    const auto add = [&](const char* key, const Ghost& ghost, const Pen& pen) {
      rows.push_back({key, number_text(length(ghost.velocity), 4), pen});
    };
    if (overlays.shortcut) add("shortcut's speed", ghosts->shortcut(), shortcut_pen);
    if (overlays.frames) add("frames' speed", ghosts->frames(), frames_pen);
  } else if (overlays.shortcut || overlays.frames) {
    rows.push_back({"ghosts", "select a ball"});
  }
  const double height = Sketch::row_height(text_size) * static_cast<double>(rows.size());
  const draw::Rect area{{8, 8}, {28 + width, 44 + height}};
  sketch.rectangle(area, Pen{palette::grid}, card);
  sketch.reserve(area);
  sketch.add(draw::Text{.at = {18, 25},
                        .text = state_of(simulation),
                        .size = 15,
                        .color = simulation.transport.playing ? palette::green : palette::ink,
                        .bold = true});
  sketch.list({18, 38}, width, rows, text_size);
}

}  // namespace

draw::Picture simulation_picture(const Simulation& simulation, const Camera& camera) {
  Sketch sketch(camera.size, "Simulation");
  const World& world = simulation.stage.world();
  draw::draw_world(sketch, camera, world);
  draw_paths(sketch, camera, simulation.trails(), {palette::faded(palette::ball, 150), 1.5});
  draw_paths(sketch, camera, simulation.prediction(), {palette::green, 1.5, Dash::dashed});
  if (simulation.ghosts()) draw_ghosts(sketch, camera, simulation);
  draw_selection(sketch, camera, simulation);
  std::optional<Ball> ball;
  if (const auto focus = ball_in_focus(simulation.stage, simulation.hand.selection)) {
    ball = world.ball(focus->ball);
    draw_velocity(sketch, camera, *ball, simulation.hand.arrow_time);
  }
  if (simulation.ghosts()) draw_energies(sketch, simulation);
  draw_readout(sketch, simulation, ball);
  return sketch.finish();
}

}  // namespace carom::lab
