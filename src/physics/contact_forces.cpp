#include "physics/contact_forces.hpp"

namespace carom::physics {
namespace {

using Reaction = Forces::Reaction;

Reaction reaction_of(const WallTouch& touch, const Carrier& carrier, const Particle& ball,
                     const Kinematics& now) {
  const geometry::Piece& piece = *touch.piece;
  const double rate = touch.frame.rate;
  Reaction reaction;
  Series curvature = touch.curvature;
  if (touch.curvature == 0) {
    const Vec2 own = piece.flat() ? piece.normal() * touch.side
                                  : geometry::turned_back(touch.normal, touch.frame.turn);
    reaction.normal = geometry::turned(as_series(own), carrier.turn);
  } else {
    const SeriesVector hub =
        carrier.center +
        geometry::turned(as_series(piece.origin - touch.frame.pivot), carrier.turn);
    const SeriesVector spoke = now.position - hub;
    if (piece.kind == geometry::PieceKind::ellipse) {
      // On d . M d = 1 the normal is along M d, and the curvature is t . M t / |M d|.
      const SeriesVector axis = geometry::turned(as_series(piece.first), carrier.turn);
      const double flattening = 1 - geometry::square(piece.minor_radius / piece.size);
      const SeriesVector gradient = spoke - axis * (dot(spoke, axis) * flattening);
      const Series inverse = touch.side / sqrt(dot(gradient, gradient));
      reaction.normal = gradient * inverse;
      const Series along_axis = cross(reaction.normal, axis);
      curvature = (1 - along_axis * along_axis * flattening) * inverse;
    } else {
      reaction.normal = spoke * (touch.side / length(value_of(spoke)));
    }
  }
  reaction.tangent = perp(reaction.normal);

  reaction.wall_velocity = carrier.velocity;
  SeriesVector frame_acceleration = carrier.acceleration;
  if (rate != 0) {
    const SeriesVector arm = now.position - carrier.center;
    reaction.wall_velocity = carrier.velocity + perp(arm) * rate;
    frame_acceleration = carrier.acceleration - arm * (rate * rate) +
                         perp(now.velocity - reaction.wall_velocity) * (2 * rate);
  }
  const Series along = dot(now.velocity - reaction.wall_velocity, reaction.tangent);
  reaction.needed_normal = dot(frame_acceleration, reaction.normal) - along * curvature * along;
  reaction.frame_tangential = dot(frame_acceleration, reaction.tangent);
  reaction.roll = now.rim - rate * ball.radius;
  reaction.slip = along - reaction.roll;
  return reaction;
}

void require(Forces& forces, const Series& margin) {
  forces.margins[forces.margin_count++] = margin;
}

void require_within(Forces& forces, const Series& force, const Series& limit) {
  require(forces, limit - force);
  require(forces, limit + force);
}

double slide_factor(const ContactMode::Support& support) {
  return support.sticks ? 0 : -support.slip_sign * support.touch->surface.friction;
}

double resistance_factor(const ContactMode::Support& support) {
  return -support.roll_sign * support.touch->surface.rolling_resistance;
}

bool turns_freely(const ContactMode& mode, const Particle& ball) {
  return ball.inverse_inertia > 0 && !mode.supports[0].locks && !mode.supports[1].locks;
}

void solve_one(Forces& forces, const ContactMode& mode, const Particle& ball,
               const ForceField& field, const SeriesVector& pull) {
  const ContactMode::Support& support = mode.supports[0];
  Reaction& c = forces.reactions[0];
  const double inverse_inertia = turns_freely(mode, ball) ? ball.inverse_inertia : 0;
  const Series pull_along = dot(pull, c.tangent);
  const bool held = mode.table == TableFriction::holds;
  c.normal_force = c.needed_normal - dot(pull, c.normal);
  c.resistance = c.normal_force * resistance_factor(support);
  if (!support.sticks) {
    c.friction = c.normal_force * slide_factor(support);
  } else if (held && inverse_inertia > 0) {
    c.friction = c.resistance + c.frame_tangential / inverse_inertia;
  } else if (held) {
    // With its centre held and its spin fixed, it cannot keep up with a wall that changes speed.
    require_within(forces, c.frame_tangential, 0);
    c.friction = c.resistance;
  } else {
    c.friction =
        (c.frame_tangential - pull_along + c.resistance * inverse_inertia) / (1 + inverse_inertia);
  }
  Series along = pull_along + c.friction;
  if (held) {
    require_within(forces, along, field.table_deceleration);
    along = 0;
  } else if (std::fabs(along.value()) <= support.touch->error.acceleration) {
    along = along.starting_at(0);  // a floor that is level up to rounding is level
  }
  forces.acceleration = c.normal * c.needed_normal + c.tangent * along;
}

// The two normals fix the acceleration; what is left to find is how they share the load.
void solve_two(Forces& forces, const ContactMode& mode, const Particle& ball,
               const SeriesVector& pull) {
  auto& [a, b] = forces.reactions;
  forces.acceleration = (perp(a.normal) * b.needed_normal - perp(b.normal) * a.needed_normal) /
                        cross(a.normal, b.normal);
  SeriesVector load = forces.acceleration - pull;
  std::array<SeriesVector, 2> columns{};
  for (std::size_t i = 0; i < 2; ++i) {
    const Reaction& c = forces.reactions[i];
    columns[i] = c.normal + c.tangent * slide_factor(mode.supports[i]);
  }

  // A support that sticks sets the spin, and its friction follows from the torques.
  Reaction* sticking = mode.supports[0].sticks ? &a : mode.supports[1].sticks ? &b : nullptr;
  std::array<double, 2> torque{};  // for a unit of each normal force
  Series inertia;                  // the torque that changes the spin
  if (sticking != nullptr) {
    inertia = (dot(forces.acceleration, sticking->tangent) - sticking->frame_tangential) /
              ball.inverse_inertia;
    load = load + sticking->tangent * inertia;
    for (std::size_t i = 0; i < 2; ++i) {
      torque[i] = resistance_factor(mode.supports[i]) - slide_factor(mode.supports[i]);
      columns[i] = columns[i] + sticking->tangent * torque[i];
    }
  }

  const Series determinant = cross(columns[0], columns[1]);
  forces.solvable = std::fabs(determinant.value()) > tolerance::least_determinant;
  if (!forces.solvable) return;
  a.normal_force = cross(load, columns[1]) / determinant;
  b.normal_force = cross(columns[0], load) / determinant;
  for (std::size_t i = 0; i < 2; ++i) {
    Reaction& c = forces.reactions[i];
    c.friction = c.normal_force * slide_factor(mode.supports[i]);
    c.resistance = c.normal_force * resistance_factor(mode.supports[i]);
  }
  if (sticking != nullptr)
    sticking->friction = a.normal_force * torque[0] + b.normal_force * torque[1] - inertia;
}

SeriesVector drag_on(const ContactMode& mode, const ForceField& field, const Kinematics& now,
                     const Reaction& first) {
  Series speed;
  if (field.quadratic_drag > 0) {
    const Series square = dot(now.velocity, now.velocity);
    speed = creeps(field, value_of(now.velocity)) ? std::sqrt(square.value()) : sqrt(square);
  }
  const SeriesVector linear = now.velocity * -field.drag_rate(speed);
  const double table = field.table_deceleration;
  switch (mode.table) {
    case TableFriction::against_velocity:
      return linear - now.velocity * (table / sqrt(dot(now.velocity, now.velocity)));
    case TableFriction::straight:
      return linear - as_series(mode.heading * table);
    case TableFriction::along_support:
      return linear - first.tangent * (mode.table_sign * table);
    default:
      return linear;
  }
}

}  // namespace

Forces forces_in(const ContactMode& mode, const Particle& ball, const ForceField& field,
                 const Kinematics& now, const std::array<Carrier, 2>& carriers) {
  Forces forces;
  for (std::size_t i = 0; i < mode.count; ++i) {
    forces.reactions[i] = reaction_of(*mode.supports[i].touch, carriers[i], ball, now);
  }
  forces.drag = drag_on(mode, field, now, forces.reactions[0]);
  SeriesVector pull = as_series(field.gravity) + forces.drag;
  if (field.steers()) {
    pull = pull + perp(now.velocity) * field.turn_rate(ball.radius > 0 ? now.rim / ball.radius : 0);
  }
  if (mode.count == 0) forces.acceleration = pull;
  if (mode.count == 1) solve_one(forces, mode, ball, field, pull);
  if (mode.count == 2) solve_two(forces, mode, ball, pull);

  Series torque;
  Series lock_limit;
  for (std::size_t i = 0; i < mode.count; ++i) {
    const ContactMode::Support& support = mode.supports[i];
    const Reaction& c = forces.reactions[i];
    require(forces, c.normal_force);
    if (support.sticks)
      require_within(forces, c.friction, c.normal_force * support.touch->surface.friction);
    if (support.locks)
      lock_limit = lock_limit + c.normal_force * support.touch->surface.rolling_resistance;
    torque = torque + c.resistance - c.friction;
  }
  if (turns_freely(mode, ball)) {
    forces.rim_acceleration = torque * ball.inverse_inertia;
  } else if (ball.inverse_inertia > 0) {
    forces.lock = -torque;
    require_within(forces, torque, lock_limit);
  }
  return forces;
}

Powers powers_of(const Forces& forces, const ContactMode& mode, const Particle& ball,
                 const Kinematics& now) {
  Powers powers{0, -dot(forces.drag, now.velocity)};
  Series lock = forces.lock;
  for (std::size_t i = 0; i < mode.count; ++i) {
    const ContactMode::Support& support = mode.supports[i];
    const Reaction& c = forces.reactions[i];
    const double wall_rim = support.touch->frame.rate * ball.radius;
    powers.from_walls = powers.from_walls + c.normal_force * dot(c.wall_velocity, c.normal) +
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
