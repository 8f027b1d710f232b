// Two balls that touch, and what the law makes of their velocities.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "model/playback.hpp"

namespace carom::lab {

/// The tips of the two velocities, and the second ball, which rolls round the first.
enum class PairHandle : std::uint8_t { first_tip, second_tip, second_ball };

struct PairBall {
  Vec2 velocity{};
  double radius = 1;
  double mass = 1;
};

/// The first ball is at the origin.
struct PairSetup {
  std::array<PairBall, 2> balls{};
  double bearing = 0;  ///< of the second ball from the first, in radians
  double restitution = 1;
  double arrow_time = 1;  ///< a velocity is drawn as the way covered in this time
  bool y_down = false;
  std::string caption{};
  /// The simulation's velocities after the impact, until something is changed.
  std::optional<std::array<Vec2, 2>> recorded{};

  [[nodiscard]] Vec2 center(std::size_t ball) const;
  [[nodiscard]] Vec2 point(PairHandle handle) const;
  void move(PairHandle handle, Vec2 to);
  /// Moved velocities land on multiples of this, so that the values stay short.
  [[nodiscard]] double velocity_step() const;
};

std::optional<PairSetup> pair_preset(int number);
PairSetup pair_of_impact(const LoggedEvent& impact, bool y_down, std::string caption);

/// Just before the impact, or just after it.
struct PairMoment {
  std::array<Vec2, 2> velocities{};
  std::array<Vec2, 2> momenta{};
  Vec2 momentum{};
  Vec2 drift{};       ///< the velocity of the centre of mass
  double energy = 0;  ///< of translation
};

struct PairValues {
  Vec2 center_of_mass{};
  PairMoment before{};
  PairMoment after{};
  double momentum_scale = 0;  ///< the sum of the momenta's sizes, to tell rounding from a change
  bool hits = false;
  bool rubbed = false;    ///< friction acted in the recorded impact
  bool conserved = true;  ///< false if a third body took part in the recorded impact
};

/// Each ball rebounds as from a wall that moves with the centre of mass.
PairValues pair_values(const PairSetup& setup);

}  // namespace carom::lab
