// The equations of motion of one ball on up to two supports, for a unit of mass.
//
// Support i has the normal n and the tangent t = perp(n). It gives a normal force N, a friction F
// and a torque of rolling resistance R (over the radius). With rim = spin radius, the inertia
// factor k, and the force field's acceleration f, the Newton-Euler equations are
//
//   a = f + sum (N n + F t)        k rim' = sum (R - F)
//
// A touch lasts if a . n = (the wall's acceleration) . n - curvature (speed along the wall)^2,
// which gives N. The `ContactMode` closes the system by Coulomb's law:
//
//   sliding:   F = -friction N sign(slip)              sticking:  slip' = 0, |F| <= friction N
//   rolling:   R = -rolling_resistance N sign(roll)    locked:    rim' = 0, |R| within that limit
//
// The inequalities, and N >= 0, come back as `Forces::margins`. All is written on `Series`: with
// numbers it tests a mode, and on a `Tape` it yields the trajectory.
#pragma once

#include <array>
#include <cstddef>

#include "physics/particle.hpp"
#include "physics/tape.hpp"

namespace carom::physics {

using SeriesVector = Vector2<Series>;

inline SeriesVector as_series(Vec2 a) { return {a.x, a.y}; }
inline Vec2 value_of(const SeriesVector& a) { return {a.x.value(), a.y.value()}; }

/// How the table's deceleration acts.
enum class TableFriction : std::uint8_t {
  none,
  against_velocity,  ///< in a direction that turns
  straight,          ///< against `ContactMode::heading`
  along_support,     ///< against the support's tangent times `ContactMode::table_sign`
  holds,             ///< it keeps a ball on a support from moving
};

/// Which way each dry friction acts. A sign is that of the motion which the friction opposes.
struct ContactMode {
  struct Support {
    const WallTouch* touch = nullptr;
    bool sticks = false;
    int slip_sign = 0;
    int roll_sign = 0;
    bool locks = false;  ///< rolling resistance keeps the ball from turning on it
  };

  std::array<Support, 2> supports{};
  std::size_t count = 0;
  TableFriction table = TableFriction::none;
  int table_sign = 0;
  Vec2 heading{};
};

struct Kinematics {
  SeriesVector position{};
  SeriesVector velocity{};
  Series rim{};  ///< spin times radius
};

/// A support's own frame, as in `Frame`.
struct Carrier {
  SeriesVector center{};
  SeriesVector velocity{};
  SeriesVector acceleration{};
  SeriesVector turn{};
};

struct Forces {
  struct Reaction {
    SeriesVector normal{};
    SeriesVector tangent{};
    SeriesVector wall_velocity{};  ///< of the wall's frame at the ball's centre
    Series needed_normal{};        ///< the acceleration along the normal that keeps the touch
    Series frame_tangential{};     ///< the acceleration along the tangent of the wall's frame
    Series slip{};
    Series roll{};  ///< rim speed as the wall sees it
    Series normal_force{};
    Series friction{};
    Series resistance{};  ///< rolling resistance's torque over the radius
  };

  std::array<Reaction, 2> reactions{};
  SeriesVector acceleration{};
  Series rim_acceleration{};
  SeriesVector drag{};  ///< drag and the table's deceleration
  Series lock{};        ///< the torque over radius that keeps the ball from turning

  /// Forces that must not be negative for the mode to hold.
  std::array<Series, 9> margins{};
  std::size_t margin_count = 0;
  bool solvable = true;
};

/// Whether quadratic drag takes the ball's speed as constant; see `ForceField::creep_speed`.
inline bool creeps(const ForceField& field, Vec2 velocity) {
  return length_squared(velocity) <= geometry::square(field.creep_speed());
}

Forces forces_in(const ContactMode& mode, const Particle& ball, const ForceField& field,
                 const Kinematics& now, const std::array<Carrier, 2>& carriers);

/// The rates of the two entries of the energy ledger.
struct Powers {
  Series from_walls{};
  Series lost{};
};

Powers powers_of(const Forces& forces, const ContactMode& mode, const Particle& ball,
                 const Kinematics& now);

}  // namespace carom::physics
