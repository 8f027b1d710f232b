// Owns the balance of the balls' momentum, and each wall's share of it.
//
// Promises: start + from_walls + from_gravity + from_moves - lost is the balls' momentum, to
// rounding, as long as each impulse from outside them is booked.
#pragma once

#include "carom/world.hpp"
#include "engine/ball_store.hpp"
#include "engine/sum.hpp"

namespace carom::engine {

/// Sums from which a mean pressure follows.
struct Stress {
  // Of the impulse between two balls along the line of their centres, times its length.
  double impact_virial = 0;
  double load_virial = 0;
  // Of the sudden changes of the energy of translation, and of each times its time.
  double jolts = 0;
  double timed_jolts = 0;
};

class MomentumLedger {
 public:
  /// A new wall has this index.
  void open_wall(std::uint32_t wall);
  /// An impulse that a wall gives a ball.
  void book_wall(std::uint32_t wall, Vec2 impulse) { walls_[wall] += impulse; }
  void book_loss(Vec2 momentum) { lost_ += momentum; }
  void book_pair(double virial) { stress_.impact_virial += virial; }
  /// A sudden change of the energy of translation.
  void book_jolt(double energy, double now) {
    stress_.jolts += energy;
    stress_.timed_jolts += energy * now;
  }
  /// A lasting contact of two balls, over some time.
  void book_load(double virial) { stress_.load_virial += virial; }
  /// What an edit adds; `started` is as for energy.
  void book_edit(Vec2 momentum, bool started) { (started ? from_moves_ : start_) += momentum; }
  /// Books the weight of all balls up to `now`, before their mass or the gravity changes.
  void weigh(double now, Vec2 gravity, double added_mass);
  /// The impulse of zones' gravity beyond the world's.
  void book_weight(Vec2 impulse) { from_gravity_ += impulse; }
  /// What supports and drag did to a constrained ball, up to `wait` along its trajectory.
  void book_forces(const BallStore& balls, std::uint32_t ball, double wait, Vec2 gravity);
  /// Books all that is under way up to `now`. Visits every ball.
  void catch_up(const BallStore& balls, double now, Vec2 gravity);

  /// Without `end`.
  [[nodiscard]] Momentum totals() const;
  /// Only its changes mean anything: a snapshot without its cache starts it anew.
  [[nodiscard]] const Stress& stress() const { return stress_; }
  /// What the balls have given the wall.
  [[nodiscard]] Vec2 impulse_on(std::uint32_t wall) const { return Vec2{} - walls_[wall].value(); }

  /// Of a ledger that has caught up.
  void save(snapshot::WorldState& state) const;
  void load(const snapshot::WorldState& state, const BallStore& balls);
  void write_cache(snapshot::Writer& out) const;
  void read_cache(snapshot::Reader& in);

 private:
  template <class Self, class Visit>
  static void for_each_sum(Self& self, Visit visit);

  VectorSum start_;
  VectorSum from_gravity_;
  VectorSum from_moves_;
  VectorSum lost_;
  VectorSum from_old_walls_;      // whose index a later wall has taken
  std::vector<VectorSum> walls_;  // by index
  Stress stress_;
  Sum mass_;
  double weighed_at_ = 0;
};

}  // namespace carom::engine
