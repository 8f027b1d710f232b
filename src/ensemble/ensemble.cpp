#include "carom/ensemble.hpp"

#include <algorithm>

#include "ensemble/pool.hpp"
#include "scene/check_ensemble.hpp"
#include "scene/check_scene.hpp"

namespace carom {
namespace {

const Ensemble& ensemble_of(const Scene& scene) {
  if (!scene.ensemble) throw Error("the scene has no [ensemble] table", "ensemble");
  return *scene.ensemble;
}

std::optional<std::uint64_t> stated_count(const Ensemble& ensemble) {
  return ensemble.count ? ensemble.count : scene::grid_size(ensemble);
}

std::uint64_t end_of_range(const Scene& scene, const EnsembleOptions& options) {
  const std::uint64_t end = options.end ? *options.end : run_count(scene);
  const std::string range =
      "the range " + std::to_string(options.first) + ':' + std::to_string(end);
  const std::uint64_t count = stated_count(ensemble_of(scene)).value_or(end);
  if (options.first > end) throw Error(range + " must not start after its end");
  if (end > count) {
    throw Error(range + " must end at or before the count of runs, " + std::to_string(count));
  }
  return end;
}

unsigned thread_count(const EnsembleOptions& options, std::uint64_t runs) {
  constexpr std::uint64_t most = 1024;
  const std::uint64_t wanted =
      options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
  return static_cast<unsigned>(std::min({wanted, runs, most}));
}

}  // namespace

std::uint64_t run_count(const Scene& scene) {
  if (const auto count = stated_count(ensemble_of(scene))) return *count;
  throw Error("ensemble.count is missing, and there is no sweep to give the number of runs",
              "ensemble.count");
}

std::uint64_t run_ensemble(const Scene& scene, const std::function<void(const Run&)>& take,
                           const EnsembleOptions& options) {
  scene::check_scene(scene);
  const auto heated = [](const Wall& wall) { return wall.temperature.has_value(); };
  if (options.stretch && std::ranges::any_of(scene.walls, heated))
    throw Error(
        "there is no Lyapunov exponent where a wall with a temperature draws velocities at random");
  const std::uint64_t end = end_of_range(scene, options);
  std::uint64_t next = options.first;
  const auto deliver = [&](const ensemble::Chunk& chunk) {
    for (const Run& run : std::span(chunk.buffer).first(chunk.finished)) take(run);
    next += chunk.finished;
    return chunk.finished == chunk.size;
  };
  const auto cancelled = [&] { return options.cancel != nullptr && options.cancel->load(); };
  if (cancelled()) return next;

  if (const unsigned threads = thread_count(options, end - next); threads > 1) {
    ensemble::Pool pool(scene, options, end, threads);
    while (const ensemble::Chunk* chunk = pool.next()) {
      if (!deliver(*chunk)) break;
    }
    return next;
  }
  ensemble::Worker worker(scene, options);
  for (ensemble::Chunk chunk; next < end && !cancelled();) {
    chunk.first = next;
    chunk.size = worker.appetite(end - next, 1);
    worker.fill(chunk, options.cancel);
    deliver(chunk);
  }
  return next;
}

Scene member(const Scene& scene, std::uint64_t index) {
  ensemble_of(scene);
  scene::check_scene(scene);
  ensemble::Runner runner(scene, {});
  Run run;
  runner.run(index, run, nullptr);
  if (run.cause == Run::Cause::invalid) {
    throw Error("run " + std::to_string(index) + " is invalid: " + run.message);
  }
  Scene plain = runner.scene();
  plain.until = run.time;
  return plain;
}

}  // namespace carom
