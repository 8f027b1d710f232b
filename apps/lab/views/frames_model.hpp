// A ball and a bat on one line, simulated through their impact.
#pragma once

#include <optional>

namespace carom::lab {

/// The ball, of mass 1, is to the left of the bat.
struct FramesSetup {
  double ball = 2;
  double bat = -8;
  double restitution = 1;
  std::optional<double> bat_mass{};  ///< unset: driven, so that nothing slows it
};

/// The swing lasts this long, and the impact comes halfway.
inline constexpr double swing_time = 2;

/// The places are those of the two faces that touch; they meet at 0.
struct SwingState {
  double ball_place = 0;
  double bat_place = 0;
  double ball_velocity = 0;
  double bat_velocity = 0;
};

SwingState swing_at(const FramesSetup& setup, double time);

struct FramesValues {
  bool hits = false;
  double ball_after = 0;
  double bat_after = 0;
  double bat_ignored = 0;  ///< the law without w
  double seen_before = 0;  ///< the ball, in the frame that the bat had before the impact
  double seen_after = 0;
  double driven_after = 0;  ///< what a bat of endless mass gives
  double impulse = 0;
  double mean_bat_velocity = 0;  ///< during the impact
  double work = 0;
  double energy_before = 0;  ///< the ball's
  double energy_after = 0;
  double lost = 0;
};

FramesValues frames_values(const FramesSetup& setup);

}  // namespace carom::lab
