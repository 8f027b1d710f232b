// A progress bar on standard error.
#pragma once

#include <chrono>
#include <cstddef>

namespace carom::cli {

/// Shows only on a terminal, and only once the work has taken half a second.
/// It erases itself when destroyed.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar(ProgressBar&&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ProgressBar& operator=(ProgressBar&&) = delete;
  ~ProgressBar();

  /// `done` runs from 0 to 1. Cheap enough to call often.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
  std::size_t drawn_width_ = 0;
};

}  // namespace carom::cli
