#include "engine/broad_phase/broad_phase.hpp"

#include "engine/invariant.hpp"

namespace carom::engine {
namespace {

// These only tune the speed. The grid moves with more than this many balls if their common motion
// has this share of their energy.
constexpr double fewest_in_a_stream = 10;
constexpr double stream_share = 0.8;
// Cells are too small if nearly all searches follow a crossing and list fewer balls than the first,
// and too large if they list more than the second.
constexpr std::uint64_t few_neighbours = 16;
constexpr std::uint64_t many_neighbours = 48;
constexpr std::uint64_t most_patience = 16;

// A rough test of one ball against its neighbours, without branches. With d the offset, v the
// relative velocity and R the sum of the radii, two balls that fall alike meet only if they overlap
// or if d.v < 0 and (d.v)^2 > v^2 (d^2 - R^2). One comparison covers both.
struct Culler {
  const BallStore& balls;
  std::uint32_t ball;
  std::uint32_t partner;
  Vec2 own_velocity;
  double own_reach;
  Vec2 gravity;
  double now;
  std::size_t tested = 0;
  std::size_t kept = 0;
  std::size_t close = 0;

  // Tests `found` from `tested` up to `end`, and packs those that pass at its front. With
  // `follows`, it holds the cells' first balls and grows as they name the rest.
  template <bool falls, bool follows>
  void pass(std::uint32_t* found, std::size_t end, Vec2 position, std::uint32_t skipped) {
    using tolerance::cull_shrink;
    const Flight* flights = balls.flights();
    for (; tested < end; ++tested) {
      const std::uint32_t index = found[tested];
      const Flight& other = flights[index];
      if constexpr (follows) {
        const std::uint32_t following = other.next;
        found[end] = following;
        end += static_cast<std::size_t>(following != none);
      }
      const double wait = now - other.since;
      Vec2 offset = position - other.position - other.velocity * wait;
      Vec2 velocity = own_velocity - other.velocity;
      if constexpr (falls) {
        offset -= gravity * (0.5 * wait * wait);
        velocity -= gravity * wait;
      }
      double reach = own_reach + other.radius + tolerance::coincident * other.position_error;
      double excess = cull_shrink * dot(offset, offset) - reach * reach;
      const double outward = dot(offset, velocity);
      double miss =
          std::min(excess, dot(velocity, velocity) * excess + outward * std::fabs(outward));
      if (other.mode != Mode::flying) [[unlikely]] {
        if (other.has_trajectory())
          offset = position - balls.trajectory(index).at(wait).value.position;
        reach += balls.growth(index) * wait;
        excess = cull_shrink * dot(offset, offset) - reach * reach;
        miss = -1;
      }
      if (!follows && index == partner) miss = -1;
      close += static_cast<std::size_t>(excess <= 0);
      found[kept] = index;
      kept +=
          static_cast<std::size_t>(static_cast<int>(miss < 0) & static_cast<int>(index != ball) &
                                   static_cast<int>(index != skipped));
    }
  }
};

}  // namespace

void BroadPhase::rebuild_grid(BallStore& balls, const Environment& environment, double now,
                              bool coarsen) {
  grid_stale_ = false;
  load_ = {.patience = load_.patience};
  if (!environment.settings().ball_collisions) return grid_.clear(balls);
  std::vector<Vec2> positions(balls.size());
  Vec2 velocities;
  double squares = 0;
  double count = 0;
  double flying = 0;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (!balls.flight(ball).present()) continue;
    const physics::Particle state = balls.particle(ball, now, environment.gravity());
    positions[ball] = state.position;
    velocities += state.velocity;
    squares += length_squared(state.velocity);
    ++count;
    flying += balls.flight(ball).mode == Mode::flying ? 1 : 0;
  }
  frame_ = {};
  if (!environment.periodic_box() && count > fewest_in_a_stream &&
      length_squared(velocities) > stream_share * count * squares) {
    frame_ = {
        {{}, velocities / count, 2 * flying > count ? environment.gravity() : Vec2{}}, now, true};
  }
  grid_.rebuild(balls, positions, environment.periodic_box(), coarsen);
}

std::size_t BroadPhase::cull(const BallStore& balls, const Environment& environment, double now,
                             const physics::Particle& state, std::uint32_t ball,
                             std::uint32_t partner, std::uint32_t crossed, Neighbours& near) {
  const Body& body = balls.body(ball);
  Culler culler{balls,
                ball,
                partner,
                state.velocity,
                state.radius + tolerance::coincident * state.position_error,
                environment.gravity(),
                now};
  if (grid_.interior(body)) {
    const std::size_t end = grid_.list_heads(body.cell, crossed, near);
    std::uint32_t* found = near.balls.data();
    if (culler.gravity == Vec2{}) {
      culler.pass<false, true>(found, end, state.position, partner);
    } else {
      culler.pass<true, true>(found, end, state.position, partner);
    }
    near.runs.resize(1);
    near.runs[0] = {culler.kept, {}};
  } else {
    grid_.collect(balls, ball, near);
    for (Neighbours::Run& run : near.runs) {
      culler.pass<true, false>(near.balls.data(), run.end, state.position - run.shift,
                               environment.periodic_box() ? ball : partner);
      run.end = culler.kept;
    }
  }
  load_.scans += body.in_grid;
  load_.neighbours += culler.tested;
  return culler.close;
}

BroadPhase::Refit BroadPhase::review() {
  const Load load = std::exchange(load_, {.patience = load_.patience});
  const std::uint64_t per_scan = load.neighbours / load.scans;
  if (load.crossings > load.scans / 8 * 7 && per_scan < few_neighbours) return Refit::coarser;
  load_.patience = per_scan > many_neighbours ? std::min(load.patience * 2, most_patience) : 1;
  return per_scan > many_neighbours ? Refit::anew : Refit::keep;
}

void BroadPhase::write_cache(snapshot::Writer& out, const BallStore& balls) const {
  grid_.write_cache(out, balls);
  out.put(frame_.path.position, frame_.path.velocity, frame_.path.acceleration, frame_.since,
          frame_.moves, load_.scans, load_.neighbours, load_.crossings, load_.patience,
          grid_stale_);
}

void BroadPhase::read_cache(snapshot::Reader& in, BallStore& balls) {
  grid_.read_cache(in, balls);
  in.get(frame_.path.position, frame_.path.velocity, frame_.path.acceleration, frame_.since,
         frame_.moves, load_.scans, load_.neighbours, load_.crossings, load_.patience, grid_stale_);
}

void BroadPhase::validate(const BallStore& balls, const Environment& environment) const {
  ensure(load_.patience >= 1 && load_.patience <= most_patience, "the grid is reviewed");
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Body& body = balls.body(ball);
    if (!balls.flight(ball).present()) {
      ensure(!body.in_grid, "an absorbed ball is in no cell");
    } else if (!body.disturbed) {
      ensure(!grid_stale_ && (body.in_grid != 0) == environment.settings().ball_collisions,
             "a ball that collides is in a cell");
    }
  }
}

void BroadPhase::validate_cells(const BallStore& balls, const Environment& environment,
                                double now) const {
  grid_.validate(balls);
  const Vec2 origin = frame_.at(now).position;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Body& body = balls.body(ball);
    if (!body.in_grid || body.disturbed) continue;
    const physics::Particle state = balls.particle(ball, now, environment.gravity());
    const Vec2 place = state.position - origin;
    // Setting a ball onto its supports moves it by up to the overlap that a cluster left it.
    const double margin = OutlineIndex::padding(state.position_error, origin) +
                          environment.inherited_overlap() * state.radius;
    ensure(grid_.room(body).grown(margin).meets({place, place}), "a ball is in its cell");
  }
}

}  // namespace carom::engine
