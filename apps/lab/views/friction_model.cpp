#include "views/friction_model.hpp"

#include <algorithm>

#include "carom/world.hpp"

namespace carom::lab {
namespace {

constexpr int steps = 480;
constexpr Vec2 up{0, 1};

Throw fly(const ThrowSetup& setup) {
  World world(Settings{.gravity = {0, -10}});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}},
                 .material = {.restitution = setup.restitution, .friction = setup.friction}});
  const BallId ball = world.add(Ball{.position = {0, throw_drop + throw_radius},
                                     .velocity = {setup.speed, 0},
                                     .radius = throw_radius,
                                     .spin = setup.spin});
  Throw flight{.setup = setup};
  bool landed = false;
  for (int step = 0; step <= steps; ++step) {
    for (const Event& event : world.advance_to(throw_time * step / steps).events) {
      if (event.kind != EventKind::impact) continue;
      flight.path.push_back(event.position);
      if (landed) continue;
      landed = true;
      flight.touch = event.point;
      flight.velocity_before = event.velocity_before;
    }
    const BallState state = world.state(ball);
    flight.samples.push_back({state.position, state.angle});
    flight.path.push_back(state.position);
  }
  return flight;
}

}  // namespace

ThrowSample Throw::at(double time) const {
  const long step = std::lround(std::clamp(time / throw_time, 0.0, 1.0) * steps);
  return samples[static_cast<std::size_t>(step)];
}

Throw make_throw(const ThrowSetup& setup) {
  Throw flight = fly(setup);
  ThrowSetup smooth = setup;
  smooth.friction = 0;
  flight.smooth_path = fly(smooth).path;
  flight.result = resolve_impact({.velocity = flight.velocity_before,
                                  .normal = up,
                                  .spin = setup.spin,
                                  .radius = throw_radius,
                                  .restitution = setup.restitution,
                                  .friction = setup.friction});
  flight.impulse_along = perp(up).x * flight.result.tangential_impulse;
  flight.limit = setup.friction * flight.result.normal_impulse;
  flight.slip_before = flight.velocity_before.x + setup.spin * throw_radius;
  flight.slip_after = flight.result.velocity.x + flight.result.spin * throw_radius;
  return flight;
}

}  // namespace carom::lab
