#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

#include "benchmarks.hpp"
#include "engines.hpp"

namespace carom::bench {
namespace {

bool keep_if_faster(Outcome& best, Outcome candidate) {
  if (!(candidate.seconds < best.seconds)) return false;
  best = std::move(candidate);
  return true;
}

std::vector<ChipmunkTuning> tunings_for(const Contest& contest) {
  const bool sleep = contest.quality != Quality::energy_drift;
  std::vector<ChipmunkTuning> tunings;
  tunings.reserve(contest.hash_cell_radii.size() + 1);
  for (const double radii : contest.hash_cell_radii) tunings.push_back({radii, sleep});
  tunings.push_back({.sleep = sleep});
  return tunings;
}

std::string describe(const ChipmunkTuning& tuning) {
  if (!tuning.hash_cell_radii) return "tree";
  return fmt::format("hash with cells of {} radii", *tuning.hash_cell_radii);
}

std::string quality_of(const Contest& contest, const Outcome& outcome) {
  std::string text = fmt::format("{} escaped", escaped(contest.scene, outcome));
  if (contest.quality == Quality::energy_drift) {
    text += fmt::format(", energy drift {:.1e}", energy_drift(contest.scene, outcome));
  } else if (contest.quality == Quality::settling) {
    text += fmt::format(", largest overlap {:.2g}% of a radius, {}",
                        100 * largest_overlap(contest.scene, outcome),
                        outcome.asleep ? "asleep" : "awake");
  }
  return text;
}

void print(std::string_view engine, const Contest& contest, const Outcome& outcome,
           const std::string& note) {
  if (!outcome.stopped_early.empty()) {
    fmt::print("  {:<9}{}\n", engine, outcome.stopped_early);
    return;
  }
  fmt::print("  {:<9}{:.4f} CPU s per simulated s; {}; {}\n", engine,
             outcome.seconds / contest.scene.until.value_or(1), quality_of(contest, outcome), note);
}

}  // namespace

// The engines take turns, so that a busy spell of the machine slows both.
void hold(const Contest& contest) {
  Outcome carom = run_carom(contest.scene);
  Outcome chipmunk;
  ChipmunkTuning best_tuning;
  for (const ChipmunkTuning& tuning : tunings_for(contest)) {
    if (keep_if_faster(chipmunk, run_chipmunk(contest.scene, tuning, chipmunk.seconds))) {
      best_tuning = tuning;
    }
  }
  const bool finished = carom.stopped_early.empty();
  for (int round = 1; finished && round < contest.rounds; ++round) {
    keep_if_faster(carom, run_carom(contest.scene));
    keep_if_faster(chipmunk, run_chipmunk(contest.scene, best_tuning, chipmunk.seconds));
  }
  print("Carom", contest, carom, fmt::format("{} impacts", carom.impacts));
  print("Chipmunk", contest, chipmunk, describe(best_tuning));
  if (finished) {
    fmt::print("  Carom is {:.2f} times as fast (best of {})\n", chipmunk.seconds / carom.seconds,
               contest.rounds);
  }
}

}  // namespace carom::bench
