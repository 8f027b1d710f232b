// Removing, striking and driving.
#include "c/handle.hpp"
#include "c/ids.hpp"
#include "c/shapes.hpp"

using namespace carom;
using namespace carom::c;

namespace {

template <class... Parameters, class... Arguments>
carom_result edit_ball(carom_world* handle, carom_id ball,
                       void (World::*edit)(BallId, Parameters...), Arguments... arguments) {
  return guarded([&] {
    World& world = world_of(handle);
    (world.*edit)(ball_id(world, ball), arguments...);
  });
}

}  // namespace

carom_result carom_remove(carom_world* world, carom_id id) {
  return guarded([&] {
    World& it = world_of(world);
    with_body<BallId, WallId, ZoneId>(it, id, "a body", [&](auto body) { it.remove(body); });
  });
}

carom_result carom_set_position(carom_world* world, carom_id ball, carom_vec2 position) {
  return edit_ball(world, ball, &World::set_position, from_c(position));
}

carom_result carom_set_velocity(carom_world* world, carom_id ball, carom_vec2 velocity) {
  return edit_ball(world, ball, &World::set_velocity, from_c(velocity));
}

carom_result carom_set_spin(carom_world* world, carom_id ball, double spin) {
  return edit_ball(world, ball, &World::set_spin, spin);
}

carom_result carom_set_force(carom_world* world, carom_id ball, carom_vec2 force) {
  return edit_ball(world, ball, &World::set_force, from_c(force));
}

carom_result carom_apply_impulse(carom_world* world, carom_id ball, carom_vec2 impulse,
                                 const carom_vec2* point) {
  return edit_ball(world, ball, &World::apply_impulse, from_c(impulse), from_c(point));
}

carom_result carom_set_velocities(carom_world* world, const carom_id* balls,
                                  const carom_vec2* velocities, size_t count) {
  return guarded([&] {
    World& it = world_of(world);
    it.set_velocities(ball_ids(it, balls, count),
                      from_c(array_of(velocities, count, "velocities")));
  });
}

carom_result carom_drive(carom_world* world, carom_id id, const carom_keyframe* goal,
                         const carom_vec2* pivot) {
  return guarded([&] {
    World& it = world_of(world);
    not_null(goal, "goal");
    with_body<WallId, ZoneId>(it, id, "a wall or zone", [&](auto body) {
      it.drive(body, {goal->time, from_c(goal->offset), goal->angle}, from_c(pivot));
    });
  });
}
