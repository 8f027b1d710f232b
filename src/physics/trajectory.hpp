// A ball's motion from its last event to its horizon, as polynomials in the time since then.
#pragma once

#include <span>
#include <vector>

#include "geometry/flight.hpp"
#include "geometry/polynomial.hpp"

namespace carom::physics {

struct Trajectory {
  /// The coefficients of one power of time. Energies are for a unit of mass.
  struct Term {
    Vec2 position{};
    double spin = 0;
    double from_walls = 0;
    double lost = 0;
  };

  struct Sample {
    Term value{};
    Vec2 velocity{};
  };

  /// A wall that bears the ball.
  struct Support {
    std::uint32_t wall = 0;
    std::uint32_t part = 0;
    std::vector<Vec2> force{};  ///< by the power of time, for a unit of mass

    [[nodiscard]] Vec2 force_at(double time) const {
      Vec2 sum;
      for (std::size_t k = force.size(); k > 0; --k) sum = sum * time + force[k - 1];
      return sum;
    }
    [[nodiscard]] Vec2 impulse_at(double time) const {
      Vec2 sum;
      for (std::size_t k = force.size(); k > 0; --k) {
        sum = (sum + force[k - 1] / static_cast<double>(k)) * time;
      }
      return sum;
    }
  };

  std::vector<Term> terms{};  ///< at least three
  double horizon = geometry::never;

  // Only for a ball that is not in a cluster.
  Vec2 first_acceleration{};  ///< as `acceleration`, but at hand without the terms
  double most_jerk = 0;       ///< a bound up to the horizon
  /// The linear drag, if the path is no parabola and only that and gravity act; otherwise 0.
  double lone_drag = 0;
  std::vector<Support> borne_by{};  ///< those past `support_count` only keep their memory
  std::uint8_t support_count = 0;
  bool resisted = false;  ///< drag or the table acts

  [[nodiscard]] std::span<const Support> supports() const {
    return std::span(borne_by).first(support_count);
  }

  [[nodiscard]] bool parabolic() const { return terms.size() == 3; }
  [[nodiscard]] Vec2 acceleration() const { return terms[2].position * 2; }
  [[nodiscard]] bool still() const {
    return parabolic() && terms[1].position == Vec2{} && terms[2].position == Vec2{};
  }

  [[nodiscard]] Sample at(double time) const {
    Sample sample{terms.back(), {}};
    Term& sum = sample.value;
    for (auto term = terms.rbegin() + 1; term != terms.rend(); ++term) {
      sample.velocity = sample.velocity * time + sum.position;
      sum = {sum.position * time + term->position, sum.spin * time + term->spin,
             sum.from_walls * time + term->from_walls, sum.lost * time + term->lost};
    }
    return sample;
  }

  /// The position and the velocity.
  [[nodiscard]] std::array<Vec2, 2> motion_at(double time) const {
    if (time == 0) return {terms[0].position, terms[1].position};
    Vec2 position = terms.back().position;
    Vec2 velocity;
    for (auto term = terms.rbegin() + 1; term != terms.rend(); ++term) {
      velocity = velocity * time + position;
      position = position * time + term->position;
    }
    return {position, velocity};
  }

  /// The position and its first two derivatives.
  [[nodiscard]] geometry::Parabola parabola_at(double time) const {
    if (time == 0) return {terms[0].position, terms[1].position, acceleration()};
    geometry::Parabola sum{terms.back().position};
    for (auto term = terms.rbegin() + 1; term != terms.rend(); ++term) {
      sum = {sum.position * time + term->position, sum.velocity * time + sum.position,
             sum.acceleration * time + sum.velocity * 2};
    }
    return sum;
  }

  /// Sets `first_acceleration` and `most_jerk`.
  void measure() {
    first_acceleration = acceleration();
    most_jerk = 0;
    for (std::size_t k = terms.size() - 1; k >= 3; --k) {
      most_jerk = (most_jerk > 0 ? most_jerk * horizon : 0) +
                  static_cast<double>(k * (k - 1) * (k - 2)) * geometry::norm1(terms[k].position);
    }
  }

  /// The integral of the spin.
  [[nodiscard]] double turn(double time) const {
    double sum = 0;
    for (std::size_t k = terms.size(); k > 0; --k)
      sum = (sum + terms[k - 1].spin / static_cast<double>(k)) * time;
    return sum;
  }

  [[nodiscard]] geometry::Track track() const {
    geometry::Track track;
    for (int k = 0; const Term& term : terms) {
      track.x.at(k) = term.position.x;
      track.y.at(k++) = term.position.y;
    }
    track.x.truncate();
    track.y.truncate();
    return track;
  }
};

}  // namespace carom::physics
