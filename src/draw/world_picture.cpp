#include "draw/world_picture.hpp"

#include "physics/wall_images.hpp"

namespace carom::draw {
namespace {

constexpr std::size_t most_names = 12;
constexpr std::size_t most_detailed_balls = 200;
constexpr double point_radius = 3.5;
constexpr double least_dot_radius = 0.8;
constexpr double least_spoke = 6;

void draw_ball(Sketch& sketch, const Camera& camera, Vec2 center, double radius, double spin,
               double angle) {
  if (radius < point_radius) {
    sketch.add(Disc{.center = center, .radius = point_radius, .fill = palette::ball});
    return;
  }
  sketch.add(Disc{center, radius, Pen{palette::ball, 1.5}, palette::ball_fill});
  if (angle != 0 || spin != 0) sketch.add(spoke(camera, center, radius, angle));
  if (spin != 0 && radius > 8 && radius < 1e4) {
    const double turn = std::copysign(1.2 + 3 * std::tanh(std::fabs(spin) / 20), spin);
    draw_turn(sketch, center, 0.6 * radius, camera.y_down ? turn : -turn, {palette::ball, 1.2});
  }
}

}  // namespace

Stroke spoke(const Camera& camera, Vec2 center, double radius, double angle) {
  const Vec2 rim =
      camera.vector_to_pixels({std::cos(angle), std::sin(angle)}) * (radius / camera.scale);
  return {{center, center + rim}, false, Pen{palette::ball, 1.2}};
}

void draw_turn(Sketch& sketch, Vec2 center, double radius, double turn, const Pen& pen) {
  if (!(std::fabs(turn) * radius > 1)) return;
  turn = std::clamp(turn, -5.8, 5.8);
  const auto at = [&](double angle) {
    return center + Vec2{std::sin(angle), -std::cos(angle)} * radius;
  };
  const double head = std::min(5 + 2.6 * pen.width, 0.5 * std::fabs(turn) * radius);
  const double neck = turn / 2 - std::copysign(head / radius, turn);
  constexpr int steps = 24;
  std::vector<Vec2> points;
  for (int i = 0; i <= steps; ++i)
    points.push_back(at(std::lerp(-turn / 2, neck, 1.0 * i / steps)));
  sketch.polyline(points, pen);
  const Vec2 tip = at(turn / 2);
  const Vec2 wing = perp(tip - at(neck)) * 0.42;
  sketch.add(Stroke{{tip, at(neck) + wing, at(neck) - wing}, true, {}, pen.color});
}

void draw_balls(Sketch& sketch, const Camera& camera, const World& world, bool named) {
  const std::vector<BallId> ids = world.balls();
  const std::optional<Box>& wrap = world.settings().wrap;
  const bool detailed = ids.size() <= most_detailed_balls;
  Dots dots{.fill = palette::ball};
  std::vector<Stroke> spokes;
  for (const BallId id : ids) {
    const BallState state = world.state(id);
    if (state.status == Status::absorbed) continue;
    const Ball ball = world.ball(id);
    const double radius = ball.radius * camera.scale;
    const auto show = [&](Vec2 position) {
      const Vec2 center = camera.to_pixels(position);
      if (!sketch.area().grown(radius).contains(center)) return;
      if (detailed) {
        draw_ball(sketch, camera, center, radius, state.spin, state.angle);
      } else {
        dots.dots.push_back({center, std::max(radius, least_dot_radius)});
        if (state.angle == 0 || radius < least_spoke) return;
        spokes.push_back(spoke(camera, center, radius, state.angle));
        spokes.back().pen = Pen{palette::paper, 1};
      }
    };
    if (wrap) {
      for (const Vec2 image : ball_images(state.position, ball.radius, wrap)) show(image);
    } else {
      show(state.position);
    }
    if (named) {
      sketch.label(camera.to_pixels(state.position), elide(ball.name, 14, 260), palette::ball,
                   std::clamp(radius, point_radius, 1e4) + 4);
    }
  }
  if (!dots.dots.empty()) sketch.add(std::move(dots));
  for (Stroke& each : spokes) sketch.add(std::move(each));
}

void draw_world(Sketch& sketch, const Camera& camera, const World& world, const WorldStyle& style) {
  const std::vector<ZoneId> zones = world.zones();
  for (const ZoneId id : zones) {
    draw_zone(sketch, camera, world.zone(id), world.pose(id),
              style.names && zones.size() <= most_names);
  }
  const std::vector<WallId> walls = world.walls();
  for (const WallId id : walls) {
    const Wall wall = world.wall(id);
    const Pose pose = world.pose(id);
    draw_wall(sketch, camera, wall, pose, style.names && walls.size() <= most_names);
    for (const Vec2 shift : physics::image_shifts(wall, physics::cell_of(world.settings()), 0))
      draw_wall(sketch, camera, wall, {pose.offset + shift, pose.angle});
  }
  if (world.settings().wrap) draw_wrap(sketch, camera, *world.settings().wrap);
  if (style.balls) {
    draw_balls(sketch, camera, world, style.names && world.balls().size() <= most_names);
  }
}

void draw_path(Sketch& sketch, const Camera& camera, const std::vector<Vec2>& path, const Pen& pen,
               const std::optional<Box>& wrap) {
  std::vector<Vec2> pixels;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (wrap && i > 0) {
      const Vec2 half = rect_between(wrap->corner, wrap->opposite).size() / 2;
      if (!Rect{-half, half}.contains(path[i] - path[i - 1])) {
        sketch.polyline(std::exchange(pixels, {}), pen);
      }
    }
    pixels.push_back(camera.to_pixels(path[i]));
  }
  sketch.polyline(pixels, pen);
}

}  // namespace carom::draw
