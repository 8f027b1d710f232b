// Measures that every painter of a picture must agree on.
#pragma once

#include <array>

#include "draw/picture.hpp"

namespace carom::draw {

/// From the middle of a line of text down to its baseline, in font sizes.
inline constexpr double baseline_drop = 0.35;
inline constexpr double halo_width = 3.5;

/// How much of a text's width lies before its anchor.
constexpr double share_before(Align align) {
  return align == Align::left ? 0 : align == Align::center ? 0.5 : 1;
}

/// A dash and the gap after it, in pixels, without their round ends.
constexpr std::array<double, 2> dash_lengths(const Pen& pen) {
  if (pen.dash == Dash::dotted) return {0.1, 2 + 1.5 * pen.width};
  return {4 + 1.5 * pen.width, 3 + 1.5 * pen.width};
}

}  // namespace carom::draw
