#include "engine/contacts/group.hpp"

#include "engine/contacts/stalls.hpp"
#include "engine/narrow_phase/pairs.hpp"
#include "engine/narrow_phase/wall_touches.hpp"

namespace carom::engine {
namespace {

using physics::Particle;
using physics::WallTouch;

// Two walls that touch a ball at one point act once: the one that presses harder, or the first.
bool outdone(const WallTouch& touch, std::span<const WallTouch> all) {
  return std::ranges::any_of(all, [&](const WallTouch& other) {
    if (&other == &touch || other.pointed || dot(touch.normal, other.normal) <= 0) return false;
    // Two curves stay within the position's error of each other over this angle.
    const double bend = std::fabs(touch.curvature) + std::fabs(other.curvature);
    const double angle = tolerance::coincident * std::sqrt(touch.error.position * bend) +
                         2 * tolerance::normal_rounding + touch.piece->wobble + other.piece->wobble;
    if (std::fabs(cross(touch.normal, other.normal)) > angle) return false;
    const double lead = dot(other.wall_velocity - touch.wall_velocity, touch.normal);
    const double error = touch.error.speed + other.error.speed;
    return lead > error || (lead >= -error && &other < &touch);
  });
}

}  // namespace

void Group::clear(const Context& context) {
  members.clear();
  particles.clear();
  contacts.clear();
  touches_.clear();
  touch_of_contact_.clear();
  member_of_.fit(context.balls.size());
  meets_cluster_ = false;
}

bool Group::gather(const Context& context, std::uint32_t ball, double wait, std::uint32_t partner) {
  clear(context);
  join(context, ball, wait);
  if (partner != none) join(context, partner, context.age(partner));
  for (std::size_t member = 0; member < members.size() && !meets_cluster_; ++member) {
    find_walls(context, member);
    find_balls(context, member);
  }
  for (const Member& member : members) member_of_[member.ball] = none;
  return !meets_cluster_;
}

void Group::gather_alone(const Context& context, std::uint32_t ball) {
  clear(context);
  join(context, ball, context.age(ball));
  member_of_[ball] = none;
  find_walls(context, 0);
}

void Group::join(const Context& context, std::uint32_t ball, double wait) {
  BallStore& balls = context.balls;
  const Flight& flight = balls.flight(ball);
  Body& body = balls.body(ball);
  assert(flight.present() && member_of_[ball] == none);
  meets_cluster_ = meets_cluster_ || flight.clustered() ||
                   (body.was_stepped && members.size() >= tolerance::small_island);
  const bool forced = flight.has_trajectory();
  const Member member{
      .ball = ball,
      .acceleration = forced ? balls.trajectory(ball).acceleration() : context.gravity(),
      .wait = wait,
      .stalls = body.stalls,
      .parabolic = !forced || balls.trajectory(ball).parabolic(),
      .jolted = body.disturbed != 0};
  const double travel = (norm1(flight.velocity) + norm1(member.acceleration) * wait) * wait;
  const Particle state = context.bring_forward(ball, flight.clustered() ? context.age(ball) : wait);
  body.stalls =
      body.placed ? 0 : stalls_after_travel(body.stalls, state, travel, wait, context.now);
  balls.calm(ball);
  member_of_[ball] = static_cast<std::uint32_t>(members.size());
  members.push_back(member);
  particles.push_back(state);
  context.journal.count_work(1);
}

void Group::find_walls(const Context& context, std::size_t member) {
  Member& own = members[member];
  own.first_touch = touches_.size();
  find_touches(context, own.ball, particles[member],
               {.arrival = {own.acceleration, own.parabolic ? own.wait : 0}}, touches_);
  own.end_touch = touches_.size();
}

// Each pair is listed by its earlier member.
void Group::find_balls(const Context& context, std::size_t member) {
  const BallStore& balls = context.balls;
  const std::uint32_t ball = members[member].ball;
  const Particle state = particles[member];
  context.broad_phase.grid().collect(balls, ball, near_);
  touching_.clear();
  near_.for_each([&](std::uint32_t index, Vec2 shift) {
    const std::uint32_t known = member_of_[index];
    if (known <= member || state.radius + balls.flight(index).radius == 0 ||
        !balls.meet(ball, index)) {
      return;
    }
    const Particle other = known != none ? particles[known] : context.smooth_particle(index);
    const double reach = state.radius + other.radius + state.position_error + other.position_error;
    if (length_squared(state.position - other.position - shift) <= reach * reach) {
      touching_.emplace_back(index, shift);
    }
  });
  // The order of a cell's list is an accident of history, and must not show in the result.
  std::ranges::stable_sort(touching_, {}, [](const auto& it) { return it.first; });
  for (const auto& [index, shift] : touching_) {
    if (member_of_[index] == none) join(context, index, context.age(index));
    const std::uint32_t other = member_of_[index];
    const PairTouch touch = pair_touch(state, particles[other], shift);
    const double reach = state.radius + particles[other].radius;
    const double along = cross(touch.normal, state.velocity - particles[other].velocity);
    const double pressing = norm1(members[member].acceleration - members[other].acceleration);
    contacts.push_back(
        {.a = static_cast<std::uint32_t>(member),
         .b = other,
         .normal = touch.normal,
         .surface = physics::between_balls(balls.traits(ball).surface, balls.traits(index).surface),
         .touch_speed =
             std::max(physics::touch_speed(-pressing, reach, touch.error),
                      physics::touch_speed(geometry::square(along) / reach, reach, touch.error)),
         .noise = touch.error.speed});
  }
  touch_of_contact_.resize(contacts.size());
}

void Group::list_wall_contacts(const Context& context) {
  const bool several = touches_.size() + contacts.size() > 1;
  for (std::size_t member = 0; member < members.size(); ++member) {
    const Particle& state = particles[member];
    const std::span<WallTouch> touches = touches_of(member);
    if (touches.empty()) continue;
    const Vec2 gravity = context.field_on(members[member].ball).pull_at(state.velocity, state.spin);
    for (WallTouch& touch : touches) {
      const double angle = tolerance::normal_rounding + touch.piece->wobble +
                           touch.error.position * std::fabs(touch.curvature);
      touch.error.acceleration += angle * norm1(gravity);
      if (touch.pointed || outdone(touch, touches)) continue;
      double slowest =
          physics::touch_speed(touch.opening(state, gravity), state.radius, touch.error);
      if (several) {  // other supports may turn any part of the force this way
        slowest = std::max(slowest, physics::touch_speed(-norm1(members[member].acceleration),
                                                         state.radius, touch.error));
      }
      contacts.push_back({static_cast<std::uint32_t>(member), physics::no_ball, touch.normal,
                          touch.wall_velocity, touch.surface, touch.kick, slowest,
                          touch.error.speed});
      touch_of_contact_.push_back(static_cast<std::size_t>(&touch - touches_.data()));
    }
  }
  share_errors();
}

// An impulse that passes from one ball to the next carries the error of the fastest contact.
void Group::share_errors() {
  double noise = 0;
  for (const physics::Contact& contact : contacts) noise = std::max(noise, contact.noise);
  for (physics::Contact& contact : contacts) {
    contact.touch_speed += tolerance::group_touch_noise * noise;
    contact.noise =
        std::max(tolerance::own_noise * contact.noise, tolerance::least_group_noise * noise);
  }
  double lightest = never;
  for (const Particle& ball : particles) lightest = std::min(lightest, ball.mass);
  for (std::size_t member = 0; member < members.size(); ++member) {
    double& own = members[member].rest_speed;
    own = std::max(own, tolerance::group_rest_noise * noise * lightest / particles[member].mass);
  }
}

}  // namespace carom::engine
