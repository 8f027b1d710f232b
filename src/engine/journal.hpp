// Owns what a world has to tell: its events, its ledgers and its counters.
//
// Promises: start + from_walls + from_moves - lost is the balls' energy, to rounding, as long as
// each change of a ball's energy is booked. Events are kept in the order of recording.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "carom/world.hpp"
#include "engine/momentum_ledger.hpp"
#include "physics/impacts.hpp"

namespace carom::engine {

/// What balls have done along their trajectories, but for the impulses of supports and drag.
struct Accrual {
  physics::Exchange exchange{};
  double from_moves = 0;
  Vec2 from_zones{};  ///< the impulse of their gravity beyond the world's

  /// Up to `wait` after the trajectory's start.
  void add(const BallStore& balls, std::uint32_t ball, double wait) {
    const physics::Trajectory::Term done = balls.trajectory(ball).at(wait).value;
    const double mass = balls.body(ball).mass;
    const Vec2 weight = balls.extras(ball)->extra_gravity * mass;
    exchange.from_walls += mass * done.from_walls;
    exchange.lost += mass * done.lost;
    from_moves +=
        mass * dot(balls.extras(ball)->extra_gravity, done.position - balls.flight(ball).position);
    from_zones += weight * wait;
    const double widening = balls.growth(ball) * wait;
    exchange.from_growth += mass * balls.extras(ball)->growth_power * wait;
    if (widening == 0) return;
    // Its spin stays while its moment of inertia changes.
    exchange.from_growth += mass * done.spin * done.spin * widening *
                            (balls.flight(ball).radius + widening / 2) /
                            balls.inverse_inertia(ball);
  }
};

class Journal {
 public:
  // The ledger.

  void book(const physics::Exchange& exchange) { ledger_.book(exchange); }
  void book_loss(double energy) { ledger_.lost += energy; }
  /// What a wrap or a push-out adds.
  void book_move(double energy) { ledger_.from_moves += energy; }
  /// What an edit adds. Until time first advances, it is part of the start.
  void book_edit(double energy) { (started_ ? ledger_.from_moves : ledger_.start) += energy; }
  /// For a ball that an edit puts in, with `sign` 1, or takes out, with -1.
  void book_edit(const physics::Particle& ball, double sign, double now, Vec2 gravity) {
    book_edit(sign * energy_of(ball, gravity));
    momentum_.book_edit(ball.velocity * (sign * ball.mass), started_);
    momentum_.weigh(now, gravity, sign * ball.mass);
  }
  void book(const Accrual& accrual) {
    ledger_.book(accrual);
    momentum_.book_weight(accrual.from_zones);
  }
  /// What the ball did along its trajectory, if it has one, which ends `wait` after its start.
  void book_trajectory(const BallStore& balls, std::uint32_t ball, double wait, Vec2 gravity) {
    if (balls.flight(ball).has_trajectory()) [[unlikely]]
      book_forces(balls, ball, wait, gravity);
  }
  [[nodiscard]] MomentumLedger& momentum() { return momentum_; }
  [[nodiscard]] const MomentumLedger& momentum() const { return momentum_; }
  /// With the trajectories that are under way booked up to `now`. Visits every ball.
  [[nodiscard]] Energy energy(const BallStore& balls, double now, Vec2 gravity) const;

  // Events.

  /// Starts a call of `advance`, whose options say which events are kept until `end_call`.
  void begin_call(const AdvanceOptions& options);
  /// Hands out the events.
  std::vector<Event> end_call() {
    recording_ = true;
    filter_.reset();
    return std::exchange(events_, {});
  }
  [[nodiscard]] bool recording() const { return recording_; }
  /// Whether each pair in a cluster gets its own `contact`.
  [[nodiscard]] bool tells_pairs() const { return pairs_; }
  [[nodiscard]] std::size_t events_held() const { return events_.size(); }
  void record(const Event& event) {
    assert(events_.empty() || events_.back().time <= event.time);
    if (recording_ && (!filter_ || filter_->passes(event))) events_.push_back(event);
  }

  /// For a body that is being removed. If events are held, they may name it.
  void remember(BodyId id, std::string name, std::uint64_t user_data) {
    if (!events_.empty()) departed_.emplace(id, snapshot::Departed{id, std::move(name), user_data});
  }
  /// That body, until the call after the one that hands those events out; otherwise null.
  [[nodiscard]] const snapshot::Departed* departed(BodyId id) const {
    const auto found = departed_.find(id);
    return found != departed_.end() ? &found->second : nullptr;
  }

  // Counters.

  void count_impact() { ++impacts_; }
  void count_push_out() { ++push_outs_; }
  void note_stepping() { ever_stepped_ = true; }
  /// In units of `AdvanceOptions::max_work`.
  void count_work(std::uint64_t units) { work_ += units; }
  [[nodiscard]] std::uint64_t impacts() const { return impacts_; }
  [[nodiscard]] std::uint64_t push_outs() const { return push_outs_; }
  [[nodiscard]] bool ever_stepped() const { return ever_stepped_; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

  // Snapshots.

  void save(snapshot::WorldState& state, const BallStore& balls) const;
  void load(const snapshot::WorldState& state, const BallStore& balls);
  void write_cache(snapshot::Writer& out) const;
  void read_cache(snapshot::Reader& in);

 private:
  struct Ledger {
    Sum start;
    Sum from_walls;
    Sum from_moves;
    Sum lost;

    void book(const physics::Exchange& exchange) {
      from_walls += exchange.from_walls;
      lost += exchange.lost;
      if (exchange.from_growth != 0) from_moves += exchange.from_growth;
    }
    void book(const Accrual& accrual) {
      book(accrual.exchange);
      from_moves += accrual.from_moves;
    }
  };

  void book_forces(const BallStore& balls, std::uint32_t ball, double wait, Vec2 gravity);
  [[nodiscard]] Ledger ledger_at(const BallStore& balls, double now) const;

  Ledger ledger_;
  MomentumLedger momentum_;
  std::vector<Event> events_;
  std::optional<EventFilter> filter_;
  std::map<BodyId, snapshot::Departed> departed_;
  std::uint64_t impacts_ = 0;
  std::uint64_t push_outs_ = 0;
  std::uint64_t work_ = 0;
  bool started_ = false;
  bool ever_stepped_ = false;
  bool recording_ = true;
  bool pairs_ = false;
};

}  // namespace carom::engine
