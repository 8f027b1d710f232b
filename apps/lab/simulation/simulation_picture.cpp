#include "simulation_picture.hpp"

#include "draw/plot.hpp"
#include "draw/world_picture.hpp"
#include "graphs.hpp"
#include "physics/wall_motion.hpp"
#include "readouts.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using draw::Camera;
using draw::Dash;
using draw::Pen;
using draw::Sketch;
namespace palette = draw::palette;

constexpr Pen selected_pen{palette::orange, 2.5};

void draw_paths(Sketch& sketch, const Camera& camera, const std::vector<BallPath>& paths,
                const Pen& pen) {
  for (const BallPath& path : paths) {
    for (const auto& stretch : path.stretches) draw::draw_path(sketch, camera, stretch, pen);
  }
}

void draw_outline(Sketch& sketch, const Camera& camera, const Shape& shape, const Pose& pose,
                  const Pen& pen) {
  for (std::vector<Vec2>& points : draw::outlines_of(shape, camera.scale)) {
    for (Vec2& point : points) point = camera.to_pixels(pose.apply(point));
    sketch.polyline(points, pen);
  }
}

void draw_ring(Sketch& sketch, const Camera& camera, Vec2 center, double radius, const Pen& pen) {
  draw_outline(sketch, camera, Circle{center, std::max(radius, 4 / camera.scale)}, {}, pen);
}

void draw_handle(Sketch& sketch, Vec2 pixel) {
  if (!sketch.area().contains(pixel)) return;
  sketch.add(draw::Disc{pixel, 4.5, Pen{palette::ink, 1.5}, palette::paper});
}

void draw_grid(Sketch& sketch, const Camera& camera) {
  constexpr double pixels_between_lines = 80;
  const draw::Rect area = sketch.area();
  const draw::Rect sight =
      draw::rect_between(camera.to_world(area.low), camera.to_world(area.high));
  const double letters = 11 * readout_scale(camera.size);
  const double step = pixels_between_lines / camera.scale;
  const auto ticks = [step](double low, double high) {
    const double count = std::ceil((high - low) / step);
    return draw::round_ticks({low, low + count * step}, static_cast<int>(std::fmin(count, 200)));
  };
  const draw::Rect inside = area.grown(-3 * letters);
  for (const double x : ticks(sight.low.x, sight.high.x)) {
    const double at = camera.to_pixels({x, 0}).x;
    sketch.line({at, area.low.y}, {at, area.high.y}, {palette::grid});
    if (at < inside.low.x || at > inside.high.x) continue;
    sketch.add(draw::Text{{at, area.high.y - letters},
                          draw::number_text(x),
                          letters,
                          palette::muted,
                          draw::Align::center});
  }
  for (const double y : ticks(sight.low.y, sight.high.y)) {
    const double at = camera.to_pixels({0, y}).y;
    sketch.line({area.low.x, at}, {area.high.x, at}, {palette::grid});
    if (at < inside.low.y || at > inside.high.y) continue;
    sketch.add(draw::Text{{4, at}, draw::number_text(y), letters, palette::muted});
  }
}

// Where it will be over the next two seconds, since a paused wall shows nothing of its motion.
void draw_coming_poses(Sketch& sketch, const Camera& camera, const Stage& stage, const Wall& wall) {
  constexpr int poses = 10;
  const physics::WallMotion motion(wall.motion);
  for (int i = 1; i <= poses && !motion.fixed(); ++i) {
    const double time = stage.world().time() + 2 * stage.scene().view.speed * i / poses;
    draw_outline(sketch, camera, wall.shape, motion.pose_at(time),
                 {palette::faded(palette::orange, 70), 1.5});
  }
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
      draw_ring(sketch, camera, ball.position, ball.radius + 6 / camera.scale, selected_pen);
    }
  } else if (kind == Subject::Kind::wall && world.contains(stage.walls()[index])) {
    const WallId id = stage.walls()[index];
    if (!simulation.transport.playing) draw_coming_poses(sketch, camera, stage, world.wall(id));
    draw_outline(sketch, camera, world.wall(id).shape, world.pose(id), selected_pen);
  } else if (kind == Subject::Kind::zone && world.contains(stage.zones()[index])) {
    const ZoneId id = stage.zones()[index];
    draw_outline(sketch, camera, draw::shape_of(world.zone(id).region), world.pose(id),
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
  if (const std::optional<Draft>& draft = simulation.hand.draft()) {
    for (const Vec2 knot : draft->knots()) draw_handle(sketch, camera.to_pixels(knot));
  }
}

void draw_velocity(Sketch& sketch, const Camera& camera, const Ball& ball, double arrow_time,
                   Look look) {
  const Vec2 tip = velocity_tip(camera, ball, arrow_time);
  if (look == Look::live) draw_handle(sketch, tip);
  if (ball.velocity == Vec2{}) {
    if (look == Look::live) sketch.label(tip, "v = 0");
  } else {
    sketch.arrow(camera.to_pixels(ball.position), tip, {palette::black, 2.5}, "v");
  }
}

void draw_ghosts(Sketch& sketch, const Camera& camera, const Simulation& simulation) {
  const auto show = [&](const Ghost& ghost, const Pen& pen, const std::string& name, Vec2 side) {
    for (const Vec2 center : draw::ball_images(ghost.position, ghost.radius,
                                               simulation.stage.world().settings().wrap)) {
      draw_ring(sketch, camera, center, ghost.radius, pen);
    }
    const Vec2 rim = camera.to_pixels(ghost.position) + side * (ghost.radius * camera.scale);
    if (sketch.area().contains(rim)) sketch.label(rim, name, pen.color);
  };
  const Ghosts& ghosts = *simulation.ghosts();
  if (simulation.overlays.shortcut)
    show(ghosts.shortcut(), shortcut_pen, tr("shortcut"), {0.6, -0.8});
  if (simulation.overlays.frames)
    show(ghosts.frames(), frames_pen, tr("frame by frame"), {-0.6, -0.8});
}

}  // namespace

draw::Picture simulation_picture(const Simulation& simulation, const Camera& camera, Look look) {
  Sketch sketch(camera.size, tr("Simulation"));
  const World& world = simulation.stage.world();
  sketch.set_area(simulation.scene_area(camera.size));
  if (simulation.overlays.grid) draw_grid(sketch, camera);
  draw::draw_world(sketch, camera, world, {.names = simulation.overlays.names});
  draw_paths(sketch, camera, simulation.trails(), {palette::faded(palette::ball, 150), 1.5});
  draw_paths(sketch, camera, simulation.prediction(), {palette::green, 1.5, Dash::dashed});
  if (simulation.ghosts()) draw_ghosts(sketch, camera, simulation);
  if (look == Look::live) draw_selection(sketch, camera, simulation);
  std::optional<Ball> ball;
  if (const auto focus = ball_in_focus(simulation.stage, simulation.hand.selection)) {
    ball = world.ball(focus->ball);
    draw_velocity(sketch, camera, *ball, simulation.hand.arrow_time, look);
  }
  sketch.set_area({{}, camera.size});
  draw_readouts(sketch, simulation, ball, look);
  draw_graphs(sketch, simulation);
  return sketch.finish();
}

}  // namespace carom::lab
