// The trajectory of a ball that nothing bears, under quadratic drag, lift or a magnetic field.
//
// With s = |v|, the rate of drag r = k + q s and the rate of turning w (force_field.hpp),
//
//   v' = gravity - r v + w perp(v),    s s = v . v,    and energy is lost at the rate r s s.
//
// Each Taylor coefficient follows from those before it, by the rules in tape.hpp. They are written
// out here, since a gas plans two flights for each impact.
#pragma once

#include "physics/particle.hpp"
#include "physics/trajectory.hpp"

namespace carom::physics {

/// Sets the terms and the horizon, for a ball that is well above `creep_speed` and on no table. The
/// series has few terms if they serve for the time `wanted`.
void write_flight_series(const Particle& ball, const ForceField& field, double wanted,
                         Trajectory& trajectory);

}  // namespace carom::physics
