#include "engine/contacts/contact_resolver.hpp"

#include "engine/boundaries.hpp"
#include "engine/contacts/stalls.hpp"
#include "engine/heat/thermal_walls.hpp"
#include "engine/narrow_phase/sweep.hpp"

namespace carom::engine {
namespace {

using physics::Contact;
using physics::no_ball;
using physics::Particle;
using physics::WallTouch;

// Neither absorbed nor wrapped by this event.
bool goes_on(const BallStore& balls, std::uint32_t ball) {
  return balls.flight(ball).present() && !balls.body(ball).disturbed;
}

}  // namespace

Resolution ContactResolver::resolve(const Context& context, Scheduler& scheduler,
                                    std::uint32_t ball, double wait, std::uint32_t partner) {
  if (!group_.gather(context, ball, wait, partner)) {
    return {.to_step = group_.members, .stay = tolerance::stay_near};
  }
  for (std::size_t member = 0; member < group_.members.size(); ++member) {
    reverse_at_vertex(context, member);
    context.balls.launch(group_.members[member].ball, group_.particles[member], context.now);
  }
  group_.list_wall_contacts(context);
  if (!collide(context, scheduler)) return {.crush = &crush_};
  report_impacts(context);
  count_stalls(context);
  for (std::size_t member = 0; member < group_.members.size(); ++member) {
    settle(context, scheduler, member);
  }
  return conclude(context, scheduler);
}

bool ContactResolver::resume(const Context& context, std::uint32_t ball) {
  group_.gather_alone(context, ball);
  group_.list_wall_contacts(context);
  return supports_.settle(context, ball, group_.particles[0], group_.touches_of(0), false, 0);
}

// A point that meets a vertex exactly has no normal but its own direction.
void ContactResolver::reverse_at_vertex(const Context& context, std::size_t member) {
  const std::span<const WallTouch> touches = group_.touches_of(member);
  const auto touch = std::ranges::find_if(touches, &WallTouch::pointed);
  if (touch == touches.end()) return;
  Group::Member& own = group_.members[member];
  Particle& state = group_.particles[member];
  const double approach = -touch->rate(state.velocity);
  const double pressing =
      norm1(context.field_on(own.ball).gravity) + norm1(touch->frame.acceleration);
  const CachedTouch* known = find_touch(context.balls.touches(own.ball), touch->wall, touch->part);
  const bool just_hit_it =
      known != nullptr && known->lasts(context.now, approach, touch->error.position);
  const auto left_behind = [&](const WallTouch& face) {
    return face.pointed || face.rate(state.velocity) > face.error.speed;
  };
  const bool leaves = touch->piece->first == Vec2{} && std::ranges::all_of(touches, left_behind);
  if (context.balls.supported(own.ball) || just_hit_it || leaves ||
      approach <= physics::touch_speed(-pressing, 0, touch->error)) {
    return;
  }
  const Vec2 before = state.velocity;
  physics::Exchange exchange;
  const physics::Impulse impulse =
      physics::hit_wall(state, touch->normal, touch->wall_velocity, {touch->surface.restitution},
                        touch->kick, exchange);
  context.journal.book(exchange);
  context.journal.momentum().book_wall(touch->wall, (state.velocity - before) * state.mass);
  own.jolted = true;
  own.rest_speed = touch->error.speed;
  context.emit_impact<Wall>(
      own.ball, state, touch->wall,
      {touch->normal, impulse, before, touch->wall_velocity, touch->wall_velocity});
}

// For each ball that has hit a wall with a temperature, or lies on one. False if there is none.
bool ContactResolver::heat(const Context& context, physics::Exchange& exchange) {
  if (!context.walls().any_heated()) return false;
  bool any = false;
  for (Contact& contact : group_.contacts) {
    if (contact.b != no_ball) continue;
    const WallTouch& touch = group_.touch_of(contact);
    const double* temperature = context.walls().temperature(touch.wall);
    Particle& state = group_.particles[contact.a];
    const bool leaves = contact.impulse == 0 && touch.rate(state.velocity) > contact.touch_speed;
    if (temperature == nullptr || leaves) continue;
    contact.reheat(state,
                   thermal_velocity(context, group_.members[contact.a].ball, state, *temperature,
                                    touch.normal, touch.wall_velocity),
                   exchange);
    any = true;
  }
  return any;
}

// False if moving walls, or a ring that one fills, leave the balls no way to go.
bool ContactResolver::collide(const Context& context, Scheduler& scheduler) {
  if (group_.contacts.empty()) return true;
  for (std::size_t index = 0; index < group_.contacts.size(); ++index) {
    const Contact& contact = group_.contacts[index];
    if (contact.b != no_ball || group_.touch_of(contact).play != 0) continue;
    call_crush(context, scheduler, {&index, 1});
    return false;
  }
  physics::Exchange exchange;
  bool free = solver_.solve(group_.particles, group_.contacts, exchange);
  // A ball that a wall has heated may now run into whatever else it touches.
  if (free && heat(context, exchange) && group_.contacts.size() > 1) {
    free = solver_.solve(group_.particles, group_.contacts, exchange);
  }
  if (!free) {
    call_crush(context, scheduler, solver_.jammed());
    return false;
  }
  context.journal.book(exchange);
  for (const Contact& contact : group_.contacts) {
    if (contact.b != no_ball) continue;
    context.journal.momentum().book_wall(group_.touch_of(contact).wall, contact.transfer);
  }
  return true;
}

// Blames the `jammed` contacts. The group is disturbed, so that the world can go on after an edit.
void ContactResolver::call_crush(const Context& context, Scheduler& scheduler,
                                 std::span<const std::size_t> jammed) {
  std::vector<std::uint32_t> balls;
  std::vector<std::uint32_t> walls;
  for (const std::size_t index : jammed) {
    const Contact& contact = group_.contacts[index];
    balls.push_back(group_.members[contact.a].ball);
    if (contact.b == no_ball) walls.push_back(group_.touch_of(contact).wall);
  }
  for (const Group::Member& member : group_.members) {
    context.balls.disturb(member.ball);
    scheduler.cancel(member.ball);
  }
  crush_ = crush_of(std::move(balls), std::move(walls));
}

// In the order in which the impulses passed through the group.
void ContactResolver::report_impacts(const Context& context) {
  struck_.clear();
  for (const Contact& contact : group_.contacts) {
    if (contact.impulse > 0) struck_.push_back(&contact);
  }
  std::ranges::sort(struck_, {}, [](const Contact* it) { return std::pair(it->round, it); });
  for (const Contact* contact : struck_) {
    const bool pair = contact->b != no_ball;
    group_.members[contact->a].jolted = true;
    if (pair) group_.members[contact->b].jolted = true;
    context.emit_impact(group_.members[contact->a].ball, group_.particles[contact->a],
                        pair ? group_.members[contact->b].ball : group_.touch_of(*contact).wall,
                        *contact);
  }
}

// A ball keeps the highest count that any of its impacts, or its way there, gives it.
void ContactResolver::count_stalls(const Context& context) {
  const auto raise = [&](const Group::Member& member, std::uint32_t stalls) {
    Body& body = context.balls.body(member.ball);
    body.stalls = std::max<std::uint32_t>(body.stalls, stalls);
  };
  for (const Contact* contact : struck_) {
    const Group::Member& first = group_.members[contact->a];
    if (contact->b == no_ball) {
      Particle before = group_.particles[contact->a];
      before.velocity = contact->velocity_before;
      raise(first, stalls_after_wall(first.stalls, group_.touch_of(*contact), before,
                                     first.acceleration, first.wait));
      continue;
    }
    const Group::Member& second = group_.members[contact->b];
    const double approach =
        dot(contact->other_velocity_before - contact->velocity_before, contact->normal) +
        group_.particles[contact->a].growth + group_.particles[contact->b].growth;
    const double reach = group_.particles[contact->a].radius + group_.particles[contact->b].radius;
    const bool inelastic = contact->surface.restitution < 1;
    raise(first, stalls_after_impact(first.stalls, approach, first.wait, reach, inelastic));
    raise(second, stalls_after_impact(second.stalls, approach, second.wait, reach, inelastic));
  }
}

void ContactResolver::settle(const Context& context, Scheduler& scheduler, std::size_t member) {
  const Group::Member& own = group_.members[member];
  Particle& state = group_.particles[member];
  if (norm1(state.velocity) <= own.rest_speed) state.velocity = {};
  update_zones(context, scheduler, own.ball, state);
  context.balls.give_history(own.ball);
  if (!context.balls.flight(own.ball).present()) return;
  if (wrap(context, own.ball, state)) {
    // It may have landed in a wall, and touches other things than it did.
    context.balls.disturb(own.ball);
    scheduler.cancel(own.ball);
  } else if (!supports_.settle(context, own.ball, state, group_.touches_of(member), own.jolted,
                               own.wait)) {
    context.balls.body(own.ball).stalls = stalled_out;
  }
}

// Whether two balls of the group accelerate into each other, with no speed to part them.
bool ContactResolver::leans(const Context& context) const {
  const BallStore& balls = context.balls;
  return std::ranges::any_of(group_.contacts, [&](const Contact& contact) {
    if (contact.b == no_ball) return false;
    const std::uint32_t a = group_.members[contact.a].ball;
    const std::uint32_t b = group_.members[contact.b].ball;
    if (!goes_on(balls, a) || !goes_on(balls, b)) return false;
    const geometry::Parabola first = sweep_of(context, a).parabola;
    const geometry::Parabola second = sweep_of(context, b).parabola;
    const double reach = balls.flight(a).radius + balls.flight(b).radius;
    const Vec2 relative = first.velocity - second.velocity;
    const double opening = dot(first.acceleration - second.acceleration, contact.normal) +
                           geometry::square(cross(contact.normal, relative)) / reach;
    const double accelerations =
        norm1(first.acceleration) + norm1(second.acceleration) + norm1(context.gravity());
    const geometry::ErrorBound error{
        balls.flight(a).position_error + balls.flight(b).position_error, contact.noise};
    return opening < -tolerance::acceleration_rounding * accelerations &&
           dot(relative, contact.normal) - balls.growth(a) - balls.growth(b) <=
               physics::touch_speed(opening, reach, error);
  });
}

Resolution ContactResolver::conclude(const Context& context, Scheduler& scheduler) {
  const BallStore& balls = context.balls;
  const bool alone = group_.members.size() == 1;
  const bool stalled = std::ranges::any_of(group_.members, [&](const Group::Member& member) {
    return balls.body(member.ball).stalls >= stalled_out;
  });
  const Group::Member& first = group_.members.front();
  if (stalled && alone && first.wait == 0 && balls.body(first.ball).disturbed) {
    // A wall pushes it out over an edge of the box, and it wraps back into the wall, again and
    // again.
    crush_ = {.balls = {first.ball}, .in_wrap_box = true};
    return {.crush = &crush_};
  }
  if (stalled || leans(context)) {
    return {.to_step = group_.members,
            .stay = alone ? tolerance::stay_stalled : tolerance::stay_leaning};
  }
  for (const Group::Member& member : group_.members) {
    if (goes_on(balls, member.ball)) scheduler.predict(context, member.ball);
  }
  for (const Contact& contact : group_.contacts) {
    const std::uint32_t ball = group_.members[contact.a].ball;
    if (contact.impulse > 0 && contact.wall_velocity != Vec2{} && balls.flight(ball).present()) {
      return {.driver = &group_.touch_of(contact), .driven = ball};
    }
  }
  for (const Group::Member& member : group_.members) {
    if (!struck_.empty() && goes_on(balls, member.ball) && balls.growth(member.ball) > 0)
      return {.driven = member.ball};
  }
  return {};
}

}  // namespace carom::engine
