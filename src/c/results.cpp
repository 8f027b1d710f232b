// Structured bindings, so that a new member in C++ stops the build until C has it too.
#include "c/results.hpp"

#include "c/ids.hpp"
#include "c/shapes.hpp"

namespace carom::c {

// The constants of C are permanent, so these two enums may only grow at their ends.
static_assert(static_cast<int>(EventKind::absorb) == CAROM_ABSORB);
static_assert(static_cast<int>(Status::absorbed) == CAROM_ABSORBED);

carom_stop to_c(Stop stop) {
  switch (stop) {
    case Stop::until:
      return CAROM_STOP_UNTIL;
    case Stop::max_impacts:
      return CAROM_STOP_MAX_IMPACTS;
    case Stop::crushed:
      return CAROM_STOP_CRUSHED;
    case Stop::idle:
      return CAROM_STOP_IDLE;
    case Stop::paused:
    case Stop::interrupted:
      break;
  }
  return CAROM_STOP_PAUSED;
}

carom_event to_c(const Event& event) {
  const auto& [time, kind, ball, position, velocity, spin, other, point, normal, impulse,
               velocity_before, other_velocity_before, other_velocity, tangential_impulse] = event;
  return {.time = time,
          .kind = static_cast<carom_event_kind>(kind),
          .ball = to_c(BodyId{ball}),
          .other = to_c(other),
          .position = to_c(position),
          .velocity = to_c(velocity),
          .spin = spin,
          .point = to_c(point),
          .normal = to_c(normal),
          .impulse = impulse,
          .tangential_impulse = tangential_impulse,
          .velocity_before = to_c(velocity_before),
          .other_velocity_before = to_c(other_velocity_before),
          .other_velocity = to_c(other_velocity)};
}

carom_state to_c(const BallState& state) {
  const auto& [position, velocity, spin, status, kinetic, potential, wraps, angle, radius] = state;
  return {.position = to_c(position),
          .velocity = to_c(velocity),
          .spin = spin,
          .angle = angle,
          .radius = radius,
          .status = static_cast<carom_status>(status),
          .kinetic_energy = kinetic,
          .potential_energy = potential,
          .wraps_x = wraps[0],
          .wraps_y = wraps[1]};
}

carom_pose to_c(const Pose& pose) {
  const auto& [offset, angle] = pose;
  return {to_c(offset), angle};
}

carom_energy to_c(const Energy& energy) {
  const auto& [start, end, from_walls, from_moves, lost] = energy;
  return {start, end, from_walls, from_moves, lost};
}

carom_momentum to_c(const Momentum& momentum) {
  const auto& [start, end, from_walls, from_gravity, from_moves, lost] = momentum;
  return {to_c(start),        to_c(end),        to_c(from_walls),
          to_c(from_gravity), to_c(from_moves), to_c(lost)};
}

carom_contact to_c(const ContactForce& contact) {
  const auto& [ball, other, point, normal, force] = contact;
  return {to_c(BodyId{ball}), to_c(other), to_c(point), to_c(normal), to_c(force)};
}

carom_hit to_c(const CastHit& hit) {
  const auto& [body, distance, position, point, normal] = hit;
  return {to_c(body), distance, to_c(position), to_c(point), to_c(normal)};
}

}  // namespace carom::c
