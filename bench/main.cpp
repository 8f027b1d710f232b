// carom_bench [names...]: runs all benchmarks, or the named ones.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include "benchmarks.hpp"
#include "scenes.hpp"

namespace carom::bench {
namespace {

struct Benchmark {
  std::string_view name;
  std::string_view subject;
  void (*run)();
};

void thin_gas() { hold({gas(10'000, thin_fraction), Quality::energy_drift, 3, {4, 8}}); }
void dense_gas() { hold({gas(10'000, dense_fraction), Quality::energy_drift}); }
void galton() { hold({galton_board(), Quality::escapes}); }
void small_pile() { hold({pile(1'000), Quality::settling}); }
void small_drum() { hold({drum(100), Quality::flow}); }
void large_drum() { hold({drum(1'000), Quality::flow}); }
void hourglass() { hold({hopper(), Quality::flow}); }

// Memory comes first: a child process starts out with all that its parent holds.
constexpr auto benchmarks = std::to_array<Benchmark>({
    {"million", "memory of a dense gas of a million balls", memory_of_a_million},
    {"long-run", "memory of a dense gas of 10,000 balls over time", memory_over_time},
    {"law", "the rebound law beside a plain reflection", cost_of_the_law},
    {"scaling", "cost of an impact in a dense gas", cost_of_an_impact},
    {"snapshot", "snapshot plus restore of a dense gas of 1,000 balls", cost_of_a_snapshot},
    {"accuracy", "scenes with known answers, beside Box2D 2.4 and Chipmunk at 60 Hz", accuracy},
    {"thin-gas", "10,000 elastic balls, area fraction 0.05", thin_gas},
    {"dense-gas", "10,000 elastic balls, area fraction 0.30", dense_gas},
    {"galton", "10,000 balls through 20 rows of pegs", galton},
    {"pile", "1,000 balls fall into a box", small_pile},
    {"small-drum", "100 balls in a turning drum", small_drum},
    {"drum", "1,000 balls in a turning drum", large_drum},
    {"hopper", "1,000 balls run through a hopper", hourglass},
    {"frames", "frames of games that edit the world, beside Box2D's", cost_of_game_frames},
    {"flights", "drag, forces, moving walls and many entries, beside none", cost_of_other_flights},
    {"observables", "the dense gas with 100 readings of a gauge, beside none", cost_of_observables},
    {"threads", "a pile of 10,000 on two threads beside one", gain_of_two_threads},
    {"large-pile", "cost of a pile of 10,000 beside one of 1,000", cost_of_a_large_pile},
    {"wasm", "the dense gas and the drum in WebAssembly, beside native", cost_of_webassembly},
    {"sinai", "an ensemble of points on the Sinai table", sinai_ensemble},
    {"plinko", "an ensemble of balls on a Plinko board", plinko_ensemble},
#ifdef CAROM_LAB
    {"drawing", "10,000 moving balls, from the world to a 1280x800 image", cost_of_a_frame},
#endif
});

bool report(const Benchmark& benchmark) {
  fmt::print("{}: {}\n", benchmark.name, benchmark.subject);
  std::fflush(stdout);
  try {
    benchmark.run();
    return true;
  } catch (const std::exception& error) {
    fmt::print("  failed: {}\n", error.what());
    return false;
  }
}

int run(const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    if (std::ranges::count(benchmarks, name, &Benchmark::name) > 0) continue;
    fmt::print(stderr, "There is no benchmark \"{}\". Name any of these, or none for all:\n", name);
    for (const Benchmark& known : benchmarks) {
      fmt::print(stderr, "  {:<12}{}\n", known.name, known.subject);
    }
    return 2;
  }
  int status = 0;
  for (const Benchmark& benchmark : benchmarks) {
    const bool wanted = names.empty() || std::ranges::count(names, benchmark.name) > 0;
    if (wanted && !report(benchmark)) status = 1;
  }
  return status;
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) try {
  return carom::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
