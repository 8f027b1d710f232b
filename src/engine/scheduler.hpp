// Owns the queue, of which it is the only writer, and each ball's prediction. Gives the next event.
//
// Promises: each ball has at most one pending event, the earliest that it knows of. Of two balls
// that will meet, at least one knows. A predicted time follows from the balls' motions alone, never
// from the grid or from when it was asked for. Ties go by the ball's index.
#pragma once

#include "engine/context.hpp"
#include "engine/event_queue.hpp"

namespace carom::engine {

class Scheduler {
 public:
  /// Makes room for this many balls.
  void fit(std::size_t balls) { queue_.resize(balls); }

  /// The earliest entry; its time is `never` if there is none.
  EventQueue::Entry next() { return queue_.peek(); }
  /// For the ball whose turn it is. True if something happens to it, as its record says. Otherwise
  /// it only left its cell or its prediction was void, and it has a new one.
  bool confirm(const Context& context, std::uint32_t ball);

  /// Finds the ball's next event.
  void predict(const Context& context, std::uint32_t ball) { predict_after(context, ball, none); }
  /// The same, for a ball whose neighbours have just been listed. `known` is an earlier finding.
  void predict_among(const Context& context, std::uint32_t ball, const Neighbours& near,
                     Encounter known = {});
  void cancel(std::uint32_t ball) { queue_.set(ball, never); }
  /// Drops the ball's prediction. It makes a new one before the clock goes on.
  void look_again(const Context& context, std::uint32_t ball) {
    context.balls.body(ball).due = Due::look;
    queue_.set(ball, context.now);
  }
  /// When the ball's turn comes.
  [[nodiscard]] double time_of(std::uint32_t ball) const { return queue_.time_of(ball); }
  /// Rebuilds the grid, and predicts anew for all balls that are not disturbed.
  void refit_grid(const Context& context, bool coarsen);

  /// An island's watchers are the balls outside it that have a neighbour in it, and so must look
  /// again after its next step. One may be listed twice, or be gone.
  void take_watchers(std::uint32_t island, std::vector<std::uint32_t>& taken);
  void pass_watchers(std::uint32_t from, std::uint32_t to);

  void write_cache(snapshot::Writer& out, const BallStore& balls) const;
  void read_cache(snapshot::Reader& in, BallStore& balls);
  void validate(const BallStore& balls, const ZoneStore& zones, double now) const;

 private:
  void watch(std::uint32_t island, std::uint32_t ball);
  void prefetch_coming(const Context& context) const;
  void predict_after(const Context& context, std::uint32_t ball, std::uint32_t crossed);
  void predict_in_the_open(const Context& context, std::uint32_t ball, Encounter known);
  void predict_fully(const Context& context, std::uint32_t ball, const Neighbours& near,
                     Encounter known);
  Encounter first_encounter_before(const Context& context, std::uint32_t ball,
                                   const Neighbours& near, Encounter first, double limit);
  double time_in_any_mode(const Context& context, std::uint32_t ball, std::uint32_t index,
                          Vec2 shift);
  template <bool falls>
  Encounter first_encounter(const Context& context, std::uint32_t ball, const Neighbours& near,
                            Encounter first);

  EventQueue queue_;
  std::vector<std::vector<std::uint32_t>> watchers_;  // by island
  Scratch<Neighbours> near_;
};

}  // namespace carom::engine
