// What a wall with a temperature does to a ball that meets it.
#pragma once

#include "engine/context.hpp"
#include "physics/heat.hpp"

namespace carom::engine {

/// The velocity with which the ball leaves the wall, which must have a temperature.
inline Vec2 thermal_velocity(const Context& context, std::uint32_t ball,
                             const physics::Particle& state, double temperature, Vec2 normal,
                             Vec2 wall_velocity) {
  // In a corner a ball may meet walls several times at one instant, each at another velocity.
  const geometry::Random cause(std::bit_cast<std::uint64_t>(state.velocity.x),
                               std::bit_cast<std::uint64_t>(state.velocity.y));
  const geometry::Random draws =
      physics::draws_at(context.environment.settings().seed, context.balls.slots().serial(ball),
                        context.now, cause.bits(0));
  return wall_velocity + normal * state.growth +
         physics::velocity_off_wall(draws, normal, temperature, state.mass);
}

}  // namespace carom::engine
