#include "engine/scheduler.hpp"

#include "engine/invariant.hpp"
#include "engine/narrow_phase/box_exit.hpp"
#include "engine/narrow_phase/pairs.hpp"
#include "engine/narrow_phase/wall_search.hpp"
#include "engine/narrow_phase/zone_search.hpp"

namespace carom::engine {
namespace {

// The records of fewer balls stay in the cache.
constexpr std::size_t fewest_to_prefetch = 2000;

// Without a branch, which would have to wait for the root that gives the time.
inline void keep_earlier(Encounter& first, const Encounter& it) {
  bool earlier = it.time < first.time;
  if (it.time == first.time) [[unlikely]]
    earlier = it.other < first.other && it.time < never;
  const std::uint32_t mask = 0 - static_cast<std::uint32_t>(earlier);
  first.time = std::min(first.time, it.time);
  first.other ^= (first.other ^ it.other) & mask;
  first.other_version ^= (first.other_version ^ it.other_version) & mask;
}

}  // namespace

bool Scheduler::confirm(const Context& context, std::uint32_t ball) {
  assert(queue_.time_of(ball) == context.now);
  prefetch_coming(context);
  const Body& body = context.balls.body(ball);
  const auto encounter_holds = [&] {
    return body.encounter.other == none ||
           context.balls.flight(body.encounter.other).version == body.encounter.other_version;
  };
  if (body.due == Due::cell) {
    context.broad_phase.cross(context.balls, ball, body.subject);
    predict_after(context, ball, encounter_holds() ? body.subject : none);
    return false;
  }
  if (body.due == Due::look || (body.due == Due::pair && !encounter_holds())) {
    predict(context, ball);
    return false;
  }
  return true;
}

// The next events' balls are known, so their records can be on the way while this one is worked on.
void Scheduler::prefetch_coming(const Context& context) const {
#ifdef __wasm__
  return;  // it has no instruction for that
#endif
  const BallStore& balls = context.balls;
  const BallGrid& grid = context.broad_phase.grid();
  if (balls.size() < fewest_to_prefetch) return;
  const auto fetch = [&](std::uint32_t ball) {
    prefetch(&balls.flight(ball));
    prefetch(&balls.body(ball));
    queue_.prefetch(ball);
  };
  const auto partner_of = [&](std::uint32_t ball) {
    const std::uint32_t other = balls.body(ball).encounter.other;
    return other != none ? other : ball;
  };
  // Each stage reads what the one before it fetched.
  const std::array<std::uint32_t, 4> coming{queue_.upcoming(1), queue_.upcoming(2),
                                            queue_.upcoming(4), queue_.upcoming(6)};
  if (coming[3] != none) fetch(coming[3]);
  if (grid.size() == 0) return;
  if (coming[2] != none) {
    fetch(partner_of(coming[2]));
    grid.prefetch_cells(balls.body(coming[2]));
  }
  if (coming[1] != none) grid.prefetch_cells(balls.body(partner_of(coming[1])));
  if (coming[0] == none) return;
  // To save a branch, an empty cell's `none` wraps round to the line before the first record.
  const auto before = reinterpret_cast<std::uintptr_t>(balls.flights()) - sizeof(Flight);
  const auto fetch_flight = [before](std::uint32_t ball) {
    prefetch(reinterpret_cast<const void*>(before + sizeof(Flight) * std::uint32_t{ball + 1}));
  };
  const Body& body = balls.body(coming[0]);
  if (body.due == Due::cell) {
    std::array<std::int32_t, 2> entered = body.cell;
    entered[body.subject / 2] += 2 * static_cast<std::int32_t>(body.subject % 2) - 1;
    grid.for_heads_beyond(entered, body.subject, fetch_flight);
  } else {
    grid.for_heads(body.cell, fetch_flight);
    grid.for_heads(balls.body(partner_of(coming[0])).cell, fetch_flight);
  }
}

void Scheduler::watch(std::uint32_t island, std::uint32_t ball) {
  if (watchers_.size() <= island) watchers_.resize(island + 1);
  std::vector<std::uint32_t>& all = watchers_[island];
  if (all.empty() || all.back() != ball) all.push_back(ball);
}

void Scheduler::take_watchers(std::uint32_t island, std::vector<std::uint32_t>& taken) {
  taken.clear();
  if (island < watchers_.size()) taken.swap(watchers_[island]);
}

void Scheduler::pass_watchers(std::uint32_t from, std::uint32_t to) {
  if (from >= watchers_.size()) return;
  for (const std::uint32_t ball : std::exchange(watchers_[from], {})) watch(to, ball);
}

// For two balls of which one does not fly, or whose touch is doubtful.
double Scheduler::time_in_any_mode(const Context& context, std::uint32_t ball, std::uint32_t index,
                                   Vec2 shift) {
  const BallStore& balls = context.balls;
  const Flight& own = balls.flight(ball);
  const Flight& other = balls.flight(index);
  if (own.clustered() && other.clustered() && balls.island(ball) == balls.island(index))
    return never;
  if (own.stepping()) watch(balls.island(ball), index);
  if (other.stepping()) watch(balls.island(index), ball);
  if (own.mode == Mode::enlisted || other.mode == Mode::enlisted) return never;
  // A disturbed ball is about to get a new motion, and then looks for itself.
  return balls.body(index).disturbed ? never : time_of_pair(context, ball, index, shift, never);
}

template <bool falls>
inline Encounter Scheduler::first_encounter(const Context& context, std::uint32_t ball,
                                            const Neighbours& near, Encounter first) {
  const BallStore& balls = context.balls;
  const Flight& own = balls.flight(ball);
  near.for_each([&](std::uint32_t index, Vec2 shift) {
    if (!balls.meet(ball, index)) return;
    const Flight& other = balls.flight(index);
    std::optional<double> time;
    if (own.mode == Mode::flying && other.mode == Mode::flying) [[likely]]
      time = time_of_flying_pair<falls>(own, other, shift, context.gravity());
    if (!time) [[unlikely]]
      time = time_in_any_mode(context, ball, index, shift);
    keep_earlier(first, {*time, index, other.version});
  });
  return first;
}

// For a constrained ball, which looks at all its neighbours again at `limit`.
Encounter Scheduler::first_encounter_before(const Context& context, std::uint32_t ball,
                                            const Neighbours& near, Encounter first, double limit) {
  const BallStore& balls = context.balls;
  limit += tolerance::limit_padding * (limit - context.now) + tolerance::clock_rounding * limit;
  const Course own = Course::of(context, ball, limit);
  near.for_each([&](std::uint32_t index, Vec2 shift) {
    const Flight& other = balls.flight(index);
    if (index == ball) return;
    if (!other.clustered() &&
        own.passes(Course::of(context, index, limit), shift, limit - context.now))
      return;
    if (!balls.meet(ball, index)) return;
    if (other.stepping()) watch(balls.island(index), ball);
    if (other.mode == Mode::enlisted || balls.body(index).disturbed) return;
    keep_earlier(first, {time_of_pair(context, ball, index, shift, limit), index, other.version});
  });
  return first;
}

// After it has `crossed` the edge of a cell, what the ball knew of its old neighbours still holds.
void Scheduler::predict_after(const Context& context, std::uint32_t ball, std::uint32_t crossed) {
  const Body& body = context.balls.body(ball);
  if (context.balls.flight(ball).mode == Mode::flying) {
    context.broad_phase.cull(context.balls, context.environment, context.now,
                             context.smooth_particle(ball), ball, ball, crossed, near_);
  } else {
    context.broad_phase.grid().collect(context.balls, ball, near_);
    if (body.in_grid) context.broad_phase.count_scan(near_);
  }
  predict_among(context, ball, near_, crossed != none ? body.encounter : Encounter{});
}

void Scheduler::predict_among(const Context& context, std::uint32_t ball, const Neighbours& near,
                              Encounter known) {
  const Flight& flight = context.balls.flight(ball);
  assert(flight.present() && !context.broad_phase.grid_stale());
  if (flight.mode != Mode::constrained) {
    known = context.gravity() == Vec2{} ? first_encounter<false>(context, ball, near, known)
                                        : first_encounter<true>(context, ball, near, known);
  }
  if (flight.mode != Mode::flying ||
      !context.broad_phase.grid().interior(context.balls.body(ball))) {
    return predict_fully(context, ball, near, known);
  }
  predict_in_the_open(context, ball, known);
}

// There, mostly only a neighbour or the edge of its cell can come next.
inline void Scheduler::predict_in_the_open(const Context& context, std::uint32_t ball,
                                           Encounter known) {
  const Flight& flight = context.balls.flight(ball);
  Body& body = context.balls.body(ball);
  const BroadPhase& broad_phase = context.broad_phase;
  const double now = context.now;
  const Vec2 gravity = context.gravity();
  const geometry::Parabola path{flight.position, flight.velocity, gravity};
  const double from = now - flight.since;
  const auto ahead = [&] {
    return geometry::Parabola{path.at(from), path.velocity_at(from), gravity};
  };
  Exit exit;
  if (gravity == Vec2{} && !broad_phase.frame().moves) {
    exit = leave_straight(path,
                          broad_phase.grid().corner_ahead(body.cell, !std::signbit(path.velocity.x),
                                                          !std::signbit(path.velocity.y)));
  } else {
    exit = leave_cell(broad_phase.frame().sees(ahead(), now), broad_phase.grid().room(body));
    exit.wait += from;
  }
  const double crossing = flight.since + exit.wait;
  const double time = std::max(std::min(known.time, crossing), now);
  const auto clear = [&](const OutlineIndex& index, const Outlines& outlines, double radius) {
    return index.out_of_reach(outlines, ahead(), radius, flight.position_error, now, time - now);
  };
  if (!(context.walls().empty() || clear(broad_phase.walls(), context.walls(), flight.radius)) ||
      !(context.zones().empty() ||
        (context.balls.zones(ball).empty() && clear(broad_phase.zones(), context.zones(), 0)))) {
    return predict_fully(context, ball, near_, known);
  }
  body.encounter = known;
  body.due = known.time <= crossing ? Due::pair : Due::cell;
  body.subject = exit.edge;
  queue_.set(ball, time);
}

void Scheduler::predict_fully(const Context& context, std::uint32_t ball, const Neighbours& near,
                              Encounter known) {
  Body& body = context.balls.body(ball);
  const Sweep sweep = sweep_of(context, ball);
  const double from = std::min(context.now - sweep.since, sweep.horizon);
  struct Next {
    double wait;
    Due due;
    std::uint32_t subject;
  } next{sweep.horizon, Due::renew, none};
  // Of events at one time, the one considered last is taken.
  const auto consider = [&](Due due, double wait, std::uint32_t subject = none) {
    if (wait <= next.wait && wait < never) next = {wait, due, subject};
  };

  if (body.in_grid) {
    const BroadPhase& broad_phase = context.broad_phase;
    const Exit exit = leave_cell(sweep, broad_phase.frame(), broad_phase.grid().room(body), from);
    if (exit.wait < next.wait) next = {exit.wait, Due::cell, exit.edge};
    if (context.balls.flight(ball).mode == Mode::constrained) {
      known = first_encounter_before(context, ball, near, known, sweep.since + next.wait);
    }
    consider(Due::pair, known.time - sweep.since);
  }
  // A cluster's steps take care of walls, wraps, slow captures and the end of the trajectory.
  const bool stepping = context.balls.flight(ball).stepping();
  if (!stepping) {
    if (const auto& box = context.environment.periodic_box()) {
      consider(Due::renew, leave_periodic_box(sweep, box->bounds()));
    }
    const bool clear = context.broad_phase.walls().out_of_reach(
        context.walls(), sweep.envelope(from, next.wait), sweep.widest(), sweep.position_error,
        context.now, next.wait - from);
    const Hit hit = clear ? Hit{} : first_wall_hit(context, sweep, from, next.wait);
    if (hit.certain || hit.wait < next.wait)
      consider(hit.certain ? Due::wall : Due::look, hit.wait);
  }
  if (!context.zones().empty() && context.balls.flight(ball).mode != Mode::enlisted) {
    const std::span<const std::uint32_t> inside = context.balls.zones(ball);
    const ZoneHit crossing = first_zone_crossing(context, sweep, inside, from, next.wait);
    if (crossing.certain || crossing.wait < next.wait) {
      consider(crossing.certain ? Due::zone : Due::look, crossing.wait, crossing.zone);
    }
    const ZoneHit capture = stepping ? ZoneHit{} : first_capture(context.zones(), sweep, inside);
    consider(Due::slow, capture.wait, capture.zone);
  }

  body.encounter = known;
  body.due = next.due;
  body.wait = next.wait;
  body.subject = next.subject;
  const double time = next.due == Due::pair ? known.time : sweep.since + next.wait;
  queue_.set(ball, stepping && next.due == Due::renew ? never : std::max(time, context.now));
}

void Scheduler::refit_grid(const Context& context, bool coarsen) {
  context.broad_phase.rebuild_grid(context.balls, context.environment, context.now, coarsen);
  const BallStore& balls = context.balls;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (balls.flight(ball).present() && !balls.body(ball).disturbed) predict(context, ball);
  }
  context.journal.count_work(balls.size());
}

void Scheduler::write_cache(snapshot::Writer& out, const BallStore& balls) const {
  out.put_count(watchers_.size());
  for (const std::vector<std::uint32_t>& all : watchers_) out.put_list(all);
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Body& body = balls.body(ball);
    out.put(queue_.time_of(ball), body.encounter.time, body.encounter.other,
            body.encounter.other_version, body.wait, body.subject,
            static_cast<std::uint8_t>(body.due));
  }
}

void Scheduler::read_cache(snapshot::Reader& in, BallStore& balls) {
  watchers_.resize(in.count(sizeof(std::uint64_t)));
  for (std::vector<std::uint32_t>& all : watchers_) all = in.list<std::uint32_t>();
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    Body& body = balls.body(ball);
    double time = never;
    std::uint8_t due = 0;
    in.get(time, body.encounter.time, body.encounter.other, body.encounter.other_version, body.wait,
           body.subject, due);
    ensure(time >= 0 && due <= static_cast<std::uint8_t>(Due::slow),
           "an event has a time and a kind");
    body.due = static_cast<Due>(due);
    queue_.set(ball, time);
  }
}

void Scheduler::validate(const BallStore& balls, const ZoneStore& zones, double now) const {
  for (const std::vector<std::uint32_t>& all : watchers_) {
    for (const std::uint32_t ball : all) ensure(ball < balls.size(), "a watcher is a ball");
  }
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Body& body = balls.body(ball);
    const std::uint32_t other = body.encounter.other;
    ensure(other == none || other < balls.size(), "an encounter is with a ball");
    const double time = queue_.time_of(ball);
    if (time == never) continue;
    ensure(time >= now, "no event was missed");
    ensure(balls.flight(ball).present(), "an absorbed ball has no event");
    ensure(body.due != Due::pair || other != none, "a hit has a partner");
    ensure(body.due != Due::cell || (body.in_grid && body.subject < 4), "a crossing has an edge");
    ensure(body.due < Due::zone || zones.slots().used(body.subject), "an entry has a zone");
    ensure(!balls.flight(ball).stepping() || body.due == Due::pair || body.due == Due::cell ||
               body.due == Due::zone || body.due == Due::look,
           "a stepped ball leaves walls to its steps");
  }
}

}  // namespace carom::engine
