#include "engine/edits/outline_edits.hpp"

#include <numeric>

#include "engine/boundaries.hpp"
#include "engine/narrow_phase/wall_search.hpp"
#include "engine/narrow_phase/wall_touches.hpp"
#include "engine/narrow_phase/zone_search.hpp"

namespace carom::engine {
namespace {

using geometry::Bounds;

// Without a grid each edit visits all balls. For more edits than this, all balls start anew.
constexpr std::size_t most_visits = 64;
// Looking at this many balls is a unit of `AdvanceOptions::max_work`.
constexpr std::size_t balls_per_work = 4;

bool has_still_grid(const Context& context) {
  return context.environment.settings().ball_collisions && !context.broad_phase.grid_stale() &&
         !context.broad_phase.frame().moves;
}

// The wait up to which the ball's prediction, or its step, vouches for its path.
double foreseen(const Editing& editing, std::uint32_t ball, const Sweep& sweep) {
  if (editing.context.balls.flight(ball).stepping()) return sweep.horizon;
  return std::min(editing.scheduler.time_of(ball) - sweep.since, sweep.horizon);
}

// Whether the ball comes near `range` before it looks again.
bool comes_near(const Editing& editing, std::uint32_t ball, const Bounds& range) {
  const Context& context = editing.context;
  if (context.balls.flight(ball).mode == Mode::enlisted) return true;
  const Sweep sweep = sweep_of(context, ball);
  const double begin = context.age(ball);
  double end = foreseen(editing, ball, sweep);
  if (end == never) {
    if (sweep.parabola.velocity != Vec2{} || sweep.parabola.acceleration != Vec2{}) return true;
    end = begin;
  }
  const Bounds path = sweep.bounds(begin, std::max(begin, end));
  return path
      .grown(2 * context.balls.widest(ball) +
             OutlineIndex::padding(sweep.position_error, path.center()))
      .meets(range);
}

bool remembers(const BallStore& balls, std::uint32_t ball, std::uint32_t wall) {
  return std::ranges::count(balls.touches(ball), wall, &CachedTouch::wall) > 0;
}

// A ball that is between two steps, or disturbed, will look anyway.
void look_again(const Editing& editing, std::uint32_t ball) {
  const BallStore& balls = editing.context.balls;
  if (!balls.body(ball).disturbed && balls.flight(ball).mode != Mode::enlisted) {
    editing.scheduler.look_again(editing.context, ball);
  }
}

// As far as it gives a ball's trajectory or its end.
auto effect_of(const Zone& zone) {
  return std::tuple(zone.absorb, zone.max_speed, physics::forces_of(zone));
}

// A point's steps keep it this far from a wall at most.
std::optional<Bounds> with_skin(const WallStore& walls, std::uint32_t wall) {
  const std::optional<Bounds> range = walls.range(wall);
  if (!range) return range;
  return range->grown(tolerance::point_size * norm1(range->size()));
}

}  // namespace

// A prediction ends where the ball leaves its cell, so the cells near `range` hold all that it
// concerns. A step goes on through cells, and is found by its island's bounds.
void OutlineEdits::find_balls(const Editing& editing, const std::optional<Bounds>& range,
                              bool disturbed_too) {
  const Context& context = editing.context;
  const BallStore& balls = context.balls;
  const std::optional<geometry::PeriodicBox>& box = context.environment.periodic_box();
  balls_.clear();
  if (range && has_still_grid(context) &&
      !(box && norm1(range->size()) > norm1(box->bounds().size()))) {
    const double widest = context.broad_phase.grid().largest_radius();
    context.broad_phase.collect_in(balls, range->grown(widest), context.now, near_);
    near_.for_each([&](std::uint32_t ball, Vec2 /*shift*/) { balls_.push_back(ball); });
    editing.roster.for_each_awake([&](const Island& island) {
      if (!island.bounds.grown(3 * widest).meets(*range)) return;
      balls_.insert(balls_.end(), island.balls.begin(), island.balls.end());
    });
    if (disturbed_too)
      balls_.insert(balls_.end(), balls.disturbed().begin(), balls.disturbed().end());
    sort_unique(balls_);
  } else {
    balls_.resize(balls.size());
    std::iota(balls_.begin(), balls_.end(), 0U);
  }
  context.journal.count_work(balls_.size() / balls_per_work);
  std::erase_if(balls_, [&](std::uint32_t ball) {
    if (!balls.flight(ball).present()) return true;
    if (balls.body(ball).disturbed) return !disturbed_too;
    return range && !(disturbed_too && balls.flight(ball).stepping()) &&
           !comes_near(editing, ball, *range);
  });
}

void OutlineEdits::leave_wall(const Editing& editing, std::uint32_t wall, bool goes) {
  const Context& context = editing.context;
  BallStore& balls = context.balls;
  find_balls(editing, with_skin(context.walls(), wall), true);
  std::vector<std::uint32_t> islands;
  for (const std::uint32_t ball : balls_) {
    if (!remembers(balls, ball, wall)) {
      if (balls.body(ball).due == Due::wall) look_again(editing, ball);
      continue;
    }
    const physics::Particle state = editing.interrupt(ball);
    if (!goes) continue;
    end_supports(context, ball, state, wall);
    if (balls.flight(ball).clustered()) islands.push_back(balls.island(ball));
  }
  sort_unique(islands);
  for (const std::uint32_t island : islands) editing.roster.forget_wall(context, island, wall);
}

bool OutlineEdits::touches(const Context& context, std::uint32_t ball, std::uint32_t wall) {
  const physics::Particle state = context.particle(ball);
  touches_.clear();
  find_touches(context, ball, state, {.margin = tolerance::doubtful * state.position_error},
               touches_);
  if (context.walls().filled(wall)) find_ways_out(context, ball, state, touches_);
  return std::ranges::count(touches_, wall, &physics::WallTouch::wall) > 0;
}

void OutlineEdits::meet_wall(const Editing& editing, std::uint32_t wall) {
  const Context& context = editing.context;
  if (context.walls().parts_of(wall).empty()) return;
  const std::optional<Bounds> range = with_skin(context.walls(), wall);
  find_balls(editing, range, false);
  for (const std::uint32_t ball : balls_) {
    const Mode mode = context.balls.flight(ball).mode;
    const auto hits = [&] {
      const Sweep sweep = sweep_of(context, ball);
      const double limit = foreseen(editing, ball, sweep);
      const double wait = first_hit_on(context, sweep, wall, context.age(ball), limit).wait;
      return wait <= limit && wait < never;
    };
    if (touches(context, ball, wall) || (mode == Mode::stepped && hits())) {
      editing.interrupt(ball);
    } else if (!context.balls.flight(ball).stepping() && (range || hits())) {
      look_again(editing, ball);
    }
  }
}

void OutlineEdits::leave_zone(const Editing& editing, std::uint32_t zone, const Zone* next) {
  const Context& context = editing.context;
  BallStore& balls = context.balls;
  const bool alike =
      effect_of(context.zones().definition(zone)) == effect_of(next != nullptr ? *next : Zone{});
  if (alike && next != nullptr) return;
  find_balls(editing, context.zones().range(zone), true);
  for (const std::uint32_t ball : balls_) {
    const Body& body = balls.body(ball);
    if (body.due >= Due::zone && body.subject == zone) look_again(editing, ball);
    if (!std::ranges::binary_search(balls.zones(ball), zone)) continue;
    if (!alike) editing.interrupt(ball);
    if (next == nullptr) cross_zone(context, editing.scheduler, ball, context.particle(ball), zone);
  }
}

void OutlineEdits::move_zone(const Editing& editing, std::uint32_t zone,
                             const std::optional<Bounds>& range) {
  const Context& context = editing.context;
  if (context.zones().parts_of(zone).empty()) return;
  find_balls(editing, range, false);
  for (const std::uint32_t ball : balls_) {
    const physics::Particle state = context.particle(ball);
    if (mistaken(context, zone, state.position, tolerance::deep * state.position_error,
                 context.balls.zones(ball))) {
      if (context.balls.flight(ball).mode != Mode::asleep || context.zones().acts(zone)) {
        editing.interrupt(ball);
        continue;
      }
      cross_zone(context, editing.scheduler, ball, context.bring_forward(ball), zone);
    }
    look_again(editing, ball);
  }
}

void OutlineEdits::meet_all(const Editing& editing) {
  const Context& context = editing.context;
  const std::span<const std::uint32_t> walls = context.walls().changed();
  const std::span<const std::uint32_t> zones = context.zones().changed();
  if (walls.size() + zones.size() > most_visits && !has_still_grid(context))
    return editing.interrupt_all();
  for (const std::uint32_t wall : walls) meet_wall(editing, wall);
  for (const std::uint32_t zone : zones) meet_zone(editing, zone);
}

}  // namespace carom::engine
