/// Many runs of one scene, each with its own values: see `Scene::ensemble`.
///
/// Run k depends only on the scene, the seed and k. Threads, instruction sets and ranges change no
/// bit of it.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// An impact that `Ensemble::record` asked for. The state is the ball's, just after it.
struct Hit {
  std::uint64_t number = 0;  ///< among the run's impacts that `record` selects, from 0
  double time = 0;
  std::string ball{};
  std::string other{};
  Vec2 position{};
  Vec2 velocity{};
  double spin = 0;
  Vec2 normal{};                  ///< unit, towards the ball
  std::optional<double> phase{};  ///< of an oscillating wall: its sine's argument, in [0, 2 pi)
  bool operator==(const Hit&) const = default;
};

/// Sums over the flights from one impact of a ball to its next.
struct FreePaths {
  std::uint64_t count = 0;
  double length = 0;  ///< of the straight lines between the two places
  bool operator==(const FreePaths&) const = default;
};

/// How much a tiny change of the state grew, after `Record::skip` impacts if that is given.
/// The largest Lyapunov exponent is `log_growth` over `time`, or over `impacts`. It is
/// about 0, never less, where a direction is neutral, as along a level plate.
struct Stretch {
  double log_growth = 0;
  double time = 0;
  std::uint64_t impacts = 0;
  bool operator==(const Stretch&) const = default;
};

struct Run {
  /// `escaped`, `crushed` and `invalid` are failures.
  enum class Cause : std::uint8_t { resting, until, max_impacts, escaped, crushed, invalid, zone };

  std::uint64_t index = 0;
  std::vector<double> values{};  ///< one for each of `Ensemble::vary`
  double time = 0;
  std::uint64_t impacts = 0;
  /// "until", "max_impacts", "resting", the name of the zone that absorbed the last ball, or a
  /// failure: "invalid", "crushed", or "escaped" where nothing would ever end the run.
  /// A cause whose name an absorbing zone has taken is followed by " (no zone)".
  std::string ended{};
  std::string message{};  ///< why it is invalid or was crushed
  Vec2 position{};        ///< of the first ball; NaN if the run is invalid
  Vec2 velocity{};
  bool vectorised = false;  ///< it took the vector path, which gives the same bits sooner
  std::vector<Hit> hits{};
  FreePaths free_paths{};
  Stretch stretch{};
  Cause cause = Cause::until;  ///< the kind of ending, whatever the zones are called
  double energy = 0;           ///< of all balls, as `Energy::end`; NaN if the run is invalid
  Vec2 displacement{};         ///< of the first ball from its start, through any wraps; likewise
};

struct EnsembleOptions {
  std::uint64_t first = 0;
  std::optional<std::uint64_t> end{};  ///< one past the last run; unset: `run_count`
  unsigned threads = 0;                ///< 0: one for each processor
  bool vectorise = true;               ///< with false, every run takes the engine
  bool free_paths = false;             ///< fills `Run::free_paths`
  bool stretch = false;                ///< fills `Run::stretch`; every run then takes the engine
  const std::atomic<bool>* cancel = nullptr;  ///< may be set by another thread or a signal
};

/// `Ensemble::count`, or else the size of the sweeps' grid. Throws `Error` if there is neither.
std::uint64_t run_count(const Scene& scene);

/// Calls `take` with each run in order, on the calling thread; memory does not grow with the
/// count. Gives the first run that was not taken, which is the end unless it was cancelled.
/// Throws `Error` for a bad ensemble or range. An exception from `take` ends the call.
std::uint64_t run_ensemble(const Scene& scene, const std::function<void(const Run&)>& take,
                           const EnsembleOptions& options = {});

/// Run `index` as a plain scene, which ends where that run does and with the same bits.
/// This has to do the run, and throws `Error` if it is invalid.
Scene member(const Scene& scene, std::uint64_t index);

}  // namespace carom
