#include "physics/relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace carom::physics {
namespace {

// The bodies have already been moved along the conjugate direction; this moves the impulse too.
inline double extrapolated(Relaxation::Impulse& impulse, double momentum) {
  const double step = momentum * impulse.direction;
  impulse.direction = step + impulse.change;
  return impulse.size + step;
}

inline double settle(Relaxation::Impulse& impulse, double from, double to) {
  impulse.size = to;
  impulse.change = to - from;
  return to - from;
}

}  // namespace

void Relaxation::apply(const Contact& contact, double push, double grip) {
  exchange_impulse(bodies[contact.a], bodies[contact.b], contact.normal, push, grip);
}

void Relaxation::warm_up() {
  for (const Contact& contact : contacts) apply(contact, contact.push.size, contact.grip.size);
}

void Relaxation::sweep_contacts(double momentum, Residual& residual) {
  Body* all = bodies.data();
  double energy = 0;
  double worst = 0;
  for (Contact& contact : contacts) {
    Body& a = all[contact.a];
    Body& b = all[contact.b];
    const Vec2 normal = contact.normal;
    const Vec2 relative = a.velocity - b.velocity;
    const double old_push = extrapolated(contact.push, momentum);
    const double old_grip = extrapolated(contact.grip, momentum);
    const double new_push = std::max(
        old_push + (contact.least_rate - dot(relative, normal)) * contact.normal_mass, 0.0);
    const double limit = contact.friction * new_push;
    const double slip = cross(normal, relative) - a.rim - b.rim - contact.slip_target;
    const double new_grip = std::max(std::min(old_grip - slip * contact.slip_mass, limit), -limit);
    const double push = settle(contact.push, old_push, new_push);
    const double grip = settle(contact.grip, old_grip, new_grip);

    exchange_impulse(a, b, normal, push, grip);
    const double both = a.mobility + b.mobility;
    const double change = (push * push + grip * grip) * both;
    energy += change;
    worst = std::max(worst, change * both);
  }
  residual = {energy, worst};
}

void Relaxation::sweep_others(double momentum, Residual& residual) {
  const auto count = [&](double squared_impulse, double mobility) {
    residual.energy += squared_impulse * mobility;
    residual.worst = std::max(residual.worst, squared_impulse * mobility * mobility);
  };
  for (Roll& roll : rolls) {
    const Contact& contact = contacts[roll.contact];
    Body& a = bodies[contact.a];
    const double old = extrapolated(roll.torque, momentum);
    const double torque =
        settle(roll.torque, old, roll.pair.resist(a, bodies[contact.b], old, contact.push.size));
    count(geometry::square(torque * roll.pair.per_radius_a), a.rim_mobility);
  }
  for (Brake& brake : brakes) {
    Body& body = bodies[brake.body];
    const Vec2 old{extrapolated(brake.x, momentum), extrapolated(brake.y, momentum)};
    const Vec2 impulse = hold_back(body, old, brake.limit);
    const Vec2 change{settle(brake.x, old.x, impulse.x), settle(brake.y, old.y, impulse.y)};
    count(length_squared(change), body.mobility);
  }
}

// Velocities are linear in the impulses, so the direction can be kept for the bodies themselves.
void Relaxation::extrapolate(double momentum) {
  for (std::size_t k = 0; k < bodies.size(); ++k) {
    Body& body = bodies[k];
    const Drift step{direction_[k].velocity * momentum, direction_[k].rim * momentum};
    direction_[k] = {step.velocity + (body.velocity - before_[k].velocity),
                     step.rim + (body.rim - before_[k].rim)};
    body.velocity += step.velocity;
    body.rim += step.rim;
    before_[k] = {body.velocity, body.rim};
  }
}

int Relaxation::relax(double tolerance, int most_sweeps) {
  before_.resize(bodies.size());
  direction_.assign(bodies.size(), {});
  double previous = 0;
  double momentum = 0;
  for (int sweep = 1;; ++sweep) {
    Residual residual;
    extrapolate(momentum);
    sweep_contacts(momentum, residual);
    sweep_others(momentum, residual);
    if (residual.worst <= tolerance * tolerance || sweep >= most_sweeps) return sweep;
    momentum = residual.energy < previous ? residual.energy / previous : 0;
    previous = residual.energy;
  }
}

}  // namespace carom::physics
