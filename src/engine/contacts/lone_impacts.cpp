#include "engine/contacts/lone_impacts.hpp"

#include "engine/contacts/stalls.hpp"
#include "engine/contacts/supports.hpp"
#include "engine/heat/thermal_walls.hpp"
#include "engine/narrow_phase/pairs.hpp"
#include "engine/narrow_phase/wall_touches.hpp"
#include "physics/plan_flight.hpp"

namespace carom::engine {
namespace {

// Lists the neighbours that the ball might hit after its impact. Gives how many balls touch it.
std::size_t cull_after_impact(const Context& context, const physics::Particle& state,
                              std::uint32_t ball, std::uint32_t partner, Neighbours& near) {
  return context.broad_phase.cull(context.balls, context.environment, context.now, state, ball,
                                  partner, none, near);
}

// Under other forces than gravity, but on no support.
bool glides(const BallStore& balls, std::uint32_t ball) {
  return balls.flight(ball).mode == Mode::constrained &&
         balls.trajectory(ball).support_count == 0 && balls.growth(ball) == 0;
}

// As `cull_after_impact`, for a ball that may glide: it lists all neighbours.
std::size_t list_after_impact(const Context& context, const physics::Particle& state,
                              std::uint32_t ball, Neighbours& near) {
  context.broad_phase.grid().collect(context.balls, ball, near);
  context.broad_phase.count_scan(near);
  const Course own{{state.position}, state.radius + tolerance::doubtful * state.position_error};
  std::size_t close = 0;
  near.for_each([&](std::uint32_t index, Vec2 shift) {
    close +=
        static_cast<std::size_t>(context.balls.flight(index).clustered() ||
                                 !own.is_clear_of(Course::of(context, index, context.now), shift));
  });
  return close;
}

}  // namespace

bool LoneImpacts::hit_pair(const Context& context, Scheduler& scheduler, std::uint32_t a,
                           std::uint32_t b) {
  const BallStore& balls = context.balls;
  const auto flies = [&](std::uint32_t ball) { return balls.flight(ball).mode == Mode::flying; };
  if (flies(a) && flies(b)) [[likely]]
    return hit_free_pair<true>(context, scheduler, a, b);
  return (flies(a) || glides(balls, a)) && (flies(b) || glides(balls, b)) &&
         hit_free_pair<false>(context, scheduler, a, b);
}

template <bool ballistic>
bool LoneImpacts::hit_free_pair(const Context& context, Scheduler& scheduler, std::uint32_t a,
                                std::uint32_t b) {
  BallStore& balls = context.balls;

  const auto state_of = [&](std::uint32_t ball) {
    return ballistic ? balls.flying_particle(ball, context.now, context.gravity())
                     : context.smooth_particle(ball);
  };
  physics::Particle first = state_of(a);
  physics::Particle second = state_of(b);
  const PairTouch touch =
      pair_touch(first, second, context.environment.image_shift(first.position - second.position));
  const Vec2 relative = first.velocity - second.velocity;
  const double approach = -dot(relative, touch.normal) - touch.error.speed;
  const double reach = first.radius + second.radius;

  Body& body_a = balls.body(a);
  Body& body_b = balls.body(b);
  physics::Surface surface{physics::smaller_stated(body_a.restitution, body_b.restitution, 1)};
  const double parting = approach * surface.restitution;
  const bool inelastic = surface.restitution < 1;
  const std::uint32_t stalls_a =
      stalls_after_impact(body_a.stalls, approach, context.age(a), reach, inelastic);
  const std::uint32_t stalls_b =
      stalls_after_impact(body_b.stalls, approach, context.age(b), reach, inelastic);
  if (std::max(stalls_a, stalls_b) >= stalled_out) return false;
  // This is `physics::touch_speed`, squared, for the gap's opening at the whole relative speed.
  const bool grazes =
      parting * parting * reach <= 4 * length_squared(relative) * touch.error.position;
  const OutlineIndex& walls = context.broad_phase.walls();
  if (touch.gap > touch.error.position || parting <= 0 || grazes ||
      walls.any_near(context.walls(), first, context.now) ||
      walls.any_near(context.walls(), second, context.now)) {
    return false;
  }
  if (body_a.rough || body_b.rough) {
    surface = physics::between_balls(balls.traits(a).surface, balls.traits(b).surface);
    first.inverse_inertia = balls.inverse_inertia(a);
    second.inverse_inertia = balls.inverse_inertia(b);
  }

  const Vec2 first_before = first.velocity;
  const Vec2 second_before = second.velocity;
  physics::Exchange exchange;
  const physics::Impulse impulse =
      physics::hit_ball(first, second, touch.normal, surface, exchange);
  // A ball that the impact stops, as in Newton's cradle, must not creep on by its rounding.
  const double momentum_error = touch.error.speed * std::min(first.mass, second.mass);
  for (physics::Particle* ball : {&first, &second}) {
    if (norm1(ball->velocity) * ball->mass <= momentum_error) ball->velocity = {};
  }
  if constexpr (ballistic) {
    if (cull_after_impact(context, first, a, b, near_[0]) != 2 ||
        cull_after_impact(context, second, b, a, near_[1]) != 2) {
      return false;
    }
    balls.launch(a, first, context.now);
    balls.launch(b, second, context.now);
  } else {
    const std::array fields{context.field_on(a), context.field_on(b)};
    if (!flies_plainly(first, fields[0]) || !flies_plainly(second, fields[1]) ||
        list_after_impact(context, first, a, near_[0]) != 2 ||
        list_after_impact(context, second, b, near_[1]) != 2) {
      return false;
    }
    for (const std::uint32_t ball : {a, b})
      context.journal.book_trajectory(balls, ball, context.age(ball), context.gravity());
    glide(context, a, first, fields[0], context.age(a));
    glide(context, b, second, fields[1], context.age(b));
  }

  context.journal.book_loss(exchange.lost);
  balls.forget_touches(a);
  balls.forget_touches(b);
  body_a.stalls = stalls_a;
  body_b.stalls = stalls_b;
  context.emit_impact<Ball>(a, first, b,
                            {touch.normal, impulse, first_before, second_before, second.velocity});
  scheduler.predict_among(context, a, near_[0]);
  scheduler.predict_among(context, b, near_[1]);
  return true;
}

const physics::WallTouch* LoneImpacts::hit_wall(const Context& context, Scheduler& scheduler,
                                                std::uint32_t ball, double wait) {
  BallStore& balls = context.balls;
  if (balls.flight(ball).mode != Mode::flying) return nullptr;
  const Vec2 gravity = context.gravity();
  physics::Particle state = balls.smooth_particle(ball, wait, context.now, gravity);
  touches_.clear();
  find_touches(context, ball, state, {}, touches_);
  if (touches_.size() != 1 || touches_.front().pointed) return nullptr;
  const physics::WallTouch& touch = touches_.front();
  const double slowest =
      physics::touch_speed(touch.opening(state, gravity), state.radius, touch.error);
  // Twice, since friction changes the speed along a curve, and with it what counts as a hop.
  if (-touch.rate(state.velocity) * touch.surface.restitution <= 2 * slowest) return nullptr;
  const std::uint32_t stalls =
      stalls_after_wall(balls.body(ball).stalls, touch, state, gravity, wait);
  if (stalls >= stalled_out) return nullptr;

  if (touch.surface.friction > 0) state.inverse_inertia = balls.inverse_inertia(ball);
  const Vec2 before = state.velocity;
  physics::Exchange exchange;
  physics::Impulse impulse = physics::hit_wall(state, touch.normal, touch.wall_velocity,
                                               touch.surface, touch.kick, exchange);
  if (const double* temperature = context.walls().temperature(touch.wall)) [[unlikely]] {
    const physics::Impulse heat = physics::reheat(
        state, touch.normal,
        thermal_velocity(context, ball, state, *temperature, touch.normal, touch.wall_velocity),
        exchange);
    impulse = {impulse.normal + heat.normal, impulse.tangential + heat.tangential};
    if (touch.rate(state.velocity) <= 2 * slowest) return nullptr;
  }
  if (cull_after_impact(context, state, ball, ball, near_[0]) > 1) return nullptr;

  context.journal.book(exchange);
  context.journal.momentum().book_wall(touch.wall, (state.velocity - before) * state.mass);
  balls.launch(ball, state, context.now);
  balls.body(ball).stalls = stalls;
  if (touch.reach <= tolerance::doubtful_squared * touch.error.position) {
    // The ball is too small for its position to tell on which side of the wall it is.
    balls.edit_touches(ball, [&](std::vector<CachedTouch>& all) {
      all.assign(1, {touch.wall, touch.part, touch.side, false, touch.normal, context.now});
    });
  } else {
    balls.forget_touches(ball);
  }
  context.emit_impact<Wall>(
      ball, state, touch.wall,
      {touch.normal, impulse, before, touch.wall_velocity, touch.wall_velocity});
  scheduler.predict_among(context, ball, near_[0]);
  return &touch;
}

}  // namespace carom::engine
