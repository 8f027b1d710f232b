// The trajectory of a ball that nothing bears. Where it has no closed form, see flight_series.hpp.
//
// With the drag k, and the table's deceleration against a fixed heading h, v' = gravity - table h
// - k v. So with a the first acceleration,
//
//   v(t) = v(0) + a f(t),    f(t) = (1 - exp(-k t)) / k
//
// and energy is lost at the rate k v . v + table h . v. The trajectory is the Taylor series of
// that.
#pragma once

#include "physics/particle.hpp"
#include "physics/trajectory.hpp"

namespace carom::physics {

/// False if the table's force turns, or the ball is nearly at rest under it or under drag.
bool flies_plainly(const Particle& ball, const ForceField& field);

/// The time at which f is `way`, which must be within a horizon of `plan_flight`.
double time_for_way(double way, double drag);

/// Overwrites `trajectory`, for a ball that flies plainly. The series has few terms if they serve
/// for the time `wanted`.
void plan_flight(const Particle& ball, const ForceField& field, double wanted,
                 Trajectory& trajectory);

}  // namespace carom::physics
