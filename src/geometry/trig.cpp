#include "geometry/trig.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

namespace carom::geometry {
namespace {

// pi / 2 as a sum. The first four parts have 22 bits each, so their products with a whole number
// under 2^31 are exact.
constexpr std::array<double, 5> half_pi_parts{0x1.921fbp+0, 0x1.5110bp-22, 0x1.184698p-44,
                                              0x1.31988p-69, 0x1.1701b839a252p-88};
constexpr double largest_reducible = 0x1p31;

/// The coefficients of x^first, x^(first + 2), ... in the Taylor series of sine or cosine.
template <int first>
constexpr std::array<double, 8> taylor_terms = [] {
  std::array<double, 8> terms{};
  double factorial = 1;  // exact up to 22!
  for (int power = 1; power < first + 16; ++power) {
    factorial *= power;
    if (power >= first && (power - first) % 2 == 0) {
      terms[static_cast<std::size_t>(power - first) / 2] = (power % 4 < 2 ? 1 : -1) / factorial;
    }
  }
  return terms;
}();

double polynomial(const std::array<double, 8>& terms, double x) {
  double sum = 0;
  for (std::size_t i = terms.size(); i-- > 0;) sum = sum * x + terms[i];
  return sum;
}

/// An angle of up to about pi / 4, with the part that rounding would lose.
struct SmallAngle {
  double head = 0;
  double tail = 0;
};

SmallAngle subtract_quarter_turns(double angle, double quarters) {
  SmallAngle rest{.head = angle};
  for (const double part : half_pi_parts) {
    const double step = -quarters * part;
    const double sum = rest.head + step;
    const double taken = sum - rest.head;
    rest = {sum, rest.tail + ((rest.head - (sum - taken)) + (step - taken))};
  }
  return rest;
}

Vec2 unit_at_small(SmallAngle angle) {
  const auto [x, tail] = angle;
  const double square = x * x;
  const double rough_cosine = 1 - square / 2;
  const double lost = (1 - rough_cosine) - square / 2;
  return {
      rough_cosine + (lost + (square * square * polynomial(taylor_terms<4>, square) - x * tail)),
      x + (x * square * polynomial(taylor_terms<3>, square) + tail * rough_cosine)};
}

}  // namespace

Vec2 unit_at(double angle) {
  if (!std::isfinite(angle)) {
    return {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};
  }
  // fmod is exact everywhere. The rounded period shifts the angle by under half its own ulp.
  if (std::fabs(angle) > largest_reducible) angle = std::fmod(angle, 2 * std::numbers::pi);

  const auto quarters =
      static_cast<std::int64_t>(angle * (2 * std::numbers::inv_pi) + (angle < 0 ? -0.5 : 0.5));
  const Vec2 unit = unit_at_small(subtract_quarter_turns(angle, static_cast<double>(quarters)));
  const Vec2 half_turned = (quarters & 2) != 0 ? -unit : unit;
  return (quarters & 1) != 0 ? perp(half_turned) : half_turned;
}

}  // namespace carom::geometry
