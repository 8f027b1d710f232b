// Owns the islands, each member's record, and the order of the steps to come.
//
// Promises: a ball is in a cluster exactly if one island lists it, and an island's loads name only
// its own balls. What one island does, and when, depends on no island that it does not meet.
#pragma once

#include <set>
#include <tuple>

#include "engine/clusters/island.hpp"
#include "engine/scheduler.hpp"

namespace carom::engine {

class Roster {
 public:
  // Joining and leaving. Each of these has the island take a step at once.

  /// Has the ball stepped for at least `stay` steps, which wakes its island. Gives that island.
  std::uint32_t enlist(const Context& context, Scheduler& scheduler, std::uint32_t ball,
                       double stay);
  /// Of two islands that have just been enlisted from. Gives the one that is left.
  std::uint32_t merge(const Context& context, Scheduler& scheduler, std::uint32_t one,
                      std::uint32_t other);
  /// For a ball of a cluster that is about to be taken out. Ends its contacts.
  void dismiss(const Context& context, Scheduler& scheduler, std::uint32_t ball);
  /// Ends the loads of a wall that is removed, in an island that has just been enlisted from.
  void forget_wall(const Context& context, std::uint32_t id, std::uint32_t wall);

  // Leaning: the one lasting contact of a ball that is told without `pair_events`.

  void begin_leaning(const Context& context, std::uint32_t ball, const physics::Particle& state,
                     std::uint32_t on, Vec2 normal);
  /// If it leans.
  void end_leaning(const Context& context, std::uint32_t ball);
  /// Of all that lean on this ball, which is about to be removed.
  void end_leaning_on(const Context& context, std::uint32_t ball);

  // Islands.

  [[nodiscard]] Island& island(std::uint32_t id) { return islands_[id]; }
  /// Some are empty.
  [[nodiscard]] const std::vector<Island>& islands() const { return islands_; }
  template <class Visit>
  void for_each_awake(Visit visit) const {
    for (const auto& [time, rank, id] : clock_) {
      if (!islands_[id].asleep) visit(islands_[id]);
    }
  }
  /// An empty one. References to the others end here.
  std::uint32_t add_island();
  void drop_island(std::uint32_t id);
  /// Books the impulses of its loads up to now, and uses up that share of its members' stay.
  void settle(const Context& context, std::uint32_t id);
  /// The impulses that are not yet booked.
  void book_pending(const BallStore& balls, MomentumLedger& ledger, double now) const;

  // The clock.

  void schedule(std::uint32_t id, double time);
  [[nodiscard]] double next_step() const { return next_step_; }
  [[nodiscard]] std::uint32_t next_island() const { return std::get<2>(*clock_.begin()); }

  [[nodiscard]] ClusterMember& member(std::uint32_t ball) { return members_[ball]; }
  [[nodiscard]] const ClusterMember& member(std::uint32_t ball) const { return members_[ball]; }

  // Snapshots.

  void save(snapshot::WorldState& state, const BallStore& balls) const;
  /// Takes what does not depend on the islands. Needs `read_cache` or `resume` after it.
  void load(const snapshot::WorldState& state, const BallStore& balls);
  void write_cache(snapshot::Writer& out, const BallStore& balls) const;
  void read_cache(snapshot::Reader& in, const snapshot::WorldState& state, BallStore& balls);
  /// Makes one island of all that sleep and one of all that are awake, which its step will split.
  void resume(const Context& context, const snapshot::WorldState& state);
  void validate(const BallStore& balls, const WallStore& walls, double now) const;

 private:
  void wake(const Context& context, Scheduler& scheduler, std::uint32_t id);
  void take_supports(BallStore& balls, std::uint32_t ball, Island& island);

  std::vector<Island> islands_;
  std::vector<std::uint32_t> unused_;
  std::vector<ClusterMember> members_;  // by ball; empty until one is enlisted
  std::vector<std::uint32_t> leaners_;  // likewise: how many lean on it
  std::set<std::tuple<double, std::uint32_t, std::uint32_t>> clock_;  // time, rank and island
  double next_step_ = never;
};

/// Tells of the `contact` or `release` of a load.
void emit_load(const Context& context, EventKind kind, const Load& load,
               const physics::Particle& state);

}  // namespace carom::engine
