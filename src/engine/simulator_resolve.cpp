// Any event: gather all that touches, let it collide, and give each ball its next course.

#include "engine/simulator.hpp"

namespace carom::engine {
namespace {

using geometry::magnitude;
using geometry::square;
using physics::Meeting;
using physics::Mover;
using physics::no_ball;
using physics::WallTouch;

// Two walls that touch a ball at one point act once: the one that presses harder, or the first.
bool outdone(const WallTouch& touch, std::span<const WallTouch> all) {
  return std::any_of(all.begin(), all.end(), [&](const WallTouch& other) {
    if (&other == &touch || other.pointed || dot(touch.normal, other.normal) <= 0) return false;
    const double bend = std::fabs(touch.curvature) + std::fabs(other.curvature);
    const double angle = 4 * std::sqrt(touch.doubt.position * bend) + 4 * geometry::rounding +
                         touch.piece->wobble + other.piece->wobble;
    if (std::fabs(cross(touch.normal, other.normal)) > angle) return false;
    const double lead = dot(other.wall_velocity - touch.wall_velocity, touch.normal);
    const double doubt = touch.doubt.speed + other.doubt.speed;
    return lead > doubt || (lead >= -doubt && &other < &touch);
  });
}

}  // namespace

void Simulator::join(std::uint32_t ball, double wait) {
  const Flight& flight = balls_.flights[ball];
  Body& body = balls_.bodies[ball];
  if (clustered(ball)) {
    enlist(ball, 2);
    group_.joins_cluster = true;
  }
  const Vec2 acceleration = flight.curved ? balls_.course(ball).acceleration() : settings_.gravity;
  const bool parabolic = !flight.stepped && (!flight.curved || balls_.course(ball).parabolic());
  const double travel = (magnitude(flight.velocity) + magnitude(acceleration) * wait) * wait;
  const Mover state = bring_forward(ball, flight.stepped ? now_ - flight.since : wait);
  const bool stalled = travel <= 1e3 * state.slop && (travel > 0 || wait <= 1e-9 * now_);
  const std::uint32_t stalls = body.stalls;
  body.stalls = body.fresh || (!stalled && travel > 1e-2 * state.radius) ? 0
                : stalled                                                ? stalls + 1
                                                                         : std::max(stalls, 1U) - 1;
  balls_.members[ball] = static_cast<std::uint32_t>(group_.members.size());
  body.disturbed = false;
  group_.members.push_back({.ball = ball,
                            .acceleration = acceleration,
                            .wait = wait,
                            .stalls = stalls,
                            .parabolic = parabolic});
  group_.movers.push_back(state);
  ++work_;
}

void Simulator::gather(std::size_t member) {
  const std::uint32_t ball = group_.members[member].ball;
  const Mover state = group_.movers[member];
  group_.members[member].first_touch = group_.touches.size();
  walls_.touches(state, balls_.traits(ball), balls_.held(ball), now_, 0, group_.touches,
                 {group_.members[member].acceleration,
                  group_.members[member].parabolic ? group_.members[member].wait : 0});
  group_.members[member].end_touch = group_.touches.size();

  grid_.collect(balls_, ball, near_[0]);
  std::vector<std::pair<std::uint32_t, Vec2>> touching;
  near_[0].for_each([&](std::uint32_t index, Vec2 shift) {
    const std::uint32_t known = balls_.members[index];
    if (known <= member || state.radius + balls_.flights[index].radius == 0 ||
        !balls_.meet(ball, index))
      return;
    const Mover other = known != none
                            ? group_.movers[known]
                            : balls_.smooth_mover(index, now_ - balls_.flights[index].since, now_,
                                                  settings_.gravity);
    const double reach = state.radius + other.radius + state.slop + other.slop;
    if (length_squared(state.position - other.position - shift) <= reach * reach) {
      touching.emplace_back(index, shift);
    }
  });
  // The order of a cell's list is an accident of history, and must not show in the result.
  std::stable_sort(touching.begin(), touching.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [index, shift] : touching) {
    if (balls_.members[index] == none) join(index, now_ - balls_.flights[index].since);
    const std::uint32_t other = balls_.members[index];
    const PairTouch touch = pair_touch(state, group_.movers[other], shift);
    const double reach = state.radius + group_.movers[other].radius;
    const double along = cross(touch.normal, state.velocity - group_.movers[other].velocity);
    const double pressing =
        magnitude(group_.members[member].acceleration - group_.members[other].acceleration);
    group_.meetings.push_back(
        {.a = static_cast<std::uint32_t>(member),
         .b = other,
         .normal = touch.normal,
         .surface =
             physics::between_balls(balls_.traits(ball).surface, balls_.traits(index).surface),
         .touch_speed = std::max(physics::touch_speed(-pressing, reach, touch.doubt),
                                 physics::touch_speed(square(along) / reach, reach, touch.doubt)),
         .noise = touch.doubt.speed});
  }
  group_.touch_of_meeting.resize(group_.meetings.size());
}

// A point that meets a vertex exactly has no normal but its own direction.
void Simulator::reverse_at_vertex(std::size_t member) {
  const std::uint32_t ball = group_.members[member].ball;
  Mover& state = group_.movers[member];
  for (const WallTouch& touch : group_.touches_of(member)) {
    if (!touch.pointed) continue;
    const double pressing = magnitude(field_on(ball).gravity) + magnitude(touch.frame.acceleration);
    const std::span<const WallTouch> all = group_.touches_of(member);
    const auto left_behind = [&](const WallTouch& face) {
      return face.pointed || face.rate(state.velocity) > face.doubt.speed;
    };
    const Held* known = find_held(balls_.held(ball), touch.wall, touch.part);
    if (balls_.supported(ball) ||
        (known != nullptr &&
         known->lasts(now_, -touch.rate(state.velocity), touch.doubt.position)) ||
        -touch.rate(state.velocity) <= physics::touch_speed(-pressing, 0, touch.doubt) ||
        (touch.piece->first == Vec2{} && std::all_of(all.begin(), all.end(), left_behind))) {
      return;
    }
    const Vec2 before = state.velocity;
    physics::Exchange exchange;
    const double impulse = physics::hit_wall(state, touch.normal, touch.wall_velocity,
                                             {touch.surface.restitution}, touch.kick, exchange);
    ledger_.book(exchange);
    ++impacts_;
    group_.members[member].struck = true;
    group_.members[member].noise = touch.doubt.speed;
    describe_impact(emit(EventKind::impact, ball, state, wall_id(touch.wall)), state, touch.normal,
                    impulse, {before, touch.wall_velocity, touch.wall_velocity});
    return;
  }
}

void Simulator::list_meetings() {
  const bool several = group_.touches.size() + group_.meetings.size() > 1;
  for (std::size_t member = 0; member < group_.members.size(); ++member) {
    const Mover& state = group_.movers[member];
    const std::span<WallTouch> touches = group_.touches_of(member);
    if (touches.empty()) continue;
    const Vec2 gravity = field_on(group_.members[member].ball).gravity;
    for (WallTouch& touch : touches) {
      const double angle = 2 * geometry::rounding + touch.piece->wobble +
                           touch.doubt.position * std::fabs(touch.curvature);
      touch.doubt.acceleration += angle * magnitude(gravity);
      if (touch.pointed || outdone(touch, touches)) continue;
      double slowest =
          physics::touch_speed(touch.opening(state, gravity), state.radius, touch.doubt);
      if (several) {  // other supports may turn any part of the force this way
        slowest =
            std::max(slowest, physics::touch_speed(-magnitude(group_.members[member].acceleration),
                                                   state.radius, touch.doubt));
      }
      group_.meetings.push_back({static_cast<std::uint32_t>(member), no_ball, touch.normal,
                                 touch.wall_velocity, touch.surface, touch.kick, slowest,
                                 touch.doubt.speed});
      group_.touch_of_meeting.push_back(static_cast<std::size_t>(&touch - group_.touches.data()));
    }
  }
  // What passes from one ball to the next carries the errors of the fastest.
  double noise = 0;
  for (const Meeting& meeting : group_.meetings) noise = std::max(noise, meeting.noise);
  for (Meeting& meeting : group_.meetings) {
    meeting.touch_speed += 4 * noise;
    meeting.noise = std::max(0.5 * meeting.noise, 1e-3 * noise);
  }
  double lightest = geometry::never;
  for (const Mover& ball : group_.movers) lightest = std::min(lightest, ball.mass);
  for (std::size_t member = 0; member < group_.members.size(); ++member) {
    double& own = group_.members[member].noise;
    own = std::max(own, 2 * noise * lightest / group_.movers[member].mass);
  }
}

bool Simulator::collide() {
  if (group_.meetings.empty()) return true;
  physics::Exchange exchange;
  if (group_.solver.solve(group_.movers, group_.meetings, exchange)) {
    ledger_.book(exchange);
    return true;
  }
  std::vector<std::uint32_t> balls;
  std::vector<std::uint32_t> walls;
  for (const std::size_t index : group_.solver.jammed()) {
    const Meeting& meeting = group_.meetings[index];
    balls.push_back(group_.members[meeting.a].ball);
    if (meeting.b == no_ball) walls.push_back(group_.touches[group_.touch_of_meeting[index]].wall);
  }
  for (const Group::Member& member : group_.members) disturb(member.ball);
  crush(balls, walls);
  return false;
}

void Simulator::report_impacts() {
  std::vector<std::size_t> struck;
  for (std::size_t index = 0; index < group_.meetings.size(); ++index) {
    if (group_.meetings[index].impulse > 0) struck.push_back(index);
  }
  std::stable_sort(struck.begin(), struck.end(), [&](std::size_t a, std::size_t b) {
    return group_.meetings[a].round < group_.meetings[b].round;
  });
  for (const std::size_t index : struck) {
    const Meeting& meeting = group_.meetings[index];
    group_.members[meeting.a].struck = true;
    if (meeting.b != no_ball) group_.members[meeting.b].struck = true;
    report_impact(meeting, group_.members[meeting.a].ball, group_.movers[meeting.a],
                  meeting.b != no_ball
                      ? BodyId(ball_id(group_.members[meeting.b].ball))
                      : wall_id(group_.touches[group_.touch_of_meeting[index]].wall));
  }
}

void Simulator::report_impact(const Meeting& meeting, std::uint32_t ball, Mover state,
                              BodyId other) {
  ++impacts_;
  if (!recording_) return;
  state.velocity = meeting.velocity;
  state.spin = meeting.spin;
  describe_impact(emit(EventKind::impact, ball, state, other), state, meeting.normal,
                  meeting.impulse,
                  {meeting.velocity_before, meeting.other_velocity_before, meeting.other_velocity});
}

void Simulator::count_stalls() {
  for (std::size_t index = 0; index < group_.meetings.size(); ++index) {
    const Meeting& meeting = group_.meetings[index];
    if (meeting.impulse == 0) continue;
    for (const std::uint32_t place : {meeting.a, meeting.b}) {
      if (place == no_ball) continue;
      const Group::Member& member = group_.members[place];
      Mover before = group_.movers[place];
      before.velocity = meeting.velocity_before;
      const std::uint32_t stalls =
          meeting.b == no_ball
              ? stalls_after_wall(member.stalls, group_.touches[group_.touch_of_meeting[index]],
                                  before, member.acceleration, member.wait)
              : stalls_after(
                    member.stalls,
                    dot(meeting.other_velocity_before - meeting.velocity_before, meeting.normal),
                    member.wait, group_.movers[meeting.a].radius + group_.movers[meeting.b].radius,
                    meeting.surface.restitution < 1);
      Body& body = balls_.bodies[member.ball];
      body.stalls = std::max<std::uint32_t>(body.stalls, stalls);
    }
  }
}

// Whether two balls of the group lean on each other.
bool Simulator::leans() const {
  const auto free_to_go = [&](std::uint32_t ball) {
    return balls_.flights[ball].present && !balls_.bodies[ball].disturbed;
  };
  return std::any_of(group_.meetings.begin(), group_.meetings.end(), [&](const Meeting& meeting) {
    if (meeting.b == no_ball) return false;
    const std::uint32_t a = group_.members[meeting.a].ball;
    const std::uint32_t b = group_.members[meeting.b].ball;
    if (!free_to_go(a) || !free_to_go(b)) return false;
    const geometry::Parabola first = sweep_of(a).parabola;
    const geometry::Parabola second = sweep_of(b).parabola;
    const double reach = balls_.flights[a].radius + balls_.flights[b].radius;
    const Vec2 relative = first.velocity - second.velocity;
    const double opening = dot(first.acceleration - second.acceleration, meeting.normal) +
                           square(cross(meeting.normal, relative)) / reach;
    const double scale = magnitude(first.acceleration) + magnitude(second.acceleration) +
                         magnitude(settings_.gravity);
    const geometry::Doubt doubt{balls_.flights[a].slop + balls_.flights[b].slop, meeting.noise};
    return opening < -1e-12 * scale &&
           dot(relative, meeting.normal) <= physics::touch_speed(opening, reach, doubt);
  });
}

void Simulator::enlist_group(double stay) {
  for (const Group::Member& member : group_.members) {
    if (balls_.flights[member.ball].present) enlist(member.ball, stay);
  }
}

void Simulator::resolve(std::uint32_t ball, double wait, std::uint32_t partner) {
  group_.members.clear();
  group_.movers.clear();
  group_.touches.clear();
  group_.meetings.clear();
  group_.touch_of_meeting.clear();
  group_.joins_cluster = false;
  join(ball, wait);
  if (partner != none) join(partner, now_ - balls_.flights[partner].since);
  for (std::size_t member = 0; member < group_.members.size() && !group_.joins_cluster; ++member)
    gather(member);
  for (const Group::Member& member : group_.members) balls_.members[member.ball] = none;
  if (group_.joins_cluster) return enlist_group(2);

  for (std::size_t member = 0; member < group_.members.size(); ++member) {
    reverse_at_vertex(member);
    balls_.launch(group_.members[member].ball, group_.movers[member], now_);
  }
  list_meetings();
  if (!collide()) return;
  report_impacts();
  count_stalls();
  for (std::size_t member = 0; member < group_.members.size(); ++member) settle(member);

  bool stalled = false;
  for (const Group::Member& member : group_.members) {
    const Body& body = balls_.bodies[member.ball];
    stalled = stalled || body.stalls > most_stalls;
    if (body.stalls > most_stalls && body.disturbed && member.wait == 0 &&
        group_.members.size() == 1) {
      return crush({member.ball}, {}, " inside the wrap box");
    }
  }
  // A lone ball needs to be stepped for long enough to fall asleep.
  if (stalled || leans()) return enlist_group(group_.members.size() == 1 ? 200 : 8);
  for (const Group::Member& member : group_.members) {
    if (balls_.flights[member.ball].present && !balls_.bodies[member.ball].disturbed)
      schedule(member.ball);
  }
  for (std::size_t index = 0; index < group_.meetings.size() && !failure_; ++index) {
    const Meeting& meeting = group_.meetings[index];
    const std::uint32_t struck = group_.members[meeting.a].ball;
    if (meeting.impulse > 0 && meeting.wall_velocity != Vec2{} && balls_.flights[struck].present) {
      return check_crush(struck, group_.touches[group_.touch_of_meeting[index]]);
    }
  }
}

}  // namespace carom::engine
