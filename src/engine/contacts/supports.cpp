#include "engine/contacts/supports.hpp"

#include "physics/plan_flight.hpp"
#include "physics/plan_trajectory.hpp"

namespace carom::engine {
namespace {

using physics::Particle;
using physics::WallTouch;

// What planning a trajectory costs, in units of `AdvanceOptions::max_work`.
constexpr std::uint64_t planning_work = 4;
// A flight is planned for this many times as long as the last.
constexpr double flights_foreseen = 8;

// Whether the face could bear the ball: it neither leaves along the normal nor over the face's end.
bool is_level(const WallTouch& touch, const Particle& ball, Vec2 gravity, bool several) {
  if (touch.pointed) return false;
  const Vec2 relative = ball.velocity - touch.frame.velocity_at(ball.position);
  if (touch.inset <= tolerance::face_end * touch.error.position &&
      dot(relative, touch.outward) > touch.error.speed) {
    return false;
  }
  const double opening = touch.opening(ball, gravity);
  const double pressing = several ? std::min(opening, -norm1(gravity)) : opening;
  return touch.rate(ball.velocity) <= physics::touch_speed(pressing, ball.radius, touch.error);
}

// Setting the ball onto its supports is a last, tiny, inelastic impact.
physics::Exchange exchange_on_settling(const Particle& before,
                                       const physics::ContactState& settled) {
  const physics::ContactMode& mode = settled.mode;
  const Particle& after = settled.ball;
  const double slowed = before.kinetic_energy() - after.kinetic_energy();
  const auto supports = std::span(mode.supports).first(mode.count);
  if (std::ranges::all_of(
          supports, [](const auto& support) { return support.touch->wall_velocity == Vec2{}; })) {
    return {0, std::max(slowed, 0.0)};
  }
  // Between two supports the ball has each one's speed along that one's normal.
  const Vec2 carried = mode.count == 2 ? after.velocity : supports[0].touch->wall_velocity;
  const double work =
      std::max(before.mass * dot(after.velocity - before.velocity, carried), -slowed);
  return {work, work + slowed};
}

// Its impulse comes from the support that is most nearly in line with it, or else from the table.
void book_settling(MomentumLedger& ledger, Vec2 impulse, const physics::ContactMode& mode) {
  if (mode.count == 0) return ledger.book_loss(-impulse);
  const auto alignment = [&](const physics::ContactMode::Support& it) {
    return std::fabs(dot(it.touch->normal, impulse));
  };
  ledger.book_wall(
      std::ranges::max(std::span(mode.supports).first(mode.count), {}, alignment).touch->wall,
      impulse);
}

bool bears(const physics::ContactMode& mode, const WallTouch& touch) {
  return &touch == mode.supports[0].touch || &touch == mode.supports[1].touch;
}

void report_changes(const Context& context, std::uint32_t ball, const Particle& state,
                    std::span<const WallTouch> touches, const physics::ContactMode& mode) {
  const std::span<const CachedTouch> before = context.balls.touches(ball);
  for (const CachedTouch& old : before) {
    const auto still_bears = [&](const WallTouch& touch) {
      return touch.wall == old.wall && bears(mode, touch);
    };
    if (!stands_for_wall(old, before) || std::ranges::any_of(touches, still_bears)) continue;
    const auto now = std::ranges::find(touches, old.wall, &WallTouch::wall);
    context.emit_touch(EventKind::release, ball, state, context.wall_id(old.wall),
                       now != touches.end() && !now->pointed ? now->normal : old.normal);
  }
  for (const WallTouch& touch : touches) {
    const auto bore = [&](const CachedTouch& old) {
      return old.supports && old.wall == touch.wall;
    };
    const bool second = mode.count == 2 && &touch == mode.supports[1].touch &&
                        touch.wall == mode.supports[0].touch->wall;
    if (!bears(mode, touch) || second || std::ranges::any_of(before, bore)) continue;
    context.emit_touch(EventKind::contact, ball, state, context.wall_id(touch.wall), touch.normal);
  }
}

void remember(const Context& context, std::uint32_t ball, std::span<const WallTouch> touches,
              const physics::ContactMode& mode) {
  if (touches.empty()) return context.balls.forget_touches(ball);
  context.balls.edit_touches(ball, [&](std::vector<CachedTouch>& all) {
    all.clear();
    for (const WallTouch& touch : touches) {
      all.push_back({touch.wall, touch.part, touch.side, bears(mode, touch), touch.normal,
                     context.now, touch.gap < -tolerance::deep * touch.error.position});
    }
  });
}

void finish(const BallStore& balls, std::uint32_t ball, const Particle& state,
            physics::Trajectory& path) {
  path.horizon = std::min(path.horizon, balls.growing_time(ball, state));
  path.measure();
}

}  // namespace

void glide(const Context& context, std::uint32_t ball, const Particle& state,
           const physics::ForceField& field, double flown) {
  context.balls.launch(ball, state, context.now);
  if (field.ballistic(context.gravity()) && state.growth == 0) return;
  physics::Trajectory& path = context.balls.constrain(ball, field.gravity - context.gravity());
  plan_flight(state, field, flown > 0 ? flights_foreseen * flown : never, path);
  finish(context.balls, ball, state, path);
}

bool Supports::settle(const Context& context, std::uint32_t ball, Particle& state,
                      std::span<const WallTouch> touches, bool jolted, double flown) {
  BallStore& balls = context.balls;
  const physics::ForceField field = context.field_on(ball);
  level_.clear();
  for (const WallTouch& touch : touches) {
    if (is_level(touch, state, field.pull_at(state.velocity, state.spin), touches.size() > 1))
      level_.push_back(&touch);
  }
  const bool ballistic = field.ballistic(context.gravity()) && balls.growth(ball) == 0;
  if (!ballistic && touches.empty() && !balls.supported(ball) && flies_plainly(state, field)) {
    balls.forget_touches(ball);
    glide(context, ball, state, field, flown);
    return true;
  }
  std::optional<physics::ContactState> settled = physics::ContactState{.ball = state};
  if (state.growth != 0 && !level_.empty()) {
    settled.reset();  // the modes of contact are for a fixed radius
  } else if (!ballistic || !level_.empty()) {
    settled = find_contact_state(state, field, level_, context.now);
  }
  if (!settled) {
    balls.launch(ball, state, context.now);
    return false;
  }

  const physics::ContactMode& mode = settled->mode;
  const Vec2 shift = settled->ball.position - state.position;
  context.journal.book(exchange_on_settling(state, *settled));
  if (settled->ball.velocity != state.velocity) {
    book_settling(context.journal.momentum(),
                  (settled->ball.velocity - state.velocity) * state.mass, mode);
  }
  if (norm1(shift) > tolerance::deep * state.position_error) {
    // It rises out of the overlap that a cluster left it, and gets back what it lost in sinking.
    context.journal.book_loss(state.mass * dot(context.gravity(), shift));
  }
  state = settled->ball;
  balls.launch(ball, state, context.now);
  // Passing smoothly from one piece or wall to the next is one lasting contact.
  const std::span<const CachedTouch> before = balls.touches(ball);
  const auto walls_before = static_cast<std::size_t>(std::ranges::count_if(
      before, [&](const CachedTouch& it) { return stands_for_wall(it, before); }));
  const bool one_wall =
      mode.count == 2 && mode.supports[0].touch->wall == mode.supports[1].touch->wall;
  if (walls_before != (one_wall ? 1 : mode.count) || jolted)
    report_changes(context, ball, state, touches, mode);
  remember(context, ball, touches, mode);
  if (ballistic && mode.count == 0) return true;
  if (mode.count == 0 && flies_plainly(state, field)) {
    glide(context, ball, state, field, flown);
    return true;
  }
  physics::Trajectory& path = balls.constrain(ball, field.gravity - context.gravity());
  plan_trajectory(*settled, field, context.now, path);
  finish(balls, ball, state, path);
  context.journal.count_work(planning_work);
  return true;
}

}  // namespace carom::engine
