#include "selection.hpp"

#include <algorithm>

#include "draw/world_picture.hpp"
#include "shape_handles.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t most_walls_with_handles = 12;
constexpr double shortest_arrow_pixels = 26;

bool present(const World& world, BallId id) {
  return world.contains(id) && world.state(id).status != Status::absorbed;
}

std::optional<Selection> ball_at(const Stage& stage, Vec2 point, double reach) {
  const World& world = stage.world();
  std::optional<Selection> nearest;
  for (std::size_t i = 0; i < stage.balls().size(); ++i) {
    for (const BallId id : stage.balls()[i]) {
      if (!present(world, id)) continue;
      const double radius = world.state(id).radius;
      for (const Vec2 center :
           draw::ball_images(world.state(id).position, radius, world.settings().wrap)) {
        const double gap = length(point - center) - radius;
        if (gap > reach) continue;
        reach = gap;
        nearest = {{Subject::Kind::ball, i}, id};
      }
    }
  }
  return nearest;
}

}  // namespace

std::optional<Selection> ball_in_focus(const Stage& stage, const Selection& selection) {
  Selection focus = selection;
  if (stage.balls().size() == 1 && stage.balls()[0].size() == 1) {
    focus = {{Subject::Kind::ball, 0}, stage.balls()[0][0]};
  }
  if (!present(stage.world(), focus.ball)) return std::nullopt;
  return focus;
}

std::vector<Vec2> wall_handles(const Stage& stage, std::size_t wall, const Selection& selection) {
  const WallId id = stage.walls()[wall];
  const bool selected = selection.subject == Subject{Subject::Kind::wall, wall};
  if (!selected && stage.walls().size() > most_walls_with_handles) return {};
  if (!stage.world().contains(id)) return {};
  std::vector<Vec2> handles = handles_of(stage.world().wall(id).shape);
  if (!selected && handles.size() > 3) return {};
  const Pose pose = stage.world().pose(id);
  for (Vec2& handle : handles) handle = pose.apply(handle);
  return handles;
}

Vec2 velocity_tip(const draw::Camera& camera, const Ball& ball, double arrow_time) {
  const double least = std::max(ball.radius * camera.scale, shortest_arrow_pixels);
  const Vec2 arrow = camera.vector_to_pixels(ball.velocity * arrow_time);
  return camera.to_pixels(ball.position) +
         (arrow == Vec2{} ? Vec2{least, 0} : clamp_length_min(arrow, least));
}

Selection body_at(const Stage& stage, const draw::Camera& camera, Vec2 pixel, double reach_pixels) {
  const World& world = stage.world();
  const Vec2 point = camera.to_world(pixel);
  const double reach = reach_pixels / camera.scale;
  const auto seen_from = [&](const Pose& pose) {
    return Pose{{}, -pose.angle}.apply(point - pose.offset);
  };
  if (const auto ball = ball_at(stage, point, 0)) return *ball;
  for (std::size_t i = stage.walls().size(); i-- > 0;) {
    if (!world.contains(stage.walls()[i])) continue;
    const Wall wall = world.wall(stage.walls()[i]);
    const Vec2 local = seen_from(world.pose(stage.walls()[i]));
    const auto* disc = wall.solid ? std::get_if<Circle>(&wall.shape) : nullptr;
    if (distance_to(wall.shape, local) <= reach + wall.thickness / 2 ||
        (disc != nullptr && length(local - disc->center) < disc->radius)) {
      return {{Subject::Kind::wall, i}};
    }
  }
  if (const auto ball = ball_at(stage, point, reach)) return *ball;
  for (std::size_t i = stage.zones().size(); i-- > 0;) {
    const ZoneId id = stage.zones()[i];
    if (world.contains(id) &&
        distance_to(draw::shape_of(world.zone(id).region), seen_from(world.pose(id))) <= reach) {
      return {{Subject::Kind::zone, i}};
    }
  }
  return {};
}

}  // namespace carom::lab
