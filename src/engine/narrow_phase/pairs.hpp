// How two balls stand to each other, and when they will touch. A `shift` takes the second to the
// image of it that is meant.
#pragma once

#include "engine/context.hpp"

namespace carom::engine {

struct PairTouch {
  Vec2 normal{};  ///< towards the first
  double gap = 0;
  geometry::ErrorBound error{};
};

/// The radii must not both be 0.
inline PairTouch pair_touch(const physics::Particle& a, const physics::Particle& b, Vec2 shift) {
  const Vec2 offset = a.position - b.position - shift;
  const double distance = std::sqrt(dot(offset, offset));
  const double reach = a.radius + b.radius;
  const double position_error = a.position_error + b.position_error;
  // An error of position turns the normal, and so mixes the sliding speed into the normal one.
  const double speed_error =
      tolerance::normal_rounding *
          (norm1(a.velocity) + norm1(b.velocity) + std::fabs(a.growth) + std::fabs(b.growth)) +
      norm1(a.velocity - b.velocity) * position_error / reach;
  return {distance > 0 ? offset / distance : Vec2{0, 1},
          distance - reach,
          {position_error, speed_error}};
}

/// On the clock, for balls in any mode; `never` if they do not touch before either's horizon. A
/// touch after `limit` may be given or not.
double time_of_pair(const Context& context, std::uint32_t ball, std::uint32_t other, Vec2 shift,
                    double limit);

/// A parabola from now on, and how far from it a ball's surface may be at `limit` or before.
struct Course {
  geometry::Parabola path{};
  double reach = 0;

  /// For a ball that flies or is constrained.
  static Course of(const Context& context, std::uint32_t ball, double limit) {
    const Flight& flight = context.balls.flight(ball);
    const double age = context.now - flight.since;
    Vec2 acceleration = context.gravity();
    double reach = flight.radius + tolerance::doubtful * flight.position_error;
    if (flight.has_trajectory()) {
      const physics::Trajectory& path = context.balls.trajectory(ball);
      const double wait = std::min(limit - flight.since, path.horizon);
      acceleration = path.first_acceleration;
      if (const double growth = context.balls.growth(ball); growth > 0) reach += growth * wait;
      if (path.most_jerk > 0) reach += path.most_jerk * wait * wait * wait * (1.0 / 6);
    }
    const geometry::Parabola whole{flight.position, flight.velocity, acceleration};
    return {{whole.at(age), whole.velocity_at(age), acceleration}, reach};
  }

  /// True only if the two do not touch now.
  [[nodiscard]] bool is_clear_of(const Course& other, Vec2 shift) const {
    return tolerance::cull_shrink * length_squared(path.position - other.path.position - shift) >
           geometry::square(reach + other.reach);
  }
  /// True only if the two do not touch within `span`.
  [[nodiscard]] bool passes(const Course& other, Vec2 shift, double span) const {
    const Vec2 offset = path.position - other.path.position - shift;
    const Vec2 velocity = path.velocity - other.path.velocity;
    const double range =
        reach + other.reach + norm1(path.acceleration - other.path.acceleration) * span * span / 2;
    const double nearest =
        std::min(std::max(0.0, -dot(offset, velocity) / dot(velocity, velocity)), span);
    return tolerance::cull_shrink * length_squared(offset + velocity * nearest) > range * range;
  }
};

/// When |offset + velocity t| falls to the sum of the radii. Gives nothing where rounding could
/// decide the answer.
inline std::optional<double> straight_meeting(const Flight& own, const Flight& other, Vec2 offset,
                                              Vec2 velocity) {
  const double reach = own.radius + other.radius;
  const geometry::Chord<double> chord = geometry::chord_of(offset, velocity, reach);
  if (!(std::min(-chord.outward, chord.discriminant) > 0)) return never;
  const double error =
      tolerance::doubtful_squared * reach * (own.position_error + other.position_error);
  if (chord.excess > error && chord.discriminant > error * chord.speed_squared) [[likely]] {
    return geometry::entry_time(chord);
  }
  return std::nullopt;
}

/// As `time_of_pair`, for two balls without a trajectory: gravity cancels. `falls` says whether
/// there is any.
template <bool falls>
inline std::optional<double> time_of_flying_pair(const Flight& own, const Flight& other, Vec2 shift,
                                                 Vec2 gravity) {
  const double start = std::max(own.since, other.since);
  const auto motion = [&](const Flight& ball) -> std::array<Vec2, 2> {
    const double wait = start - ball.since;
    if constexpr (!falls) return {ball.position + ball.velocity * wait, ball.velocity};
    return {geometry::flown(ball.position, ball.velocity, gravity, wait),
            ball.velocity + gravity * wait};
  };
  const std::array<Vec2, 2> one = motion(own);
  const std::array<Vec2, 2> two = motion(other);
  const std::optional<double> wait =
      straight_meeting(own, other, one[0] - two[0] - shift, one[1] - two[1]);
  return wait ? std::optional(start + *wait) : std::nullopt;
}

}  // namespace carom::engine
