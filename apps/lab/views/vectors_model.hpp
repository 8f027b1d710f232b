// The points of the Vectors view, and the values that the library gives for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carom/event.hpp"
#include "carom/rebound.hpp"

namespace carom::lab {

/// `ball` is `a` and `v` together.
enum class VectorsHandle : std::uint8_t { v, a, b, c, d, ball };

struct VectorsSetup {
  Vec2 a{};  ///< the ball's centre
  Vec2 velocity{};
  Vec2 b{};
  Vec2 c{};
  std::optional<Vec2> d{};
  double radius = 150;
  double restitution = 0.5;
  Vec2 wall_velocity{};
  double arrow_time = 1;  ///< a velocity is drawn as the way covered in this time
  bool y_down = true;
  bool show_corrected = true;
  std::string caption{};
  std::optional<Vec2> recorded{};  ///< the simulation's rebound, until something is changed

  [[nodiscard]] std::optional<Vec2> point(VectorsHandle handle) const;
  void move(VectorsHandle handle, Vec2 to);
  void set_restitution(double value);
};

std::optional<VectorsSetup> vectors_preset(int number);

/// The speed at which the two part over that at which they met, from 0 to 1.
double measured_restitution(const Event& impact);

/// For an impact on a wall.
VectorsSetup setup_of_impact(const Event& event, double radius, bool y_down, std::string caption);

struct WallValues {
  Vec2 normal{};
  ReboundSteps steps{};
  double normal_speed = 0;
  double normal_speed_after = 0;
  double distance = 0;
  Vec2 foot{};
  std::optional<double> clearance{};  ///< in radii; a point has none
  std::optional<Vec2> corrected{};    ///< if the ball overlaps
  std::optional<Vec2> projection{};   ///< of b -> d on the normal
  bool friction_acted = false;        ///< in the recorded impact
  bool kicked = false;                ///< likewise
};

/// Nothing if the wall's points coincide.
std::optional<WallValues> wall_values(const VectorsSetup& setup);

}  // namespace carom::lab
