// One throw at a floor with restitution and friction. Metres, seconds and 1 kg; y up.
#pragma once

#include <vector>

#include "carom/rebound.hpp"

namespace carom::lab {

struct ThrowSetup {
  double restitution = 0.7;
  double friction = 0.25;
  double speed = 5;  ///< along the floor
  double spin = 16;  ///< backspin, which makes the friction impulse large enough to see
};

inline constexpr double throw_radius = 0.25;
inline constexpr double throw_drop = 1.8;  ///< with gravity 10, the ball lands at 6 m/s
inline constexpr double throw_time = 1.8;

struct ThrowSample {
  Vec2 position{};
  double angle = 0;
};

/// The flight, and the values of its first impact.
struct Throw {
  ThrowSetup setup{};
  std::vector<ThrowSample> samples{};  ///< evenly spaced in time, from 0 to `throw_time`
  std::vector<Vec2> path{};            ///< with a corner at each impact
  std::vector<Vec2> smooth_path{};     ///< the same throw without friction
  Vec2 touch{};
  Vec2 velocity_before{};
  ImpactResult result{};
  double impulse_along = 0;  ///< friction's, along +x
  double limit = 0;          ///< friction * normal impulse
  double slip_before = 0;    ///< of the ball's lowest point
  double slip_after = 0;

  [[nodiscard]] ThrowSample at(double time) const;
  [[nodiscard]] bool grips() const { return std::abs(slip_after) < 1e-9; }
};

Throw make_throw(const ThrowSetup& setup);

}  // namespace carom::lab
