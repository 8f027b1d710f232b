#include "physics/contact_forces.hpp"

namespace carom::physics {
namespace {

using Contact = Forces::Contact;

Contact contact_with(const WallTouch& touch, const Carrier& carrier, const Mover& ball,
                     const Kinematics& now) {
  const geometry::Piece& piece = *touch.piece;
  const double rate = touch.frame.rate;
  Contact contact;
  if (touch.curvature == 0) {
    contact.normal = geometry::turned(as_series(piece.normal() * touch.side), carrier.turn);
  } else {
    const SeriesVector hub =
        carrier.center +
        geometry::turned(as_series(piece.origin - touch.frame.pivot), carrier.turn);
    const SeriesVector spoke = now.position - hub;
    contact.normal = spoke * (touch.side / length(value_of(spoke)));
  }
  contact.tangent = perp(contact.normal);

  contact.wall_velocity = carrier.velocity;
  SeriesVector frame_acceleration = carrier.acceleration;
  if (rate != 0) {
    const SeriesVector arm = now.position - carrier.center;
    contact.wall_velocity = carrier.velocity + perp(arm) * rate;
    frame_acceleration = carrier.acceleration - arm * (rate * rate) +
                         perp(now.velocity - contact.wall_velocity) * (2 * rate);
  }
  const Series along = dot(now.velocity - contact.wall_velocity, contact.tangent);
  contact.needed_normal = dot(frame_acceleration, contact.normal) - along * touch.curvature * along;
  contact.frame_tangential = dot(frame_acceleration, contact.tangent);
  contact.roll = now.rim - rate * ball.radius;
  contact.slip = along - contact.roll;
  return contact;
}

void require(Forces& forces, const Series& margin) {
  forces.margins[forces.margin_count++] = margin;
}

void require_within(Forces& forces, const Series& force, const Series& limit) {
  require(forces, limit - force);
  require(forces, limit + force);
}

double slide_factor(const Regime::Support& support) {
  return support.sticks ? 0 : -support.slip_sign * support.touch->surface.friction;
}

double resistance_factor(const Regime::Support& support) {
  return -support.roll_sign * support.touch->surface.rolling_resistance;
}

bool turns_freely(const Regime& regime, const Mover& ball) {
  return ball.spin_mobility > 0 && !regime.supports[0].locks && !regime.supports[1].locks;
}

void solve_one(Forces& forces, const Regime& regime, const Mover& ball, const Field& field,
               const SeriesVector& pull) {
  const Regime::Support& support = regime.supports[0];
  Contact& c = forces.contacts[0];
  const double mobility = turns_freely(regime, ball) ? ball.spin_mobility : 0;
  const Series pull_along = dot(pull, c.tangent);
  const bool held = regime.table == TableGrip::holds;
  c.push = c.needed_normal - dot(pull, c.normal);
  c.resistance = c.push * resistance_factor(support);
  if (!support.sticks) {
    c.friction = c.push * slide_factor(support);
  } else if (held && mobility > 0) {
    c.friction = c.resistance + c.frame_tangential / mobility;
  } else if (held) {
    // With its centre held and its spin fixed, it cannot keep up with a wall that changes speed.
    require_within(forces, c.frame_tangential, 0);
    c.friction = c.resistance;
  } else {
    c.friction = (c.frame_tangential - pull_along + c.resistance * mobility) / (1 + mobility);
  }
  Series along = pull_along + c.friction;
  if (held) {
    require_within(forces, along, field.table_deceleration);
    along = 0;
  } else if (std::fabs(along.value()) <= support.touch->doubt.acceleration) {
    along = along.starting_at(0);  // a floor that is level up to rounding is level
  }
  forces.acceleration = c.normal * c.needed_normal + c.tangent * along;
}

// The two normals fix the acceleration; what is left to find is how they share the load.
void solve_two(Forces& forces, const Regime& regime, const Mover& ball, const SeriesVector& pull) {
  auto& [a, b] = forces.contacts;
  forces.acceleration = (perp(a.normal) * b.needed_normal - perp(b.normal) * a.needed_normal) /
                        cross(a.normal, b.normal);
  SeriesVector load = forces.acceleration - pull;
  std::array<SeriesVector, 2> columns{};
  for (std::size_t i = 0; i < 2; ++i) {
    const Contact& c = forces.contacts[i];
    columns[i] = c.normal + c.tangent * slide_factor(regime.supports[i]);
  }

  // A support that sticks sets the spin, and its friction follows from the torques.
  Contact* sticking = regime.supports[0].sticks ? &a : regime.supports[1].sticks ? &b : nullptr;
  std::array<double, 2> torque{};
  Series inertia;
  if (sticking != nullptr) {
    inertia = (dot(forces.acceleration, sticking->tangent) - sticking->frame_tangential) /
              ball.spin_mobility;
    load = load + sticking->tangent * inertia;
    for (std::size_t i = 0; i < 2; ++i) {
      torque[i] = resistance_factor(regime.supports[i]) - slide_factor(regime.supports[i]);
      columns[i] = columns[i] + sticking->tangent * torque[i];
    }
  }

  const Series determinant = cross(columns[0], columns[1]);
  forces.solvable = std::fabs(determinant.value()) > 1e-9;
  if (!forces.solvable) return;
  a.push = cross(load, columns[1]) / determinant;
  b.push = cross(columns[0], load) / determinant;
  for (std::size_t i = 0; i < 2; ++i) {
    Contact& c = forces.contacts[i];
    c.friction = c.push * slide_factor(regime.supports[i]);
    c.resistance = c.push * resistance_factor(regime.supports[i]);
  }
  if (sticking != nullptr) sticking->friction = a.push * torque[0] + b.push * torque[1] - inertia;
}

SeriesVector drag_on(const Regime& regime, const Field& field, const Kinematics& now,
                     const Contact& first) {
  const SeriesVector linear = now.velocity * -field.linear_drag;
  const double table = field.table_deceleration;
  switch (regime.table) {
    case TableGrip::against_velocity:
      return linear - now.velocity * (table / sqrt(dot(now.velocity, now.velocity)));
    case TableGrip::straight:
      return linear - as_series(regime.heading * table);
    case TableGrip::along_support:
      return linear - first.tangent * (regime.table_sign * table);
    default:
      return linear;
  }
}

}  // namespace

Forces forces_in(const Regime& regime, const Mover& ball, const Field& field, const Kinematics& now,
                 const std::array<Carrier, 2>& carriers) {
  Forces forces;
  for (std::size_t i = 0; i < regime.count; ++i) {
    forces.contacts[i] = contact_with(*regime.supports[i].touch, carriers[i], ball, now);
  }
  forces.drag = drag_on(regime, field, now, forces.contacts[0]);
  const SeriesVector pull = as_series(field.gravity) + forces.drag;
  if (regime.count == 0) forces.acceleration = pull;
  if (regime.count == 1) solve_one(forces, regime, ball, field, pull);
  if (regime.count == 2) solve_two(forces, regime, ball, pull);

  Series torque;
  Series lock_limit;
  for (std::size_t i = 0; i < regime.count; ++i) {
    const Regime::Support& support = regime.supports[i];
    const Contact& c = forces.contacts[i];
    require(forces, c.push);
    if (support.sticks)
      require_within(forces, c.friction, c.push * support.touch->surface.friction);
    if (support.locks) lock_limit = lock_limit + c.push * support.touch->surface.rolling_resistance;
    torque = torque + c.resistance - c.friction;
  }
  if (turns_freely(regime, ball)) {
    forces.rim_acceleration = torque * ball.spin_mobility;
  } else if (ball.spin_mobility > 0) {
    forces.lock = -torque;
    require_within(forces, torque, lock_limit);
  }
  return forces;
}

Powers powers_of(const Forces& forces, const Regime& regime, const Mover& ball,
                 const Kinematics& now) {
  Powers powers{0, -dot(forces.drag, now.velocity)};
  Series lock = forces.lock;
  for (std::size_t i = 0; i < regime.count; ++i) {
    const Regime::Support& support = regime.supports[i];
    const Contact& c = forces.contacts[i];
    const double wall_rim = support.touch->frame.rate * ball.radius;
    powers.from_walls = powers.from_walls + c.push * dot(c.wall_velocity, c.normal) +
                        c.friction * (dot(c.wall_velocity, c.tangent) - wall_rim) +
                        c.resistance * wall_rim;
    if (support.locks) {
      powers.from_walls = powers.from_walls + lock * wall_rim;
      lock = 0;
    }
    if (!support.sticks) powers.lost = powers.lost - c.friction * c.slip;
    powers.lost = powers.lost - c.resistance * c.roll;
  }
  return powers;
}

}  // namespace carom::physics
