// A gas between a wall that can be heated and a piston, and what is measured of it.
#pragma once

#include <deque>
#include <vector>

#include "carom/observables.hpp"

namespace carom::lab {

/// The vessel's corner is at the origin, and its left wall is the heated one. Masses are 1.
struct GasSetup {
  static constexpr int balls = 300;
  static constexpr double radius = 0.04;
  static constexpr double height = 5;
  static constexpr double narrowest = 2.5;
  static constexpr double widest = 10;
  static constexpr double coldest = 0.2;
  static constexpr double hottest = 4;

  double width = widest;  ///< where the piston is to go
  bool heated = false;
  double wall_temperature = 3;
};

struct GasReading {
  double time = 0;
  double temperature = 0;
  double pressure = 0;        ///< the walls' impulses over length and time, as a running mean
  double ideal_pressure = 0;  ///< N T / area, as the same mean
};

/// It starts at the temperature 1, with the piston at its widest.
class Gas {
 public:
  explicit Gas(const GasSetup& setup = {});

  [[nodiscard]] const GasSetup& setup() const { return setup_; }
  void change(const GasSetup& setup);
  void advance(double duration);

  [[nodiscard]] const World& world() const { return world_; }
  /// Where the piston is.
  [[nodiscard]] double width() const;
  [[nodiscard]] const GasReading& reading() const { return reading_; }
  /// The last few, at even times.
  [[nodiscard]] const std::deque<GasReading>& history() const { return history_; }
  /// Of all balls, at the last few of those times.
  [[nodiscard]] const std::deque<double>& speeds() const { return speeds_; }

 private:
  void step(double duration);
  void record();

  GasSetup setup_;
  World world_;
  Gauge gauge_;
  std::vector<WallId> walls_;
  double impulse_ = 0;
  double weight_ = 0;  // of all that the running means hold so far
  GasReading reading_;
  std::deque<GasReading> history_;
  std::deque<double> speeds_;
};

}  // namespace carom::lab
