#include "physics/plan_flight.hpp"

#include <cassert>

#include "physics/flight_series.hpp"

namespace carom::physics {
namespace {

using geometry::never;
using geometry::norm1;

// A series of this degree is exact to rounding while k t stays below `decay`. The first term left
// out is (k t)^(degree - 1) 2 / (degree + 1)! of the way that the acceleration alone would make.
// The last decay is less than that allows, since the series of the loss goes with 2 k t.
struct Order {
  int degree;
  double decay;
};
constexpr std::array<Order, 4> orders{
    {{6, 0.003}, {8, 0.028}, {11, 0.17}, {geometry::series_degree, 0.45}}};

bool has_closed_form(const Particle& ball, const ForceField& field) {
  return field.quadratic_drag == 0 && field.turn_rate(ball.spin) == 0;
}

}  // namespace

bool flies_plainly(const Particle& ball, const ForceField& field) {
  if (!field.resists()) return true;
  if (field.table_deceleration > 0 && (field.gravity != Vec2{} || !has_closed_form(ball, field)))
    return false;
  if (field.quadratic_drag > 0 &&
      length_squared(ball.velocity) <= geometry::square(field.creep_speed()))
    return false;
  const double still = still_speed(field.scale_at(ball.velocity, ball.spin), ball.position_error);
  return norm1(ball.velocity) >
         tolerance::plainly_moving * (still + field.linear_drag * ball.position_error);
}

// t = -log(1 - k f) / k = 2 artanh(z) / k, where z = k f / (2 - k f).
double time_for_way(double way, double drag) {
  assert(drag * way < 0.5);
  const double lead = 2 * way / (2 - drag * way);
  const double z_squared = geometry::square(drag * lead / 2);
  double rest = 0;
  double power = z_squared;
  for (int odd = 3; power > tolerance::epsilon; odd += 2) {
    rest += power / odd;
    power *= z_squared;
  }
  return lead + lead * rest;
}

void plan_flight(const Particle& ball, const ForceField& field, double wanted,
                 Trajectory& trajectory) {
  trajectory.support_count = 0;
  trajectory.resisted = field.resists();
  trajectory.lone_drag = 0;
  if (!has_closed_form(ball, field)) return write_flight_series(ball, field, wanted, trajectory);
  const double drag = field.linear_drag;
  const double table = field.table_deceleration;
  const Vec2 velocity = ball.velocity;
  const double speed = std::sqrt(dot(velocity, velocity));
  const Vec2 braking = table > 0 ? velocity * (table / speed) : Vec2{};
  Vec2 acceleration = field.gravity - braking + field.drag_at(velocity);
  // At its final speed.
  if (drag > 0 &&
      norm1(acceleration) <= tolerance::force_rounding * field.scale_at(ball.velocity, ball.spin))
    acceleration = {};
  Order order{2, never};
  if (drag > 0 && acceleration != Vec2{}) {
    order = *std::find_if(orders.begin(), orders.end() - 1,
                          [&](const Order& it) { return drag * wanted <= it.decay; });
  }

  const double linear_loss = dot(acceleration, velocity * (2 * drag) + braking);
  const double square_loss = drag * dot(acceleration, acceleration);
  trajectory.terms.resize(static_cast<std::size_t>(order.degree) + 1);
  trajectory.terms[0] = {ball.position, ball.spin};
  trajectory.terms[1] = {.position = velocity, .lost = speed * (drag * speed + table)};
  // These are the coefficients of t^n in the integrals of f and of f^2.
  double of_f = 0.5;
  double of_square = 0;
  for (std::size_t n = 2; n < trajectory.terms.size(); ++n) {
    trajectory.terms[n] = {.position = acceleration * of_f,
                           .lost = linear_loss * of_f + square_loss * of_square};
    const double next = 1 / static_cast<double>(n + 1);
    of_square = 2 * (of_f - drag * of_square) * next;
    of_f *= -drag * next;
  }
  if (table == 0 && ball.growth == 0 && order.degree > 2) trajectory.lone_drag = drag;
  trajectory.horizon = order.decay / drag;
  if (table > 0 && drag == 0) trajectory.horizon = speed / table;
  if (table > 0 && drag > 0) {
    geometry::Polynomial onward{speed};
    for (int n = 1; n < order.degree; ++n) {
      onward.at(n) = (n + 1) *
                     dot(trajectory.terms[static_cast<std::size_t>(n) + 1].position, velocity) /
                     speed;
    }
    trajectory.horizon =
        std::min(trajectory.horizon, geometry::first_fall(onward, trajectory.horizon));
  }
}

}  // namespace carom::physics
