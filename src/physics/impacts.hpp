// Impacts: between two bodies, and among many that touch at one instant.
#pragma once

#include <span>
#include <vector>

#include "carom/rebound.hpp"
#include "physics/mover.hpp"
#include "physics/pushes.hpp"

namespace carom::physics {

/// What an impact adds to the energy ledger.
struct Exchange {
  double from_walls = 0;
  double lost = 0;
};

/// The speed at which the surfaces of two balls slide past each other, along perp(normal).
inline double slip_between(const Mover& a, const Mover& b, Vec2 normal) {
  return cross(normal, a.velocity - b.velocity) - a.spin * a.radius - b.spin * b.radius;
}

/// The change of slip for a unit of impulse along the surface.
inline double slip_mobility(const Mover& ball) { return (1 + ball.spin_mobility) / ball.mass; }

/// An impulse at the point where the ball touches something on the side of -normal.
inline void strike(Mover& ball, Vec2 normal, double push, double grip) {
  ball.velocity += (normal * push + perp(normal) * grip) / ball.mass;
  if (ball.spin_mobility > 0) ball.spin -= grip * ball.spin_mobility / (ball.mass * ball.radius);
}

/// One ball against one wall. Gives the normal impulse.
inline double hit_wall(Mover& ball, Vec2 normal, Vec2 wall_velocity, const Surface& surface,
                       double kick, Exchange& exchange) {
  const detail::WallMeeting<double> meeting{ball.velocity,
                                            ball.spin,
                                            ball.radius,
                                            ball.spin_mobility,
                                            normal,
                                            wall_velocity,
                                            surface.restitution,
                                            kick,
                                            surface.friction,
                                            surface.tangential_restitution};
  const auto parting =
      surface.friction > 0 ? detail::part_roughly(meeting) : detail::part_smoothly(meeting);
  const double approach = dot(wall_velocity - ball.velocity, normal);
  const double slip = cross(normal, ball.velocity - wall_velocity) - ball.spin * ball.radius;
  const double grip = parting.tangential_impulse;
  exchange.lost +=
      ball.mass * (0.5 * (1 - geometry::square(surface.restitution)) * approach * approach -
                   grip * (slip + 0.5 * grip * (1 + ball.spin_mobility)));
  exchange.from_walls += ball.mass * (parting.normal_impulse * dot(wall_velocity, normal) +
                                      grip * cross(normal, wall_velocity) +
                                      kick * (surface.restitution * approach + 0.5 * kick));
  ball.velocity = parting.velocity;
  ball.spin = parting.spin;
  return ball.mass * parting.normal_impulse;
}

/// Two balls; `normal` points to `a`. Gives the normal impulse.
inline double hit_ball(Mover& a, Mover& b, Vec2 normal, const Surface& surface,
                       Exchange& exchange) {
  const double rate = dot(a.velocity - b.velocity, normal);
  const double change = detail::normal_change(rate, surface.restitution);
  const double share_of_a = b.mass / (a.mass + b.mass);
  const double share_of_b = a.mass / (a.mass + b.mass);
  const double push = change * share_of_a * a.mass;
  if (surface.friction > 0) {
    const double slip = slip_between(a, b, normal);
    const double mobility = slip_mobility(a) + slip_mobility(b);
    const double grip = detail::friction_impulse(slip, mobility, surface.tangential_restitution,
                                                 surface.friction * push);
    exchange.lost -= grip * (slip + 0.5 * grip * mobility);
    strike(a, normal, 0, grip);
    strike(b, -normal, 0, grip);
  }
  a.velocity += normal * (change * share_of_a);
  b.velocity -= normal * (change * share_of_b);
  exchange.lost -= 0.5 * (1 - surface.restitution) * push * rate;
  return push;
}

/// Two bodies that touch at the instant of an impact.
struct Meeting {
  std::uint32_t a = 0;
  std::uint32_t b = no_ball;
  Vec2 normal{};  ///< towards `a`
  Vec2 wall_velocity{};
  Surface surface{};
  double kick = 0;
  double touch_speed = 0;  ///< a slower approach is only stopped
  double noise = 0;        ///< a slower one is not even that

  // The outcome. The states are from before its first impulse and after its last.
  double impulse = 0;
  std::size_t round = 0;  ///< of its first impulse
  Vec2 velocity_before{};
  Vec2 other_velocity_before{};
  Vec2 velocity{};
  Vec2 other_velocity{};
  double spin = 0;
};

/// Generalized reflections: the contacts that approach are solved together, again and again.
/// Since that need not end, the last of a bounded number of rounds is inelastic.
class ImpactSolver {
 public:
  /// False if moving walls leave the balls no way to go; `jammed` then lists the meetings at fault.
  bool solve(std::span<Mover> balls, std::span<Meeting> meetings, Exchange& exchange);
  /// At most `rounds` of those, and no inelastic one: some meetings may be left approaching.
  void reflect(std::span<Mover> balls, std::span<Meeting> meetings, std::size_t rounds,
               Exchange& exchange);
  [[nodiscard]] const std::vector<std::size_t>& jammed() const { return active_; }

 private:
  [[nodiscard]] double rate(const Meeting& meeting) const;
  [[nodiscard]] double slip(const Meeting& meeting) const;
  void start(std::span<Mover> balls, std::span<Meeting> meetings);
  void run_round(bool inelastic, Exchange& exchange);
  bool select_approaching();
  bool ease_demands(double tolerance);
  bool compress();
  void expand(Exchange& exchange);
  void rub(Exchange& exchange);
  /// The kinetic energy of the change that these impulses make, one for each active meeting.
  double energy_of(const std::vector<double>& impulses, bool tangential);
  void apply(const std::vector<double>& impulses, bool tangential, Exchange& exchange);
  void note_before();
  void note_after();

  std::span<Mover> balls_;
  std::span<Meeting> meetings_;
  std::size_t round_ = 0;
  bool rough_ = false;  // the pushes of this round did not converge
  std::vector<std::size_t> active_;
  std::vector<char> firm_;
  std::vector<Demand> demands_;
  std::vector<double> mobility_;
  std::vector<double> pushes_;
  std::vector<double> impulses_;
  std::vector<Mover> changes_;
  PushSolver solver_;
};

}  // namespace carom::physics
