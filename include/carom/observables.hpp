/// What an experiment measures of all its balls, without keeping events.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/world.hpp"

namespace carom {

/// Of the N balls that are not absorbed. Boltzmann's constant is 1.
struct Observables {
  double time = 0;
  /// The energy of translation in the frame of the centre of mass, over N - 1; 0 for one ball.
  double temperature = 0;
  double kinetic_energy = 0;  ///< of motion and spin
  Vec2 momentum{};
  /// From where the gauge first saw each ball, through any wraps.
  double mean_square_displacement = 0;
  std::uint64_t impacts = 0;              ///< since time 0
  std::optional<double> area_fraction{};  ///< only in a periodic box
  /// Likewise: (N T + virial / 2) / area, as a mean since the last reading. The virial has the
  /// impacts and lasting contacts between balls, but not those with walls. Unset if no time passed.
  std::optional<double> pressure{};
};

/// Reads one world, or copies and snapshots of it, at times that do not decrease. It changes
/// nothing in the world.
class Gauge {
 public:
  /// Displacements and the first interval start now.
  explicit Gauge(const World& world);

  /// Visits every ball. Throws `Error` if the world is earlier than at the last reading.
  Observables read(const World& world);

 private:
  struct Origin {
    BallId ball{};
    Vec2 position{};
  };

  std::vector<Origin> origins_;
  double time_ = 0;
  double thermal_energy_ = 0;
  double virial_ = 0;
  double jolts_ = 0;
  double timed_jolts_ = 0;
};

}  // namespace carom
