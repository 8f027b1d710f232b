#include "io/report/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <new>
#include <utility>

#include "definitions/memory.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t events_per_slice = 4096;
constexpr std::uint64_t work_per_slice = 100'000;
constexpr std::uint64_t work_per_trial = 1'000'000;

// The times k * every within a run. Products, since a running sum would drift.
class SampleTimes {
 public:
  SampleTimes(const RunPlan& plan, double start)
      : every_(plan.every.value_or(0)), until_(plan.until) {
    if (!plan.every) return;
    if (!std::isfinite(every_) || every_ <= 0) {
      throw Error(fmt::format("every must be more than 0, not {}", every_), "every");
    }
    if (until_ / every_ > 0x1p50) {
      throw Error(
          fmt::format("every = {} is too small to tell times near {} apart", every_, until_),
          "every");
    }
    index_ = std::floor(start / every_);
    while (index_ * every_ < start) ++index_;
  }

  [[nodiscard]] std::optional<double> next() const {
    // 3 * 0.1 is just over 0.3, and is still meant as the last sample of a run to 0.3.
    const double slack = until_ * (2 * std::numeric_limits<double>::epsilon());
    const double time = index_ * every_;
    if (every_ == 0 || time - until_ > slack) return std::nullopt;
    return std::min(time, until_);
  }

  [[nodiscard]] double left() const {
    return every_ == 0 ? 0 : std::floor(until_ / every_) + 1 - index_;
  }

  // The time of the sample that follows the next `count`.
  [[nodiscard]] double after(double count) const {
    return std::min((index_ + count) * every_, until_);
  }

  void pop() { ++index_; }

 private:
  double every_;
  double until_;
  double index_ = 0;
};

// A sample of no balls takes about as long as a row.
double rows_per_sample(const World& world) {
  return std::max(1.0, static_cast<double>(world.balls().size()));
}

bool may_stop_early(const World& world) {
  if (world.settings().max_impacts) return true;
  const auto moves = [&](WallId wall) {
    const Motion motion = world.wall(wall).motion;
    return motion != Motion{.epoch = motion.epoch};
  };
  const auto grows = [&](BallId ball) { return world.ball(ball).grow.has_value(); };
  return world.settings().on_crush == OnCrush::stop &&
         (std::ranges::any_of(world.walls(), moves) || std::ranges::any_of(world.balls(), grows));
}

// If a short trial on a copy cannot tell, a world that may stop early has the benefit of the doubt.
bool surely_reaches(const World& world, double time, const RunPlan& plan) {
  if (!may_stop_early(world)) return true;
  try {
    const AdvanceOptions options{
        .events = false, .max_work = work_per_trial, .cancel = plan.cancel};
    return World(world).advance_to(time, options).stopped == Stop::until;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

Error too_many_rows(double rows, const RunPlan& plan) {
  const std::string asked =
      fmt::format("every = {} asks for {:.3g} rows of {}", plan.every.value_or(0), rows,
                  plan.states ? "states" : "observables");
  if (rows > most_rows) {
    return Error(
        fmt::format("{}, and a run gives at most {:g}; raise it, or end sooner", asked, most_rows),
        "every");
  }
  const auto lack = definitions::lack_of_memory(rows * plan.bytes_per_row);
  return Error(asked + ", which need " + lack.value_or("more memory than is at hand"), "every");
}

// How many of `rows` a run can give.
double rows_allowed(double rows, const RunPlan& plan) {
  rows = std::min(rows, most_rows);
  const double bytes = rows * plan.bytes_per_row;
  const double at_hand = definitions::memory_at_hand(bytes);
  return at_hand < bytes ? at_hand / plan.bytes_per_row : rows;
}

}  // namespace

EventKind event_kind(std::string_view name, std::string_view key) {
  std::vector<std::string_view> names;
  for (std::uint8_t kind = 0; kind <= static_cast<std::uint8_t>(EventKind::absorb); ++kind) {
    names.push_back(to_string(EventKind{kind}));
    if (names.back() == name) return EventKind{kind};
  }
  throw Error(fmt::format("{}: {} is no kind of event; the kinds are {}", key, excerpt(name),
                          fmt::join(names, ", ")),
              std::string(key));
}

RunResult run(World& world, const RunPlan& plan, const Observer& observer) {
  if (!std::isfinite(plan.until) || plan.until < world.time()) {
    throw Error(fmt::format("until must be {} or more, not {}", world.time(), plan.until), "until");
  }
  SampleTimes samples(plan, world.time());
  const double per_sample = plan.states ? rows_per_sample(world) : 1;
  const double asked = samples.left() * per_sample;
  const double allowed = rows_allowed(asked, plan);
  if (allowed < asked &&
      surely_reaches(world, samples.after(std::floor(allowed / per_sample)), plan))
    throw too_many_rows(asked, plan);
  double rows = 0;
  RunResult result;
  // The first slice always keeps its events, to learn of push-outs at the start.
  AdvanceOptions options{.max_events = events_per_slice,
                         .max_work = work_per_slice,
                         .cancel = plan.cancel,
                         .pair_events = plan.pair_events,
                         .threads = plan.threads};
  while (true) {
    const std::optional<double> sample = samples.next();
    Progress progress = world.advance_to(sample.value_or(plan.until), options);
    options.events = static_cast<bool>(observer.on_event);
    for (const Event& event : progress.events) {
      if (event.kind == EventKind::push_out && !result.first_push_out)
        result.first_push_out = event;
      if (observer.on_event && plan.filter.passes(event)) observer.on_event(world, event);
    }
    if (observer.on_progress) observer.on_progress(world);

    if (progress.stopped == Stop::until && sample) {
      rows += per_sample;
      if (allowed < asked && rows > allowed) throw too_many_rows(asked, plan);
      if (observer.on_sample) observer.on_sample(world);
      samples.pop();
    } else if (progress.stopped != Stop::paused) {
      result.stopped = progress.stopped;
      result.message = std::move(progress.message);
      return result;
    }
    // A world without events never looks at the flag, and samples alone can take long.
    if (plan.cancel != nullptr && plan.cancel->load()) {
      result.stopped = Stop::interrupted;
      return result;
    }
  }
}

}  // namespace carom::io
