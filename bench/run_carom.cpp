#include <fmt/core.h>

#include "engines.hpp"
#include "stopwatch.hpp"

namespace carom::bench {

std::string early_stop(const World& world, const Progress& progress) {
  if (progress.stopped == Stop::until) return {};
  return fmt::format("stopped at time {:.4g} ({}): {}", world.time(), to_string(progress.stopped),
                     progress.message);
}

Outcome run_carom(const Scene& scene) {
  const Stopwatch stopwatch;
  World world = make_world(scene);
  const Progress progress = world.advance_to(scene.until.value_or(0), {.events = false});
  Outcome outcome{.seconds = stopwatch.seconds(),
                  .stopped_early = early_stop(world, progress),
                  .impacts = world.impacts(),
                  .asleep = true};
  for (const BallId id : world.balls()) {
    outcome.balls.push_back(world.ball(id));
    outcome.asleep = outcome.asleep && world.state(id).status == Status::resting;
  }
  return outcome;
}

}  // namespace carom::bench
