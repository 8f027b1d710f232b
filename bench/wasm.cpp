// The JavaScript library under Node, beside this program, from the same snapshot.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "benchmarks.hpp"
#include "carom/io.hpp"
#include "outcome.hpp"
#include "scenes.hpp"
#include "stopwatch.hpp"

namespace carom::bench {
namespace {

constexpr int frames_in_wasm = 600;

// As `play` in wasm.mjs.
Outcome play_natively(const std::filesystem::path& snapshot) {
  World world = load_snapshot(snapshot);
  const std::vector<BallId> balls = world.balls();
  std::vector<BallState> states(balls.size());
  const Stopwatch stopwatch;
  for (int frame = 1; frame <= frames_in_wasm; ++frame) {
    world.advance_to(frame / 60.0, {.events = false});
    world.read_states(balls, states);
  }
  return {.seconds = stopwatch.seconds(), .impacts = world.impacts()};
}

Outcome play_under_node(const std::filesystem::path& snapshot) {
  // The shell expands the variables, so no path is ever read as a command.
  setenv("CAROM_ROOT", CAROM_SOURCE_DIR, 1);
  setenv("CAROM_SNAPSHOT", snapshot.c_str(), 1);
  const std::string command = fmt::format(
      R"(node "$CAROM_ROOT/bench/wasm.mjs" "$CAROM_ROOT/build/web/carom.mjs" "$CAROM_SNAPSHOT" {})",
      frames_in_wasm);
  std::FILE* output = popen(command.c_str(), "r");
  Outcome outcome;
  const bool read = output != nullptr &&
                    std::fscanf(output, "%lf %" SCNu64, &outcome.seconds, &outcome.impacts) == 2;
  if (output != nullptr) pclose(output);
  if (!read) throw std::runtime_error("the library did not run under Node; ./dev web builds it");
  return outcome;
}

void compare_with_wasm(std::string_view name, const Scene& scene) {
  const std::filesystem::path snapshot =
      std::filesystem::temp_directory_path() / fmt::format("carom-bench-{}.snapshot", getpid());
  save_snapshot(make_world(scene), snapshot);
  double native = Outcome{}.seconds;
  double wasm = native;
  for (int round = 0; round < 3; ++round) {
    const Outcome here = play_natively(snapshot);
    const Outcome there = play_under_node(snapshot);
    if (here.impacts != there.impacts) throw std::runtime_error("the two runs differ");
    native = std::min(native, here.seconds);
    wasm = std::min(wasm, there.seconds);
  }
  std::filesystem::remove(snapshot);
  fmt::print("  {:<10} native {:.2f} s, WebAssembly {:.2f} s, ratio {:.2f}\n", name, native, wasm,
             wasm / native);
  std::fflush(stdout);
}

}  // namespace

void cost_of_webassembly() {
  if (!std::filesystem::exists(CAROM_SOURCE_DIR "/build/web/carom.mjs")) {
    fmt::print("  left out, since ./dev web has not built the library\n");
    return;
  }
  compare_with_wasm("dense-gas", gas(10'000, dense_fraction));
  compare_with_wasm("drum", drum(1'000));
}

}  // namespace carom::bench
