// A ball that slows on a table, exactly and frame by frame. Metres and seconds.
#pragma once

#include <vector>

namespace carom::lab {

inline constexpr double table_speed = 2;
inline constexpr double table_time = 3.6;
inline constexpr double table_frame = 0.1;  ///< long, so that the jitter can be seen

struct SlideSample {
  double time = 0;
  double distance = 0;
  double velocity = 0;
};

struct Slide {
  double deceleration = 0;
  std::vector<SlideSample> exact{};
  std::vector<SlideSample> by_frames{};  ///< one for each frame
  int reversals = 0;                     ///< of the frame-by-frame velocity
};

Slide make_slide(double deceleration = 1.5);

/// The last of `samples` that is not after `time`.
SlideSample sample_at(const std::vector<SlideSample>& samples, double time);

}  // namespace carom::lab
