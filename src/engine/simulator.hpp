// Owns the clock and the parts, and routes what one part gives to the part that acts on it.
//
// Promises: events are taken in order of time. An edit only marks what it disturbs, and the next
// call settles all of that before the clock goes on. An edit that throws has changed nothing.
#pragma once

#include <set>

#include "carom/world.hpp"
#include "engine/clusters/clusters.hpp"
#include "engine/contacts/contact_resolver.hpp"
#include "engine/edits/outline_edits.hpp"
#include "engine/heat/bath.hpp"
#include "engine/overlap/crush_watch.hpp"
#include "engine/overlap/jam_watch.hpp"

namespace carom::engine {

/// Raise this with any change of what the parts write to a snapshot's cache, or of what they would
/// do with it. Caches of other revisions are dropped.
constexpr std::uint64_t revision = 6;

class Simulator {
 public:
  explicit Simulator(const Settings& settings);

  Progress advance_to(double time, const AdvanceOptions& options);
  void separate();
  /// Makes room for this many balls, so that adding them takes no more memory than they need.
  void reserve(std::size_t balls) { balls_.reserve(balls); }

  // Edits. An index of `none` adds a body. Each `define` gives the index.

  /// With `revive` false, an absorbed ball stays out.
  std::uint32_t define(std::uint32_t index, const Ball& ball, bool revive = true);
  std::uint32_t define(std::uint32_t index, const Wall& wall);
  std::uint32_t define(std::uint32_t index, const Zone& zone);
  /// Does nothing to an absorbed ball.
  void set_motion(std::uint32_t ball, Vec2 velocity, double spin);
  /// These take a valid motion with a path and an epoch. A call that runs up to just the time
  /// `goal` leaves that instant to the next call, so what is driven from goal to goal does not stop
  /// at each.
  void drive_wall(std::uint32_t wall, Motion motion, double goal);
  void drive_zone(std::uint32_t zone, Motion motion, double goal);
  void remove_ball(std::uint32_t ball);
  void remove_wall(std::uint32_t wall);
  void remove_zone(std::uint32_t zone);
  void set_settings(const Settings& settings);

  // Looking.

  [[nodiscard]] double time() const { return now_; }
  [[nodiscard]] const BallStore& balls() const { return balls_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] physics::Particle particle(std::uint32_t ball) const {
    return balls_.particle(ball, now_, environment_.gravity());
  }
  [[nodiscard]] BallState state(std::uint32_t ball) const;
  [[nodiscard]] const BroadPhase& broad_phase() const { return broad_phase_; }
  /// The same walls, zones and time, with this ball as its only one, at index 0. It shares the
  /// walls and zones, and their indexes.
  [[nodiscard]] Simulator with_only(std::uint32_t ball) const;
  /// With all impulses booked up to now. Visits every ball.
  [[nodiscard]] MomentumLedger momentum() const;
  /// With all loads booked up to now.
  [[nodiscard]] Stress stress() const;
  [[nodiscard]] const Roster& roster() const { return clusters_.roster(); }
  /// Throws `BrokenInvariant` if any part's promises do not hold. Visits every body.
  void validate() const;

  // Snapshots.

  [[nodiscard]] snapshot::WorldState save() const;
  void write_cache(snapshot::Writer& out) const;
  /// Needs `read_cache` or `resume` before any other use.
  explicit Simulator(const snapshot::WorldState& state);
  /// False if the cache does not fit the state; this simulator must then be thrown away.
  bool read_cache(std::string_view cache, const snapshot::WorldState& state);
  /// Works out anew what a cache would have held.
  void resume(const snapshot::WorldState& state);

 private:
  Context present() { return {now_, balls_, journal_, environment_, broad_phase_}; }
  std::optional<Stop> reason_to_stop(double time, double last, const AdvanceOptions& options,
                                     std::uint64_t work_done, double next_event);
  Progress finish(Stop cause);
  void take_events(EventQueue::Entry next, double last, std::uint64_t most, std::size_t most_held);
  void take(const Context& context, std::uint32_t ball);
  void route(const Context& context, const Resolution& resolution);
  void step_clusters(physics::Workers& workers);
  /// Of a wall or zone, or of a velocity that the thermostat draws.
  [[nodiscard]] double next_jump() const {
    return std::min(environment_.next_jump(), bath_.next());
  }
  void pass_jump();
  void review_grid();
  bool absorb_crushed();

  Editing editing() { return {present(), scheduler_, clusters_.roster()}; }
  Editing begin_edit();
  void repeat_walls(const std::optional<Box>& cell);
  [[nodiscard]] bool untidy() const;
  void refresh_indexes(const Context& context);
  void push_out_next(bool strict);
  void settle_next();
  void validate_structure() const;

  double now_ = 0;
  std::optional<Crush> crush_;  // stops the clock until an edit
  std::set<double> goals_;      // of drives

  // The disturbed balls are all pushed out, and then all settled. A call may pause after any one.
  struct Tidying {
    std::uint64_t cleared = 0;  // of the list of those balls, the first so many are pushed out
    std::uint64_t batch = 0;    // and once that was all of them, so many are to be settled
    std::uint64_t settled = 0;
  } tidying_;

  // Each part uses only those above it.
  BallStore balls_;
  Journal journal_;
  Environment environment_;
  BroadPhase broad_phase_;
  Scheduler scheduler_;
  Bath bath_;
  Scratch<ContactResolver> resolver_;
  Scratch<Depenetrator> depenetrator_;
  Scratch<CrushWatch> crush_watch_;
  JamWatch jam_watch_;
  Clusters clusters_;
  Scratch<OutlineEdits> outline_edits_;
};

}  // namespace carom::engine
