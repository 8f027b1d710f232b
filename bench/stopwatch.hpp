#pragma once

#include <ctime>

namespace carom::bench {

/// CPU time, which other programs on the machine disturb less than the wall clock.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
  }

 private:
  std::clock_t start_ = std::clock();
};

}  // namespace carom::bench
