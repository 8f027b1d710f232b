// The balls' energy and momentum over the last stretch of a run, for the graphs.
#pragma once

#include <deque>

#include "carom/world.hpp"

namespace carom::lab {

struct Totals {
  double time = 0;
  double kinetic = 0;
  double potential = 0;
  Vec2 momentum{};
};

class History {
 public:
  /// Adds the present totals, and keeps only those of the `span` before them.
  void note(const World& world, double span);
  void clear() { totals_.clear(); }
  /// Oldest first; a few hundred at most.
  [[nodiscard]] const std::deque<Totals>& totals() const { return totals_; }

 private:
  std::deque<Totals> totals_;
};

}  // namespace carom::lab
