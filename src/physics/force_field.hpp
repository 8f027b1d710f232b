// What acts on a ball in flight, and which of the world, the ball and the zones decides it.
#pragma once

#include <cmath>
#include <tuple>

#include "carom/bodies.hpp"
#include "geometry/measure.hpp"
#include "tolerances.hpp"

namespace carom::physics {

/// For a unit of mass:
///
///   a = gravity - (linear_drag + quadratic_drag |v|) v - table_deceleration v / |v| + turn perp(v)
///   turn = magnus spin - magnetic_field charge / mass
struct ForceField {
  Vec2 gravity{};
  double table_deceleration = 0;
  double linear_drag = 0;
  double quadratic_drag = 0;
  double magnus = 0;
  double magnetic_field = 0;
  double charge_per_mass = 0;

  /// Whether the velocity may be turned, by Magnus's lift or the Lorentz force. Neither does work.
  [[nodiscard]] bool steers() const { return magnus != 0 || magnetic_field * charge_per_mass != 0; }
  /// Whether any force depends on the velocity.
  [[nodiscard]] bool resists() const {
    return table_deceleration > 0 || linear_drag > 0 || quadratic_drag > 0 || steers();
  }
  /// Whether a ball flies on the same parabola as any other in a world of this gravity.
  [[nodiscard]] bool ballistic(Vec2 world_gravity) const {
    return gravity == world_gravity && !resists();
  }

  // For numbers or series.

  template <class T>
  [[nodiscard]] T drag_rate(const T& speed) const {
    return speed * quadratic_drag + linear_drag;
  }
  /// The anticlockwise rate at which the velocity is turned.
  template <class T>
  [[nodiscard]] T turn_rate(const T& spin) const {
    return spin * magnus - magnetic_field * charge_per_mass;
  }

  [[nodiscard]] double drag_rate_at(Vec2 velocity) const {
    return quadratic_drag > 0 ? drag_rate(std::sqrt(dot(velocity, velocity))) : linear_drag;
  }
  [[nodiscard]] Vec2 drag_at(Vec2 velocity) const { return velocity * -drag_rate_at(velocity); }
  /// What can press a ball on a wall that it slides along.
  [[nodiscard]] Vec2 pull_at(Vec2 velocity, double spin) const {
    return steers() ? gravity + perp(velocity) * turn_rate(spin) : gravity;
  }
  /// The sum of the sizes of all terms, by which their rounding goes.
  [[nodiscard]] double scale_at(Vec2 velocity, double spin) const {
    return geometry::norm1(gravity) + table_deceleration +
           (drag_rate_at(velocity) + std::fabs(turn_rate(spin))) * geometry::norm1(velocity);
  }
  /// |v| has no series where it vanishes. Below this speed the quadratic drag is too weak to matter
  /// for as long as the other forces take to change the speed, and |v| is held constant in it.
  [[nodiscard]] double creep_speed() const {
    return tolerance::creep_share *
           std::sqrt((geometry::norm1(gravity) + table_deceleration) / quadratic_drag);
  }

  /// The share of a force that is left by the drag which it raises within a step. It makes the step
  /// stable for any drag, and for a linear one it is backward Euler.
  [[nodiscard]] double yield(Vec2 velocity, double step) const {
    return 1 / (1 + drag_rate_at(velocity) * step);
  }

  /// What a zone states wins. Apply several in the order in which they were added.
  void apply(const Zone& zone) {
    gravity = zone.gravity.value_or(gravity);
    table_deceleration = zone.table_deceleration.value_or(table_deceleration);
    linear_drag = zone.linear_drag.value_or(linear_drag);
    quadratic_drag = zone.quadratic_drag.value_or(quadratic_drag);
    magnus = zone.magnus.value_or(magnus);
    magnetic_field = zone.magnetic_field.value_or(magnetic_field);
  }
};

/// All that `ForceField::apply` reads.
inline auto forces_of(const Zone& zone) {
  return std::tuple(zone.gravity, zone.table_deceleration, zone.linear_drag, zone.quadratic_drag,
                    zone.magnus, zone.magnetic_field);
}

/// Whether it does more to a ball than tell of it.
inline bool acts(const Zone& zone) {
  return zone.absorb || forces_of(zone) != decltype(forces_of(zone)){};
}

/// Outside all zones, for a ball like this one but of the given mass.
inline ForceField field_on(const Ball& ball, double mass, const Settings& settings) {
  return {settings.gravity,
          ball.table_deceleration.value_or(settings.table_deceleration),
          ball.linear_drag.value_or(settings.linear_drag),
          ball.quadratic_drag.value_or(settings.quadratic_drag),
          ball.magnus.value_or(settings.magnus),
          settings.magnetic_field,
          ball.charge != 0 ? ball.charge / mass : 0};
}

}  // namespace carom::physics
