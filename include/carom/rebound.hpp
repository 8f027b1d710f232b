/// The rebound law, v' = v - (1 + e) ((v - w) . n) n, and what surrounds it. Header-only.
///
/// Any consistent units. Every `normal` has length 1 and points from the wall to the ball.
/// Spin is in radians per unit of time, anticlockwise with y up.
#pragma once

#include <optional>

#include "carom/vec2.hpp"

namespace carom {

namespace detail {
constexpr double select(bool condition, double yes, double no) { return condition ? yes : no; }
#include "carom/detail/law.inl"
}  // namespace detail

/// The normal of the wall from `b` to `c`: its left side, with y up. Nothing if they coincide.
inline std::optional<Vec2> wall_normal(Vec2 b, Vec2 c) { return normalize(perp(c - b)); }

/// Whether the ball moves into the wall, as the wall sees it.
constexpr bool approaches(Vec2 velocity, Vec2 normal, Vec2 wall_velocity = {}) {
  return dot(velocity - wall_velocity, normal) < 0;
}

/// The law alone. It also turns back a ball that is already leaving; `rebound` does not.
constexpr Vec2 rebound_unchecked(Vec2 velocity, Vec2 normal, double restitution = 1,
                                 Vec2 wall_velocity = {}) {
  return detail::apply_law(velocity, normal, restitution, wall_velocity);
}

/// The velocity after meeting a wall. A ball that does not approach is left unchanged.
constexpr Vec2 rebound(Vec2 velocity, Vec2 normal, double restitution = 1,
                       Vec2 wall_velocity = {}) {
  return approaches(velocity, normal, wall_velocity)
             ? rebound_unchecked(velocity, normal, restitution, wall_velocity)
             : velocity;
}

/// The common mistake, for comparison: it also scales the part along the wall.
constexpr Vec2 shortcut_rebound(Vec2 velocity, Vec2 normal, double restitution) {
  return reflect(velocity, normal) * restitution;
}

/// Each step of the law.
struct ReboundSteps {
  Vec2 relative;           ///< v - w: the velocity as the wall sees it
  Vec2 normal_part;        ///< of `relative`
  Vec2 tangential_part;    ///< of `relative`; the law leaves it alone
  Vec2 normal_part_after;  ///< -e times `normal_part`, if the ball approaches
  Vec2 velocity;           ///< the result
  Vec2 shortcut;           ///< what `shortcut_rebound` gives, which ignores w
  bool approaching = false;
};

constexpr ReboundSteps explain_rebound(Vec2 velocity, Vec2 normal, double restitution = 1,
                                       Vec2 wall_velocity = {}) {
  const Vec2 relative = velocity - wall_velocity;
  const Vec2 normal_part = project_onto_unit(relative, normal);
  const bool approaching = approaches(velocity, normal, wall_velocity);
  return {.relative = relative,
          .normal_part = normal_part,
          .tangential_part = relative - normal_part,
          .normal_part_after = approaching ? normal_part * -restitution : normal_part,
          .velocity = rebound(velocity, normal, restitution, wall_velocity),
          .shortcut = approaching ? shortcut_rebound(velocity, normal, restitution) : velocity,
          .approaching = approaching};
}

/// A ball with spin that meets a wall with friction.
struct Impact {
  Vec2 velocity{};
  Vec2 normal{};
  Vec2 wall_velocity{};  ///< at the point of contact
  double spin = 0;
  double radius = 0;  ///< 0 is a point, which has no spin
  double mass = 1;
  double inertia_factor = 0.5;  ///< moment of inertia over m r^2
  double restitution = 1;
  double friction = 0;
  double tangential_restitution = 0;
  double kick = 0;  ///< normal speed added
};

struct ImpactResult {
  Vec2 velocity{};
  double spin = 0;
  double normal_impulse = 0;
  double tangential_impulse = 0;  ///< along perp(normal); at most friction * normal_impulse
};

/// The law with friction and spin. A ball that does not approach is left unchanged.
constexpr ImpactResult resolve_impact(const Impact& impact) {
  if (!approaches(impact.velocity, impact.normal, impact.wall_velocity)) {
    return {.velocity = impact.velocity, .spin = impact.spin};
  }
  const auto after = detail::part_roughly<double>(
      {impact.velocity, impact.spin, impact.radius,
       impact.radius > 0 ? 1 / impact.inertia_factor : 0, impact.normal, impact.wall_velocity,
       impact.restitution, impact.kick, impact.friction, impact.tangential_restitution});
  return {after.velocity, after.spin, after.normal_impulse * impact.mass,
          after.tangential_impulse * impact.mass};
}

/// The signed distance from the wall through `b` to a ball's centre, in radii (radius > 0).
/// The ball overlaps when this is under 1.
constexpr double clearance_ratio(Vec2 center, double radius, Vec2 b, Vec2 normal) {
  return dot(center - b, normal) / radius;
}

/// The centre pushed along the normal until the ball only touches; unchanged without overlap.
constexpr Vec2 correct_by_push(Vec2 center, double radius, Vec2 b, Vec2 normal) {
  const double depth = radius - dot(center - b, normal);
  return depth > 0 ? center + normal * depth : center;
}

/// The same centre as `correct_by_push`, found by projecting onto the wall from `b` to `c`.
/// Unchanged also if `b` and `c` coincide.
inline Vec2 correct_by_projection(Vec2 center, double radius, Vec2 b, Vec2 c) {
  const std::optional<Vec2> normal = wall_normal(b, c);
  if (!normal || dot(center - b, *normal) >= radius) return center;
  return b + project_onto(center - b, c - b) + *normal * radius;
}

}  // namespace carom
