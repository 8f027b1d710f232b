// The balls of a cluster during one step, and what lies between them.
#pragma once

#include <optional>
#include <span>

#include "physics/mover.hpp"
#include "physics/pushes.hpp"

namespace carom::physics {

// Parts of a ball's size. Overlap up to the first is left alone, since undoing it would add
// energy. A cluster sleeps with none past the second. No step may deepen one past the third.
constexpr double resting_overlap = 0.005;
constexpr double sleeping_overlap = 0.009;
constexpr double worst_overlap = 0.0095;

/// A stepped point keeps this part of its size away from walls, so that it has a side.
constexpr double point_skin = 0.02;

struct Grain {
  Mover ball{};  ///< at the start; afterwards, just after the impacts
  Field field{};
  double size = 0;  ///< its radius; for a point, a length that stands in for it

  // The outcome.
  Vec2 travel{};  ///< its velocity of displacement
  Vec2 end_velocity{};
  double end_spin = 0;
  double from_walls = 0;
};

/// Two bodies that touch, or might within the step.
struct Link {
  std::uint32_t a = 0;
  std::uint32_t b = no_ball;
  Vec2 normal{};  ///< towards `a`
  double gap = 0;
  double size = 0;       ///< of the smaller ball, against which overlap is measured
  Vec2 wall_velocity{};  ///< its mean over the step
  double wall_spin = 0;
  double curvature = 0;
  Surface surface{};
  double kick = 0;
  double force = 0;  ///< along the normal: that of the last step, then that of this one
  double friction = 0;

  /// How far a straight step at this velocity cuts into a wall that curves or turns towards the
  /// ball.
  [[nodiscard]] double cut(Vec2 velocity, double step) const {
    const double along = cross(normal, velocity - wall_velocity) * step;
    return std::max(curvature == 0 ? -wall_spin * step * along : -0.5 * curvature * along * along,
                    0.0);
  }

  /// How much of its overlap one step undoes.
  [[nodiscard]] double relief() const {
    return std::clamp(0.2 * (-gap - resting_overlap * size), 0.0, 0.01 * size);
  }
};

/// In these, a body has a `velocity`, a `rim` speed (spin times radius), and the mobility of each.
template <class Body>
inline void exchange_impulse(Body& a, Body& b, Vec2 normal, double push, double grip) {
  const Vec2 impulse = normal * push + perp(normal) * grip;
  a.velocity += impulse * a.mobility;
  a.rim -= grip * a.rim_mobility;
  b.velocity -= impulse * b.mobility;
  b.rim -= grip * b.rim_mobility;
}

/// Brings the table's impulse from `old` to the one that stops the body, within `limit`.
template <class Body>
Vec2 hold_back(Body& body, Vec2 old, double limit) {
  Vec2 impulse = old - body.velocity / body.mobility;
  if (const double size = length(impulse); size > limit) impulse *= limit / size;
  body.velocity += (impulse - old) * body.mobility;
  return impulse;
}

/// Rolling resistance: a torque within `arm` times the push of a contact.
struct RollingPair {
  double per_radius_a = 0;
  double per_radius_b = 0;
  double wall_spin = 0;
  double arm = 0;

  /// Brings the torque from `old` to the one that stops the rolling, within its limit.
  template <class Body>
  double resist(Body& a, Body& b, double old, double push) const {
    const double turns_a = a.rim_mobility * per_radius_a;
    const double turns_b = b.rim_mobility * per_radius_b;
    const double spin = a.rim * per_radius_a - b.rim * per_radius_b - wall_spin;
    const double wanted = old - spin / (turns_a * per_radius_a + turns_b * per_radius_b);
    const double torque = std::clamp(wanted, -arm * push, arm * push);
    a.rim += (torque - old) * turns_a;
    b.rim -= (torque - old) * turns_b;
    return torque;
  }
};

inline std::optional<RollingPair> rolling_pair(std::span<const Grain> grains, const Link& link) {
  if (link.surface.rolling_resistance == 0) return {};
  const double radius = grains[link.a].ball.radius;
  const double other = link.b == no_ball ? geometry::never : grains[link.b].ball.radius;
  if (radius == 0 || other == 0) return {};
  return RollingPair{1 / radius, 1 / other, link.wall_spin,
                     link.surface.rolling_resistance / (1 / radius + 1 / other)};
}

/// Calls visit(index) for each of `count` links. Neighbouring links share a ball, so they are
/// taken from several places in turn, which lets the processor work on several at once.
template <class Visit>
void interleave(std::size_t count, Visit visit) {
  constexpr std::size_t places = 8;
  const std::size_t part = (count + places - 1) / places;
  for (std::size_t k = 0; k < part; ++k) {
    for (std::size_t index = k; index < count; index += part) visit(index);
  }
}

}  // namespace carom::physics
