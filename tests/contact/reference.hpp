// A fine-step integrator that shares nothing with the engine, and comparisons that keep their
// error.
#pragma once

#include <numbers>
#include <valarray>

#include "support/assertions.hpp"

namespace carom::test {

using std::numbers::pi;
inline constexpr double g = 10;
inline constexpr double disc = 0.5;  ///< the default inertia factor

/// Extended precision, so that many steps add up to less than a double's rounding.
using Real = long double;
using Values = std::valarray<Real>;

struct Solution {
  Real time = 0;
  Values values{};
  [[nodiscard]] double operator[](std::size_t i) const { return static_cast<double>(values[i]); }
};

/// Classic Runge-Kutta on `values' = rates(values)`, for as long as `goes_on` holds.
template <class Rates, class Condition>
Solution integrate(Solution now, const Rates& rates, const Condition& goes_on) {
  for (Real step = 0x1p-14; step > 0x1p-56;) {
    const Values a = rates(now.values);
    const Values b = rates(Values(now.values + a * (step / 2)));
    const Values c = rates(Values(now.values + b * (step / 2)));
    const Values d = rates(Values(now.values + c * step));
    const Solution next{now.time + step, now.values + (a + b + b + c + c + d) * (step / 6)};
    if (goes_on(next)) {
      now = next;
    } else {
      step /= 2;
    }
  }
  return now;
}

inline auto until(double time) {
  return [time](const Solution& now) { return now.time <= time; };
}

/// The error is also recorded, for `--gtest_output=xml`.
inline void expect_close(const std::string& what, Vec2 got, Vec2 wanted, double tolerance = 1e-11) {
  testing::Test::RecordProperty(what, testing::PrintToString(length(got - wanted)));
  EXPECT_TRUE(near(got, wanted, tolerance)) << what;
}

inline void expect_close(const std::string& what, double got, double wanted,
                         double tolerance = 1e-11) {
  testing::Test::RecordProperty(what, testing::PrintToString(std::abs(got - wanted)));
  EXPECT_NEAR(got, wanted, tolerance) << what;
}

/// Advances to `time`, which must be reached with the energy in balance.
inline std::vector<Event> run(World& world, double time) {
  const Progress progress = world.advance_to(time);
  EXPECT_EQ(progress.stopped, Stop::until) << progress.message;
  EXPECT_TRUE(balances(world.energy()));
  return progress.events;
}

inline Vec2 turned(Vec2 v, double angle) { return v * std::cos(angle) + perp(v) * std::sin(angle); }

}  // namespace carom::test
