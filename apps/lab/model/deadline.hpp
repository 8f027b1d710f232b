// The end of a budget.
#pragma once

#include <chrono>

#include "playback.hpp"

namespace carom::lab {

class Deadline {
 public:
  explicit Deadline(Budget budget) : budget_(budget) {}

  [[nodiscard]] Budget spent() const { return std::chrono::steady_clock::now() - start_; }
  [[nodiscard]] bool passed() const { return spent() >= budget_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Budget budget_;
};

/// About a millisecond of the engine's work.
constexpr std::uint64_t slice_of_work = 1000;

}  // namespace carom::lab
