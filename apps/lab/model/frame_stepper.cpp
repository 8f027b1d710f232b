#include "frame_stepper.hpp"

#include "carom/rebound.hpp"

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
    walls_.push_back({geometry::pieces_of(wall.shape, wall.solid, wall.one_way),
                      physics::WallMotion(wall.motion), wall.thickness / 2,
                      physics::against_wall(physics::surface_of(ball_.material),
                                            physics::surface_of(wall.material))
                          .restitution,
                      wall.one_way});
  }
}

void FrameStepper::collide_with(const Obstacle& wall, double time) {
  const physics::Frame frame = wall.motion.frame_at(time);
  const double reach = ball_.radius + wall.half_width;
  for (const geometry::Piece& piece : wall.pieces) {
    const geometry::Standing at = geometry::standing(piece, frame.to_local(ball_.position));
    const bool behind = at.distance < 0;
    const bool solid_behind =
        !wall.one_way && (piece.kind == geometry::PieceKind::line ||
                          (piece.kind == geometry::PieceKind::circle && piece.front_only));
    if (at.inset < 0 || at.normal == Vec2{} || (behind && piece.front_only && !solid_behind))
      continue;
    const double side = behind && !solid_behind ? -1 : 1;
    const double distance = side * at.distance;
    if (distance >= reach) continue;

    // Any piece is treated as the straight wall through its nearest point.
    const Vec2 normal = geometry::turned(at.normal * side, frame.turn);
    const Vec2 foot = ball_.position - normal * distance;
    const Vec2 wall_velocity = frame.velocity_at(foot);
    if (wall.one_way && !approaches(ball_.velocity, normal, wall_velocity)) continue;
    ball_.position = method_.correction == Correction::push
                         ? correct_by_push(ball_.position, reach, foot, normal)
                         : correct_by_projection(ball_.position, reach, foot,
                                                 foot - perp(normal) * (reach - distance + reach));
    ball_.velocity =
        method_.only_if_approaching
            ? rebound(ball_.velocity, normal, wall.restitution, wall_velocity)
            : rebound_unchecked(ball_.velocity, normal, wall.restitution, wall_velocity);
  }
}

void FrameStepper::collide() {
  for (const Obstacle& wall : walls_) collide_with(wall, end_of_frame() - method_.step);
}

void FrameStepper::run_frame() {
  collide();
  ball_.velocity += settings_.gravity * method_.step;
  ball_.position += ball_.velocity * method_.step;
  if (settings_.wrap) {
    const geometry::Bounds box =
        geometry::bounds_between(settings_.wrap->corner, settings_.wrap->opposite);
    ball_.position = box.low + modulo(ball_.position - box.low, box.size());
  }
  ++frames_;
}

}  // namespace carom::lab
