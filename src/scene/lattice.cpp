#include "scene/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::scene {

Lattice::Lattice(const Bounds& area, Layout layout, double pitch, double slack)
    : pitch_(pitch),
      row_step_(layout == Layout::hexagonal ? pitch * std::numbers::sqrt3 / 2 : pitch),
      odd_shift_(layout == Layout::hexagonal ? 0.5 : 0) {
  const Vec2 room = area.size() + Vec2{slack, slack};
  rows_ = std::max(1.0, std::floor((room.y - (pitch - row_step_)) / row_step_));
  columns_ = std::max(1.0, std::floor(room.x / pitch));
  odd_columns_ = std::max(1.0, std::floor(room.x / pitch - odd_shift_));
  if (room.x / pitch < 1 + odd_shift_) {
    // A single column has no room to stagger.
    odd_shift_ = 0;
    row_step_ = pitch;
    rows_ = std::max(1.0, std::floor(room.y / pitch));
  }
  const double across = rows_ > 1 ? std::max(columns_, odd_columns_ + odd_shift_) : columns_;
  first_ = area.center() - Vec2{(across - 1) * pitch, (rows_ - 1) * row_step_} / 2;
}

double Lattice::site_count() const {
  const double odd_rows = std::floor(rows_ / 2);
  return (rows_ - odd_rows) * columns_ + odd_rows * odd_columns_;
}

Lattice Lattice::widest(const Bounds& area, Layout layout, double sites, double least_pitch) {
  const double longest = std::max(area.size().x, area.size().y);
  if (longest <= 0) {
    // The area is a single spot, which balls that need no distance can share.
    Lattice spot(area, layout, 1, 0);
    spot.pitch_ = 0;
    if (least_pitch == 0) spot.columns_ = sites;
    return spot;
  }

  double fits = std::max(least_pitch, longest / (2 * sites));
  if (Lattice(area, layout, fits, 0).site_count() < sites) {
    // The slack lets ten balls of diameter 0.1 span 1, whichever way the division rounds.
    return {area, layout, fits, rounding_in(area)};
  }
  double too_wide = 2 * longest;
  while (true) {
    const double middle = (fits + too_wide) / 2;
    if (middle <= fits || middle >= too_wide) return {area, layout, fits, 0};
    (Lattice(area, layout, middle, 0).site_count() >= sites ? fits : too_wide) = middle;
  }
}

}  // namespace carom::scene
