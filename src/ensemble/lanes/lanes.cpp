#include "ensemble/lanes/lanes.hpp"

#include <cassert>

#include "ensemble/lanes/known_keys.hpp"
#include "ensemble/lanes/margins.hpp"
#include "physics/absorption.hpp"
#include "physics/force_field.hpp"

namespace carom::ensemble {
namespace {

// If the runs up to this one are all invalid, the engine gets the whole ensemble.
constexpr std::uint64_t last_sample = 100;

// Nothing if the run is invalid: the engine will say why.
std::optional<Ball> ball_of_run(Member& member, std::uint64_t index) {
  member.become(index);
  try {
    return member.only_ball();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::unique_ptr<Lanes> Lanes::make(const Scene& scene, const EnsembleOptions& options) {
  if (!options.vectorise || options.stretch || scene.balls.size() != 1) return nullptr;
  auto member = std::make_unique<Member>(scene);
  const std::optional<Scatter>& scatter = member->scene().balls[0].scatter;
  if (scatter && (scatter->count != 1 || member->varies(scatter->count))) return nullptr;
  if (member->scene().balls[0].radius_range || member->scene().balls[0].density) return nullptr;
  if (!lanes_know_all_keys(*member)) return nullptr;
  // The table must not depend on the range, or a run could take another path in another split.
  for (std::uint64_t index = 0; index <= last_sample; ++index) {
    if (const std::optional<Ball> ball = ball_of_run(*member, index))
      return std::make_unique<Lanes>(std::move(member), *ball, Tracker(scene, options));
  }
  return nullptr;
}

Lanes::Lanes(std::unique_ptr<Member> member, const Ball& ball, const Tracker& tracker)
    : member_(std::move(member)),
      endings_(member_->scene()),
      table_(*member_, ball, tracker.listens()),
      surroundings_(table_),
      kernel_(best_kernel(table_.billiard().has_value())),
      attempts_(lane_count, Attempt(tracker)) {
  rows_.faces.resize(table_.common_faces().size());
  rows_.bodies.radius.fill(-1);  // no ball's, so that a lane's first run writes all its faces
}

bool Lanes::load(std::size_t lane, Run& run) {
  const std::optional<Ball> ball = ball_of_run(*member_, run.index);
  if (!ball) return false;
  const Scene& scene = member_->scene();
  const physics::ForceField field = physics::field_on(*ball, ball->mass, scene.settings);
  if (field.resists() || table_.traits().falls != (field.gravity != Vec2{}) ||
      scene.settings.max_impacts == 0U || table_.bars_start(scene, ball->position) ||
      !surroundings_.load(lane, scene)) {
    return false;
  }
  surroundings_.write_faces(rows_, lane, ball->radius);
  put(rows_.flights.position, lane, ball->position);
  put(rows_.flights.velocity, lane, ball->velocity);
  put(rows_.flights.gravity, lane, field.gravity);
  rows_.flights.since[lane] = 0;
  rows_.flights.last[lane] = -1;
  if (!set_margins(rows_, lane, surroundings_.extremes(lane))) return false;
  if (table_.billiard() && !set_billiard_margins(rows_, lane, *table_.billiard())) return false;

  attempts_[lane].start(rows_, lane, *member_, *ball, run);
  if (table_.traits().plain && !table_.parts().empty())
    attempts_[lane].prepare_event(rows_, lane, table_.parts().front());
  return true;
}

bool Lanes::cross_zone(std::size_t lane, std::uint32_t index) {
  const Zone& zone = surroundings_.zone(lane, index);
  if (!physics::absorbs(zone, get(rows_.flights.velocity, lane))) return !physics::acts(zone);
  attempts_[lane].absorb(index);
  rows_.ending |= only(lane);
  return true;
}

bool Lanes::cross_wrap(std::size_t lane, std::uint32_t edge) {
  Flights& flights = rows_.flights;
  const Vec2 velocity = get(flights.velocity, lane);
  const auto [position, laps] = surroundings_.box(lane).wrap(get(flights.position, lane), velocity,
                                                             rows_.bodies.position_error[lane]);
  const Vec2 outward = outward_of_edge(edge);
  put(flights.position, lane, position);
  attempts_[lane].count_wraps(laps);
  flights.last[lane] -= outward.x + outward.y;  // opposite edges have neighbouring numbers
  return laps == outward &&
         dot(velocity, outward) > tolerance::lane_least_slope * geometry::norm1(velocity) &&
         !table_.may_bar(position);
}

void Lanes::cross(std::size_t lane, const Part& edge) {
  assert(edge.role != Part::Role::wall);
  const bool clear =
      edge.role == Part::Role::zone ? cross_zone(lane, edge.owner) : cross_wrap(lane, edge.owner);
  refresh_margin(rows_, lane);
  if (!clear || !attempts_[lane].count_crossing(rows_, lane)) rows_.hard |= only(lane);
}

void Lanes::predict() {
  if (!std::exchange(predicted_, false)) kernel_.predict(rows_, surroundings_);
  if (table_.indexed()) search_.run(rows_, surroundings_, kernel_);
  const LaneSet over = rows_.ending | rows_.late;
  for_each_lane(rows_.live & over & ~rows_.hard,
                [&](std::size_t lane) { attempts_[lane].finish(rows_, lane, endings_); });
  rows_.live &= ~(over | rows_.hard);
  rows_.hard = rows_.ending = 0;
}

void Lanes::take_events(bool runs_wait) {
  const Table::Traits& traits = table_.traits();
  const auto met = [&](std::size_t lane) -> const Part& {
    assert(rows_.flights.wait[lane] < geometry::never);
    return surroundings_.part(lane, static_cast<std::uint32_t>(rows_.flights.part[lane]));
  };
  if (!traits.plain) {
    for_each_lane(rows_.live,
                  [&](std::size_t lane) { attempts_[lane].prepare_event(rows_, lane, met(lane)); });
  }
  predicted_ = kernel_.bounce(rows_, table_, runs_wait);
  if (traits.plain && !traits.listens) return;
  for_each_lane(rows_.live & ~rows_.hard, [&](std::size_t lane) {
    if (rows_.bodies.bounces[lane] == 0) {
      cross(lane, met(lane));
    } else if (traits.listens) {
      attempts_[lane].report_impact(rows_, lane, met(lane));
    }
  });
}

void Lanes::run(std::uint64_t first, std::span<Run> runs, const std::atomic<bool>* cancel) {
  for (Run& run : runs) {
    run.index = first++;
    run.vectorised = false;
  }
  LaneSet& live = rows_.live;
  live = 0;
  auto next = runs.begin();
  while (cancel == nullptr || !cancel->load(std::memory_order_relaxed)) {
    rows_.hard &= live;
    rows_.ending &= live;
    if (next != runs.end() && ~live != 0) {
      predicted_ = false;
      for_each_lane(~live, [&](std::size_t lane) {
        while (next != runs.end() && !holds(live, lane)) {
          if (load(lane, *next++)) live |= only(lane);
        }
      });
    }
    if (live == 0) return;
    predict();
    if (live != 0) take_events(next != runs.end());
  }
}

}  // namespace carom::ensemble
