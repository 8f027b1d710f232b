// Moves a stage through time, a few milliseconds of work at a go.
#pragma once

#include <functional>
#include <optional>

#include "stage.hpp"

namespace carom::lab {

class Transport {
 public:
  explicit Transport(Stage& stage) : stage_(stage) {}

  bool playing = false;
  double speed = 1;  ///< times the scene's own

  /// The scene's time that passes in these seconds of play.
  [[nodiscard]] double span_of(double seconds) const {
    return seconds * speed * stage_.scene().view.speed;
  }
  /// Where the timeline ends: at the scene's `until`, or as far as the run has gone.
  [[nodiscard]] double end() const;

  /// The time that was asked for, or else the present one.
  [[nodiscard]] double heading_for() const {
    return goal_ && !searching_ && !playing ? *goal_ : stage_.world().time();
  }

  void go_to(double time);
  void go_to_next_impact();
  void halt();
  /// Whether a move that was asked for is unfinished.
  [[nodiscard]] bool busy() const { return goal_.has_value(); }
  [[nodiscard]] bool searching() const { return searching_; }
  /// Whether the last search found no impact.
  [[nodiscard]] bool no_impact() const { return no_impact_; }
  /// With `sample`, a move forwards stops at moments along the way, until it returns true at each.
  void work(Budget budget, const std::function<bool()>& sample);

 private:
  void search(Budget budget, bool sampled);
  void walk(Budget budget, const std::function<bool()>& sample);

  Stage& stage_;
  std::optional<double> goal_;
  double origin_ = 0;
  int samples_taken_ = 0;
  bool searching_ = false;
  bool no_impact_ = false;
};

}  // namespace carom::lab
