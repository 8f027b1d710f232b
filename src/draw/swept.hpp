// A swept value as an axis of a chart.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "carom/scene.hpp"
#include "draw/plot.hpp"

namespace carom::draw {

struct Swept {
  std::string key{};
  std::size_t place = 0;  ///< in `Run::values`
  Sweep sweep{};

  /// Half a step wider than the sweep at each end, so that each value is in the middle of a cell.
  [[nodiscard]] Range range() const {
    const auto [low, high] = std::minmax(sweep.first, sweep.last);
    const double gaps = std::max(static_cast<double>(sweep.steps) - 1, 1.0);
    const double half = high > low ? (high - low) / gaps / 2 : std::max(std::fabs(low), 1.0) / 2;
    return {low - half, high + half};
  }

  [[nodiscard]] std::size_t cells(std::uint64_t most) const {
    return sweep.first == sweep.last ? 1 : std::clamp<std::uint64_t>(sweep.steps, 1, most);
  }
};

inline std::vector<Swept> sweeps_of(const Ensemble& ensemble) {
  std::vector<Swept> sweeps;
  for (std::size_t i = 0; i < ensemble.vary.size(); ++i) {
    const Vary& vary = ensemble.vary[i];
    if (const auto* sweep = std::get_if<Sweep>(&vary.values))
      sweeps.push_back({vary.key, i, *sweep});
  }
  return sweeps;
}

}  // namespace carom::draw
