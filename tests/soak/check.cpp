#include "check.hpp"

#include <fmt/format.h>

#include "auditor.hpp"
#include "crowded_scene.hpp"
#include "engine/simulator.hpp"
#include "support/watcher.hpp"
#include "work_gauge.hpp"

namespace carom::test {
namespace {

constexpr int looks = 100;
// A crowd has too many events to be looked at after each. Its keyframes come just after looks.
constexpr int looks_at_a_crowd = 400;

// In units of AdvanceOptions::max_work.
constexpr std::uint64_t work_budget = 2'000'000;
constexpr std::uint64_t crowd_work_budget = 30'000'000;
constexpr std::uint64_t work_per_call = 2000;
constexpr std::uint64_t work_per_event = 50;

// The oracle knows the arcs of an ellipse, but a point meets the ellipse itself.
double slack_for_points(const Scene& scene) {
  if (std::ranges::none_of(scene.balls, [](const BallEntry& it) { return it.ball.radius == 0; }))
    return 0;
  double slack = 0;
  for (const Wall& wall : scene.walls) {
    const auto* polygon = std::get_if<Polygon>(&wall.shape);
    if (polygon == nullptr || !polygon->source || !polygon->source->ellipse) continue;
    slack = std::max(
        slack, polygon->source->tolerance.value_or(2e-6 * length(polygon->source->ellipse->radii)));
  }
  return slack;
}

/// The size of the coordinates, from which their rounding follows.
double extent_of(const Scene& scene) {
  double extent = 0;
  for (const BallEntry& entry : scene.balls) {
    extent = std::max(extent, length(entry.ball.position) + entry.ball.radius);
  }
  for (const Wall& wall : scene.walls) {
    for (const Piece& piece : pieces_of(wall.shape)) {
      const auto reach = [](const auto& s) {
        if constexpr (requires { s.from + s.radius; }) {
          // The centre of a flat arc is far out, but costs only a few roundings.
          return std::abs(length(s.center) - s.radius) +
                 s.radius * std::min(std::abs(s.to - s.from) + 1e-3, 2.0);
        } else if constexpr (requires { s.center; }) {
          return length(s.center) + s.radius;
        } else {
          return std::max(length(s.from), length(s.to));
        }
      };
      extent = std::max(extent, std::visit(reach, piece));
    }
  }
  return extent;
}

void watch(const Scene& scene, Verdict& verdict) {
  World world = make_world(scene);
  const double extent = extent_of(scene);
  const double until = scene.until.value_or(0);
  Watcher watcher(world, 1e-10 * extent + slack_for_points(scene));
  Auditor auditor(world, extent, until);
  const auto fail = [&](Fault fault, const std::string& detail) {
    verdict.fault = fault;
    verdict.detail = detail;
  };
  watcher.look();
  std::uint64_t work = 0;
  for (int look = 1; look <= looks && !verdict.fault;) {
    const Progress progress =
        world.advance_to(until * look / looks, {.max_events = 1, .max_work = work_per_call});
    verdict.time = world.time();
    engine::simulator_of(world).validate();
    verdict.stopped = progress.stopped;
    verdict.stepped = world.stepped();
    if (verdict.stepped) watcher.allow_overlap(scene.settings.max_overlap);
    if (const std::string sighting = watcher.look(); !sighting.empty()) {
      return fail(kind_of(sighting), sighting);
    }
    if (world.push_outs() > 0) return fail(Fault::overlap, "a ball had to be pushed out");
    auditor.audit(verdict);
    if (progress.stopped == Stop::until) {
      ++look;
    } else if (progress.stopped == Stop::paused) {
      work += progress.events.empty() ? work_per_call : work_per_event;
      if (work > work_budget) fail(Fault::hang, "the budget of work is spent");
    } else {
      const bool justified = progress.stopped == Stop::max_impacts ||
                             (progress.stopped == Stop::crushed && watcher.sees_a_squeeze());
      if (!justified) {
        fail(Fault::stop, fmt::format("{}: {}", to_string(progress.stopped), progress.message));
      }
      return;
    }
  }
}

void watch_crowd(const Scene& scene, Verdict& verdict) {
  World world = make_world(scene);
  const double until = scene.until.value_or(0);
  Watcher watcher(world, 1e-10 * extent_of(scene));
  watcher.allow_overlap(scene.settings.max_overlap);
  Auditor auditor(world, extent_of(scene), until);
  WorkGauge gauge(world);
  double weight = 0;
  for (const BallEntry& it : scene.balls) {
    weight += it.ball.mass * it.ball.radius * length(scene.settings.gravity);
  }
  const double start = world.energy().end;
  double lowest = start;
  for (int look = 1; look <= looks_at_a_crowd && !verdict.fault; ++look) {
    const Progress progress =
        world.advance_to(until * (look - 1e-6) / looks_at_a_crowd,
                         {.events = false, .max_work = crowd_work_budget / 20});
    verdict = {.time = world.time(), .stopped = progress.stopped, .stepped = world.stepped()};
    const auto fail = [&](Fault fault, const std::string& detail) {
      verdict.fault = fault;
      verdict.detail = detail;
    };
    engine::simulator_of(world).validate();
    if (progress.stopped == Stop::paused ||
        engine::simulator_of(world).journal().work() > crowd_work_budget) {
      return fail(Fault::hang, "the budget of work is spent");
    }
    if (progress.stopped != Stop::until) return fail(Fault::stop, progress.message);
    if (const std::string sighting = watcher.look(/*paths=*/false); !sighting.empty()) {
      return fail(kind_of(sighting), sighting);
    }
    gauge.look();
    const Energy ledger = world.energy();
    const double doubt = gauge.doubt() + 1e-9 * (std::abs(start) + weight);
    const double own = ledger.end - gauge.work();
    lowest = std::min(lowest, own);
    if (own - lowest > doubt + 0.1 * scene.settings.max_overlap * weight) {
      return fail(Fault::gain, fmt::format("the energy rose by {:.3g}", own - lowest));
    }
    if (look == looks_at_a_crowd && std::abs(ledger.from_walls - gauge.work()) > doubt) {
      return fail(Fault::ledger, fmt::format("the walls did {:.4g} of work, not {:.4g}",
                                             gauge.work(), ledger.from_walls));
    }
    auditor.audit(verdict);
  }
}

}  // namespace

Verdict check(const Scene& scene) {
  Verdict verdict;
  try {
    // The oracle of a crowd needs walls that all move as one body.
    const auto moves_along = [&](const Wall& it) { return it.motion == scene.walls[0].motion; };
    const bool crowded = scene.balls.size() > few_balls && !scene.walls.empty() &&
                         std::ranges::all_of(scene.walls, moves_along);
    crowded ? watch_crowd(scene, verdict) : watch(scene, verdict);
  } catch (const std::exception& error) {
    verdict.fault = Fault::error;
    verdict.detail = error.what();
  }
  return verdict;
}

}  // namespace carom::test
