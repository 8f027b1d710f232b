#include "frame_stepper.hpp"

#include <algorithm>

#include "carom/rebound.hpp"
#include "geometry/periodic_box.hpp"
#include "physics/force_field.hpp"

namespace carom::lab {

FrameStepper::FrameStepper(const World& world, const Ball& ball, const FrameMethod& method)
    : ball_(ball), method_(method), start_(world.time()) {
  if (!(method.step > 0)) throw Error("a frame's step must be above 0", "step");
  take_walls(world);
}

void FrameStepper::take_walls(const World& world) {
  settings_ = world.settings();
  walls_.clear();
  for (const WallId id : world.walls()) {
    const Wall wall = world.wall(id);
    if (!ball_.layers.meets(wall.layers)) continue;
    walls_.push_back({wall, physics::parts_of(wall), physics::WallMotion(wall.motion)});
  }
}

// Any piece is treated as the straight wall through its nearest point.
void FrameStepper::collide_with(const physics::WallPart& part, const physics::Frame& frame,
                                Vec2 normal, double distance) {
  const double reach = ball_.radius + part.half_width;
  if (distance >= reach || normal == Vec2{}) return;
  const Vec2 out = geometry::turned(normal, frame.turn);
  const Vec2 foot = ball_.position - out * distance;
  const Vec2 wall_velocity = frame.velocity_at(foot);
  if (part.one_way && !approaches(ball_.velocity, out, wall_velocity)) return;
  ball_.position = method_.correction == Correction::push
                       ? correct_by_push(ball_.position, reach, foot, out)
                       : correct_by_projection(ball_.position, reach, foot,
                                               foot - perp(out) * (reach - distance + reach));
  const double restitution =
      physics::against_wall(physics::surface_of(ball_.material), part.surface).restitution;
  ball_.velocity = method_.only_if_approaching
                       ? rebound(ball_.velocity, out, restitution, wall_velocity)
                       : rebound_unchecked(ball_.velocity, out, restitution, wall_velocity);
}

void FrameStepper::collide_with(const Obstacle& wall, double time) {
  const physics::Frame frame = wall.motion.frame_at(time);
  if (const Vec2 center = frame.to_local(ball_.position);
      ball_.layers.meets(wall.definition.layers) &&
      physics::fills(wall.definition, center, ball_.radius)) {
    const auto [nearest, depth, out] = physics::way_out(wall.parts, center, ball_.radius);
    return collide_with(*nearest, frame, out, -depth);
  }
  for (const physics::WallPart& part : wall.parts) {
    const geometry::Standing at = geometry::standing(part.piece, frame.to_local(ball_.position));
    const bool at_back = at.distance < 0 && !part.half_plane();
    const int side = at_back ? -1 : 1;
    if (!part.is_for(ball_.radius) || at.inset < 0 ||
        (part.piece.front_only && side != part.piece.front_side()))
      continue;
    collide_with(part, frame, at.normal * side, at.distance * side);
  }
}

void FrameStepper::collide() {
  for (const Obstacle& wall : walls_) collide_with(wall, end_of_frame() - method_.step);
}

void FrameStepper::run_frame() {
  collide();
  ball_.velocity += physics::field_on(ball_, ball_.mass, settings_).gravity * method_.step;
  ball_.position += ball_.velocity * method_.step;
  if (const auto box = geometry::PeriodicBox::of(settings_))
    ball_.position = box->wrap(ball_.position).position;
  ++frames_;
}

}  // namespace carom::lab
