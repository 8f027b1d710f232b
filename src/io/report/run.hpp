// A whole run, watched as it goes, in constant memory.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "carom/world.hpp"

namespace carom::io {

struct RunPlan {
  double until = 0;
  std::optional<double> every{};  ///< samples are taken at the multiples of this
  const std::atomic<bool>* cancel = nullptr;
  bool pair_events = false;
  unsigned threads = 1;
  EventFilter filter{};
  double bytes_per_row = 0;  ///< the least that a row of states takes, if the caller keeps them
  bool states = true;        ///< a sample has a row for each ball, and not just one
};

/// Each may be empty. An exception from one ends the run and leaves the world usable.
struct Observer {
  /// In order of time; the world may already be past the event.
  std::function<void(const World&, const Event&)> on_event{};
  /// The world is at the sample's time, after all events up to and including it.
  std::function<void(const World&)> on_sample{};
  /// After each slice of work, which takes a small part of a second.
  std::function<void(const World&)> on_progress{};
};

struct RunResult {
  Stop stopped = Stop::until;  ///< never `paused`
  std::string message{};       ///< why the world cannot go on
  /// The first push-out, if it came at the start or events were observed.
  std::optional<Event> first_push_out{};
};

/// The kind of event with this name. Throws `Error`, with `key`, if there is none.
EventKind event_kind(std::string_view name, std::string_view key);

inline constexpr double most_rows = 1e10;

/// Advances `world` to `plan.until`, or until it stops. Throws `Error` for a bad plan, and for more
/// rows of states than `most_rows` or than memory holds: at once, unless the world may stop before
/// it has given that many.
RunResult run(World& world, const RunPlan& plan, const Observer& observer = {});

}  // namespace carom::io
