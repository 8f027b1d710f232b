#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "benchmarks.hpp"
#include "engines.hpp"
#include "scenes.hpp"
#include "stopwatch.hpp"

namespace carom::bench {
namespace {

void run_for(World& world, double time) {
  const std::string cause = early_stop(world, world.advance(time, {.events = false}));
  if (!cause.empty()) throw std::runtime_error(cause);
}

/// Past its set-up and the lattice's first few impacts.
World mixed_gas(int count) {
  World world = make_world(gas(count, dense_fraction));
  run_for(world, 0.5);
  return world;
}

double nanoseconds_per_impact(World& world, double time) {
  const std::uint64_t before = world.impacts();
  const Stopwatch stopwatch;
  run_for(world, time);
  return 1e9 * stopwatch.seconds() / static_cast<double>(world.impacts() - before);
}

}  // namespace

void cost_of_an_impact() {
  World small = mixed_gas(10'000);
  World large = mixed_gas(100'000);
  double small_cost = std::numeric_limits<double>::infinity();
  double large_cost = small_cost;
  for (int round = 0; round < 3; ++round) {  // equally many impacts in each
    small_cost = std::min(small_cost, nanoseconds_per_impact(small, 5));
    large_cost = std::min(large_cost, nanoseconds_per_impact(large, 0.5));
  }
  fmt::print("  {:.0f} ns with 10,000 balls, {:.0f} ns with 100,000: {:.2f} times as much\n",
             small_cost, large_cost, large_cost / small_cost);
}

}  // namespace carom::bench
