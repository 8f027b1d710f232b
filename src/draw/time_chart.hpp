// Numbers over time, each in a plot of its own, in constant memory.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "carom/vec2.hpp"

namespace carom::draw {

class TimeChart {
 public:
  explicit TimeChart(std::vector<std::string> titles);

  /// One value for each title.
  void add(double time, std::span<const double> values);
  /// In a long run each point is the mean of several samples, which the page then says.
  [[nodiscard]] std::string svg() const;

 private:
  std::vector<std::string> titles_;
  std::vector<std::vector<Vec2>> curves_;
  std::size_t samples_ = 0;
  std::size_t stride_ = 1;  // samples to a point
};

}  // namespace carom::draw
