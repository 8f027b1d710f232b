// Advancing, and what the last advance left.
#include <limits>

#include "c/ids.hpp"
#include "c/results.hpp"
#include "definitions/rules.hpp"

using namespace carom;
using namespace carom::c;

namespace {

constexpr std::uint32_t most_threads = 1024;

constexpr carom_advance_options usual_advance{.events = 1,
                                              .until_idle = 0,
                                              .pair_events = 0,
                                              .threads = 1,
                                              .max_events = CAROM_UNLIMITED,
                                              .max_work = CAROM_UNLIMITED,
                                              .kinds = 0,
                                              .bodies = nullptr,
                                              .body_count = 0,
                                              .min_impulse = 0};

// Its bodies may be stale, since a removed body still has events to come.
EventFilter filter_of(const carom_advance_options& given) {
  definitions::Rules().amount("min_impulse", given.min_impulse);
  EventFilter filter{.min_impulse = given.min_impulse};
  for (int kind = 0; kind < std::numeric_limits<std::uint64_t>::digits; ++kind) {
    if ((given.kinds >> kind & 1U) != 0) filter.kinds.push_back(static_cast<EventKind>(kind));
  }
  for (const carom_id id : array_of(given.bodies, given.body_count, "bodies"))
    filter.bodies.push_back(body_of(id));
  return filter;
}

// Loans about bodies that are gone would pile up. Waiting until they have doubled keeps this cheap.
void prune_loans(carom_world& handle) {
  if (handle.loans.size() <= 2 * handle.loans_after_pruning) return;
  std::erase_if(handle.loans, [&](const auto& loan) {
    const carom_id subject = loan.first.second;
    return carom_kind_of(subject) != CAROM_NONE && !handle.world.contains(body_of(subject));
  });
  handle.loans_after_pruning = handle.loans.size();
}

carom_result advance_by(Progress (World::*advance)(double, const AdvanceOptions&),
                        carom_world* handle, double time, const carom_advance_options* options,
                        std::size_t size, carom_stop* stop) {
  return guarded([&] {
    World& world = world_of(handle);
    const auto given =
        options != nullptr ? read_sized(options, size, usual_advance) : usual_advance;
    if (given.threads < 1 || given.threads > most_threads)
      definitions::Rules().refuse("threads", given.threads, "from 1 to 1024");
    // With 0 a loop that goes on after each pause would never end.
    if (given.max_events == 0) definitions::Rules().refuse("max_events", 0, "1 or more");
    if (given.max_work == 0) definitions::Rules().refuse("max_work", 0, "1 or more");
    const EventFilter filter = filter_of(given);
    const bool filtered = given.kinds != 0 || given.body_count != 0 || given.min_impulse != 0;
    handle->progress = (world.*advance)(time, {.events = given.events != 0,
                                               .max_events = clamped(given.max_events),
                                               .max_work = given.max_work,
                                               .until_idle = given.until_idle != 0,
                                               .pair_events = given.pair_events != 0,
                                               .threads = given.threads,
                                               .filter = filtered ? &filter : nullptr});
    prune_loans(*handle);
    if (stop != nullptr) *stop = to_c(handle->progress.stopped);
  });
}

}  // namespace

carom_result carom_default_advance_options(carom_advance_options* options, size_t size) {
  return guarded([&] { write_sized(usual_advance, options, size); });
}

carom_result carom_advance_to(carom_world* world, double time, const carom_advance_options* options,
                              size_t size, carom_stop* stop) {
  return advance_by(&World::advance_to, world, time, options, size, stop);
}

carom_result carom_advance(carom_world* world, double duration,
                           const carom_advance_options* options, size_t size, carom_stop* stop) {
  return advance_by(&World::advance, world, duration, options, size, stop);
}

carom_result carom_events(carom_world* world, size_t size, const carom_event** events,
                          size_t* count) {
  return lending(world, __func__, [&](const World&, Loan& loan) {
    not_null(count, "count");
    *not_null(events, "events") = lend_sized<carom_event>(loan, world->progress.events, size);
    *count = world->progress.events.size();
  });
}

carom_result carom_stop_cause(carom_world* world, const char** message, const carom_id** crushed,
                              size_t* count) {
  return lending(world, __func__, [&](const World&, Loan& loan) {
    not_null(message, "message");
    lend_list(loan, to_c(world->progress.crushed), crushed, count);
    *message = loan.keep(world->progress.message);
  });
}
