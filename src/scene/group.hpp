// The balls of one entry as they are placed, in a grid over their area.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/clearance.hpp"

namespace carom::scene {

class Group {
 public:
  /// The balls will lie in `area`, and be no larger than `radius`; `expected` of them sets the size
  /// of the cells.
  Group(const Bounds& area, double radius, std::uint64_t expected);

  void add(Vec2 center) { add(center, radius_); }
  void add(Vec2 center, double radius);
  [[nodiscard]] bool overlaps(Vec2 center, double radius) const;
  [[nodiscard]] double radius(std::size_t ball) const { return radii_[ball]; }
  [[nodiscard]] const std::vector<Vec2>& centers() const { return centers_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  [[nodiscard]] std::size_t column_of(double x) const;
  [[nodiscard]] std::size_t row_of(double y) const;

  Bounds area_;
  double radius_;
  double rounding_;
  double cell_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<Vec2> centers_;
  std::vector<double> radii_;
  std::vector<std::uint32_t> first_in_cell_;
  std::vector<std::uint32_t> next_in_cell_;
};

}  // namespace carom::scene
