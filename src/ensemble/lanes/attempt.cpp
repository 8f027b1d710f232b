#include "ensemble/lanes/attempt.hpp"

#include <cassert>

namespace carom::ensemble {
namespace {

// In place of a time limit. It is finite, so that a flight without end is late.
constexpr double no_time_limit = std::numeric_limits<double>::max();
// Impacts are counted down in a double, which is exact below this.
constexpr double most_countable = 0x1p52;

}  // namespace

void Attempt::start(Rows& rows, std::size_t lane, const Member& member, const Ball& ball,
                    Run& run) {
  const Scene& scene = member.scene();
  const std::optional<std::uint64_t>& limit = scene.settings.max_impacts;
  run_ = &run;
  surface_ = physics::surface_of(ball.material);
  gives_up_ = !limit && !scene.until;
  most_impacts_ = gives_up_ ? tolerance::lane_most_impacts
                            : std::min(static_cast<double>(limit.value_or(~0ULL)), most_countable);
  impacts_left_at_crossing_ = -1;
  absorber_.reset();

  Bodies& bodies = rows.bodies;
  bodies.spin[lane] = ball.radius > 0 ? ball.spin : 0;
  bodies.inverse_inertia[lane] = ball.radius > 0 ? 1 / ball.inertia_factor : 0;
  start_ = {.position = ball.position,
            .radius = ball.radius,
            .mass = ball.mass,
            .inverse_inertia = bodies.inverse_inertia[lane]};
  box_ = geometry::PeriodicBox::of(scene.settings);
  wraps_ = {};
  bodies.until[lane] = scene.until.value_or(no_time_limit);
  bodies.impacts_left[lane] = most_impacts_;
  run.values.assign(member.values().begin(), member.values().end());
  tracker_.start(scene, run);
}

void Attempt::report_impact(const Rows& rows, std::size_t lane, const Part& wall) {
  assert(wall.role == Part::Role::wall);
  const Flights& flights = rows.flights;
  const Bodies& bodies = rows.bodies;
  tracker_.hit_wall({flights.since[lane], 0, wall.owner, get(flights.position, lane),
                     get(bodies.velocity_before, lane), get(flights.velocity, lane),
                     bodies.spin[lane], get(bodies.normal, lane)});
}

bool Attempt::count_crossing(const Rows& rows, std::size_t lane) {
  const double left = rows.bodies.impacts_left[lane];
  const bool struck = std::exchange(impacts_left_at_crossing_, left) != left;
  crossings_ = struck ? 0 : crossings_ + 1;
  return crossings_ <= tolerance::lane_most_crossings;
}

void Attempt::finish(const Rows& rows, std::size_t lane, const scene::EndingNames& endings) {
  assert(run_ != nullptr && !run_->vectorised);
  assert(holds(rows.live & ~rows.hard, lane) && rows.bodies.impacts_left[lane] >= 0);
  const bool at_event = holds(rows.ending, lane);
  const double until = rows.bodies.until[lane];
  const double since = rows.flights.since[lane];
  const geometry::Parabola path = rows.flights.path(lane);
  if (path.velocity == Vec2{}) return;
  if (at_event && gives_up_ && !absorber_) return;
  if (!at_event && (until == no_time_limit ||
                    since + rows.flights.wait[lane] <= until * (1 + tolerance::lane_rounding))) {
    return;
  }
  Run& run = *run_;
  run.time = at_event ? since : until;
  run.impacts = static_cast<std::uint64_t>(most_impacts_ - rows.bodies.impacts_left[lane]);
  if (absorber_) {
    endings.end_in_zone(run, *absorber_);
  } else {
    endings.end_by(run, at_event ? Run::Cause::max_impacts : Run::Cause::until);
  }
  run.message.clear();
  // Adding 0 turns -0 into 0, a sign on which the two paths need not agree.
  const double wait = at_event ? 0 : until - since;
  run.position = path.at(wait) + Vec2{};
  run.velocity = path.velocity_at(wait) + Vec2{};
  physics::Particle end = start_;
  end.position = run.position;
  end.velocity = run.velocity;
  end.spin = rows.bodies.spin[lane];
  run.energy = absorber_ ? 0 : physics::energy_of(end, path.acceleration) + 0.0;
  run.displacement =
      (box_ ? box_->unwrapped(end.position, wraps_) : end.position) - start_.position + Vec2{};
  run.stretch = {};
  run.vectorised = true;
}

}  // namespace carom::ensemble
