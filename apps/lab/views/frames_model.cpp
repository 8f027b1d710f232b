#include "views/frames_model.hpp"

#include "carom/rebound.hpp"
#include "carom/world.hpp"

namespace carom::lab {
namespace {

constexpr double radius = 1;
constexpr Vec2 normal{-1, 0};

struct Swing {
  World world;
  BallId ball;
  std::optional<BallId> free_bat;
  WallId driven_bat;
  double bat_start;

  explicit Swing(const FramesSetup& setup) : bat_start(-setup.bat * swing_time / 2) {
    const Material material{.restitution = setup.restitution};
    const double gap = setup.ball > setup.bat ? (setup.ball - setup.bat) * swing_time / 2 : radius;
    ball = world.add(Ball{.position = {bat_start - gap - radius, 0},
                          .velocity = {setup.ball, 0},
                          .radius = radius,
                          .material = material});
    if (setup.bat_mass) {
      free_bat = world.add(Ball{.position = {bat_start + radius, 0},
                                .velocity = {setup.bat, 0},
                                .radius = radius,
                                .mass = *setup.bat_mass,
                                .material = material});
    } else {
      driven_bat = world.add(Wall{.shape = Line{{bat_start, 0}, {bat_start, 1}},
                                  .motion = {.velocity = {setup.bat, 0}}});
    }
  }
};

}  // namespace

SwingState swing_at(const FramesSetup& setup, double time) {
  Swing swing(setup);
  swing.world.advance_to(time);
  const BallState ball = swing.world.state(swing.ball);
  if (swing.free_bat) {
    const BallState bat = swing.world.state(*swing.free_bat);
    return {ball.position.x + radius, bat.position.x - radius, ball.velocity.x, bat.velocity.x};
  }
  return {ball.position.x + radius, swing.bat_start + swing.world.pose(swing.driven_bat).offset.x,
          ball.velocity.x, setup.bat};
}

FramesValues frames_values(const FramesSetup& setup) {
  Swing swing(setup);
  const Vec2 v{setup.ball, 0};
  const Vec2 w{setup.bat, 0};
  FramesValues values{.hits = approaches(v, normal, w)};
  values.energy_before = swing.world.state(swing.ball).kinetic_energy;
  for (const Event& event : swing.world.advance_to(swing_time).events) {
    if (event.kind == EventKind::impact) values.impulse += event.impulse * normal.x;
  }
  const BallState ball = swing.world.state(swing.ball);
  values.ball_after = ball.velocity.x;
  values.bat_after = swing.free_bat ? swing.world.state(*swing.free_bat).velocity.x : setup.bat;
  values.bat_ignored = rebound_unchecked(v, normal, setup.restitution).x;
  values.seen_before = setup.ball - setup.bat;
  values.seen_after = values.ball_after - setup.bat;
  values.driven_after = rebound(v, normal, setup.restitution, w).x;
  values.mean_bat_velocity = (setup.bat + values.bat_after) / 2;
  values.work = values.impulse * values.mean_bat_velocity;
  values.energy_after = ball.kinetic_energy;
  values.lost = swing.world.energy().lost;
  return values;
}

}  // namespace carom::lab
