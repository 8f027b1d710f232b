// A ball's next event. Its time follows from the courses alone, not from when it is asked for.

#include "engine/simulator.hpp"

namespace carom::engine {
namespace {

using geometry::Bounds;
using geometry::component;
using geometry::magnitude;
using geometry::never;
using geometry::Polynomial;

struct Exit {
  double wait = never;
  std::uint32_t edge = 0;
};

// The distance inside one edge of a box; edges are numbered -x, +x, -y, +y.
Polynomial inside_edge(const geometry::Track& track, const Bounds& box, std::uint32_t edge) {
  const Polynomial& path = edge < 2 ? track.x : track.y;
  const int axis = static_cast<int>(edge / 2);
  return edge % 2 == 0 ? path - Polynomial{component(box.low, axis)}
                       : Polynomial{component(box.high, axis)} - path;
}

Exit leave_cell(const Sweep& sweep, const Bounds& room, double from) {
  Exit exit;
  const auto consider = [&](double wait, std::uint32_t edge) {
    if (wait < exit.wait) exit = {wait, edge};
  };
  if (sweep.series != nullptr) {
    const geometry::Track track = geometry::shifted(sweep.track(), from);
    for (std::uint32_t edge = 0; edge < 4; ++edge) {
      const Polynomial inside = inside_edge(track, room, edge);
      if (inside[0] < never) consider(geometry::first_fall(inside, sweep.horizon - from), edge);
    }
    return {from + exit.wait, exit.edge};
  }
  const Vec2 here = sweep.parabola.at(from);
  const Vec2 velocity = sweep.parabola.velocity_at(from);
  std::array<Exit, 2> exits{};
  for (const std::uint32_t axis : {0U, 1U}) {
    const int at = static_cast<int>(axis);
    const std::array<double, 2> inside{component(here - room.low, at),
                                       component(room.high - here, at)};
    const double rate = component(velocity, at);
    const double pull = component(sweep.parabola.acceleration, at);
    if (pull == 0) {
      const std::uint32_t side = rate > 0 ? 1 : 0;
      exits[axis] = {rate != 0 ? std::max(inside[side], 0.0) / std::fabs(rate) : never,
                     2 * axis + side};
      continue;
    }
    const double low = inside[0] < never ? geometry::closing_time(inside[0], rate, pull) : never;
    const double high = inside[1] < never ? geometry::closing_time(inside[1], -rate, -pull) : never;
    exits[axis] = {std::min(low, high), 2 * axis + (high < low ? 1 : 0)};
  }
  exit = exits[exits[1].wait < exits[0].wait ? 1 : 0];
  return {from + exit.wait, exit.edge};
}

double leave_wrap_box(const Sweep& sweep, const Bounds& box) {
  const geometry::Parabola& path = sweep.parabola;
  const geometry::Doubt doubt{sweep.slop, 2 * geometry::rounding * magnitude(path.velocity),
                              2 * geometry::rounding * magnitude(path.acceleration)};
  double wait = never;
  for (std::uint32_t edge = 0; edge < 4; ++edge) {
    const int axis = static_cast<int>(edge / 2);
    const double sign = edge % 2 == 0 ? 1 : -1;
    const double inside =
        sign * component(path.position - (edge % 2 == 0 ? box.low : box.high), axis);
    const double rate = sign * component(path.velocity, axis);
    const bool level = inside <= doubt.position && std::fabs(rate) <= doubt.speed;
    wait = std::min(
        wait,
        sweep.series != nullptr || level
            ? geometry::first_closing(inside_edge(sweep.track(), box, edge), sweep.horizon, doubt)
            : geometry::closing_time(inside, rate, sign * component(path.acceleration, axis)));
  }
  return wait;
}

}  // namespace

Sweep Simulator::sweep_of(std::uint32_t ball) const {
  const Flight& flight = balls_.flights[ball];
  Sweep sweep{.parabola = {flight.position, flight.velocity, settings_.gravity},
              .since = flight.since,
              .radius = flight.radius,
              .slop = flight.slop,
              .held = balls_.held(ball)};
  if (flight.curved) {
    const physics::Course& course = balls_.course(ball);
    sweep.parabola.acceleration = course.acceleration();
    sweep.horizon = course.horizon;
    if (!course.parabolic()) sweep.series = &course;
  }
  return sweep;
}

// For any two courses.
double Simulator::time_of_pair(std::uint32_t ball, std::uint32_t other, Vec2 shift) const {
  const Sweep a = sweep_of(ball);
  const Sweep b = sweep_of(other);
  const double reach = a.radius + b.radius;
  const double start = std::max(a.since, b.since);
  const double span = std::min(a.horizon - (start - a.since), b.horizon - (start - b.since));
  if (ball == other || reach == 0 || span < 0) return never;
  const auto probe = [&](Vec2 velocity, Vec2 other_velocity) {
    using geometry::rounding;
    return geometry::Probe{
        .reach = reach,
        .doubt = {a.slop + b.slop, 2 * rounding * (magnitude(velocity) + magnitude(other_velocity)),
                  1e-12 * (magnitude(a.parabola.acceleration) + magnitude(b.parabola.acceleration) +
                           magnitude(settings_.gravity))}};
  };
  constexpr geometry::Piece center{.kind = geometry::PieceKind::vertex, .front_only = true};
  double wait = never;
  if (a.series == nullptr && b.series == nullptr) {
    const Vec2 velocity = a.parabola.velocity_at(start - a.since);
    const Vec2 other_velocity = b.parabola.velocity_at(start - b.since);
    const geometry::Parabola apart{
        a.parabola.at(start - a.since) - b.parabola.at(start - b.since) - shift,
        velocity - other_velocity, a.parabola.acceleration - b.parabola.acceleration};
    wait = geometry::first_touch(center, apart, probe(velocity, other_velocity), span);
  } else {
    const geometry::Track first = geometry::shifted(a.track(), start - a.since);
    const geometry::Track second = geometry::shifted(b.track(), start - b.since);
    const geometry::Track apart = geometry::moved(first - second, -shift);
    if (!geometry::bounds_of(apart, span).meets(Bounds::around({}, 1.001 * reach))) return never;
    wait = geometry::first_touch(center, apart, span, probe(term_of(first, 1), term_of(second, 1)));
  }
  return wait <= span ? start + wait : never;
}

// Gravity cancels between two flying balls, which leaves a quadratic.
std::pair<double, std::uint32_t> Simulator::first_pair(std::uint32_t ball,
                                                       const Neighbours& near) const {
  const Flight& own = balls_.flights[ball];
  const Vec2 gravity = settings_.gravity;
  double first = never;
  std::uint32_t partner = none;
  near.for_each([&](std::uint32_t index, Vec2 shift) {
    const Flight& other = balls_.flights[index];
    const double start = std::max(own.since, other.since);
    const double own_wait = start - own.since;
    const double other_wait = start - other.since;
    const double reach = own.radius + other.radius;
    const geometry::Chord<double> chord = geometry::chord_of(
        geometry::flown(own.position, own.velocity, gravity, own_wait) -
            geometry::flown(other.position, other.velocity, gravity, other_wait) - shift,
        (own.velocity + gravity * own_wait) - (other.velocity + gravity * other_wait), reach);
    const double doubt = 8 * geometry::deep * reach * (own.slop + other.slop);
    const bool meets = std::min(-chord.outward, chord.discriminant) > 0;
    const bool plain = std::min(chord.excess, chord.discriminant / chord.speed_squared) > doubt;
    double time = never;
    if (own.curved || other.curved || (meets && !plain)) [[unlikely]] {
      if (!balls_.bodies[index].disturbed) time = time_of_pair(ball, index, shift);
    } else if (meets) {
      time = start + geometry::entry_time(chord);
    }
    if (time < first || (time == first && index < partner && time < never)) {
      first = time;
      partner = index;
    }
  });
  return {first, partner};
}

void Simulator::schedule(std::uint32_t ball) {
  grid_.collect(balls_, ball, near_[0]);
  schedule(ball, near_[0]);
}

void Simulator::schedule(std::uint32_t ball, const Neighbours& near) {
  Body& body = balls_.bodies[ball];
  const Sweep sweep = sweep_of(ball);
  const double from = std::min(now_ - sweep.since, sweep.horizon);
  Due due = Due::renew;
  Prediction next{sweep.horizon};
  const auto consider = [&](Due kind, double wait, std::uint32_t other = none) {
    if (wait > next.wait || wait == never) return;
    due = kind;
    next = {wait, other};
  };

  // Of events at one time, the one considered last is taken.
  double pair_time = never;
  if (body.in_grid) {
    ++load_.scans;
    load_.neighbours += near.size();
    const Exit exit = leave_cell(sweep, grid_.room(body), from);
    if (exit.wait < next.wait) consider(Due::cell, exit.wait, exit.edge);
    const auto [time, partner] = first_pair(ball, near);
    consider(Due::pair, time - sweep.since, partner);
    pair_time = time;
  }
  if (wrap_) consider(Due::renew, leave_wrap_box(sweep, *wrap_));
  const Walls::Hit hit = walls_.first_hit(sweep, from, next.wait);
  if (hit.certain || hit.wait < next.wait) consider(hit.certain ? Due::wall : Due::look, hit.wait);
  if (!zones_.empty()) {
    const Zones::Crossing crossing =
        zones_.first_crossing(sweep, balls_.zones(ball), from, next.wait);
    consider(Due::zone, crossing.wait, crossing.zone);
    const Zones::Crossing capture = zones_.first_capture(sweep, balls_.zones(ball));
    consider(Due::slow, capture.wait, capture.zone);
  }

  if (due == Due::pair) next.other_version = balls_.flights[next.other].version;
  body.due = due;
  body.prediction = next;
  queue_.set(ball, std::max(due == Due::pair ? pair_time : sweep.since + next.wait, now_));
}

}  // namespace carom::engine
