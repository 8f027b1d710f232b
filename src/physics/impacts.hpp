// Impacts: between two bodies, and among many that touch at one instant.
//
// Two bodies follow the law of carom/detail/law.inl. Many are solved by generalized reflections
// (Smith, Kaufman, Vouga, Tamstorf and Grinspun, "Reflections on Simultaneous Impact", 2012). Each
// round takes just the contacts that approach, and gives them together
//
//   compression:  the least normal impulses p >= 0 that stop them all (lcp.hpp)
//   expansion:    restitution p more (Poisson's law), and any kicks
//   friction:     tangent impulses against the slip, within friction times the normal impulse
//
// The last two are scaled down where they would add energy. A round may set other contacts
// approaching, which is how an impact travels through Newton's cradle.
//
// Rounds need not end. When they run out, all contacts rebound as one, with their restitutions
// times the product of those of the rounds so far. An elastic group thus keeps its energy.
#pragma once

#include <span>
#include <vector>

#include "carom/rebound.hpp"
#include "physics/lcp.hpp"
#include "physics/particle.hpp"

namespace carom::physics {

/// What an impact adds to the energy ledger.
struct Exchange {
  double from_walls = 0;
  double lost = 0;
  double from_growth = 0;
};

/// The impulses that an impact gives its first ball: along the normal, and along perp(normal).
struct Impulse {
  double normal = 0;
  double tangential = 0;
};

/// The speed at which the surfaces of two balls slide past each other, along perp(normal).
inline double slip_between(const Particle& a, const Particle& b, Vec2 normal) {
  return cross(normal, a.velocity - b.velocity) - a.spin * a.radius - b.spin * b.radius;
}

/// The change of slip for a unit of impulse along the surface.
inline double inverse_slip_mass(const Particle& ball) {
  return (1 + ball.inverse_inertia) / ball.mass;
}

/// An impulse at the point where the ball touches something on the side of -normal.
inline void strike(Particle& ball, Vec2 normal, double normal_impulse, double tangent_impulse) {
  ball.velocity += (normal * normal_impulse + perp(normal) * tangent_impulse) / ball.mass;
  if (ball.inverse_inertia > 0)
    ball.spin -= tangent_impulse * ball.inverse_inertia / (ball.mass * ball.radius);
}

/// One ball against one wall. To the law, a growing surface is a wall that comes nearer.
inline Impulse hit_wall(Particle& ball, Vec2 normal, Vec2 wall_velocity, const Surface& surface,
                        double kick, Exchange& exchange) {
  const double approach = dot(wall_velocity - ball.velocity, normal) + ball.growth;
  const double restitution = surface.restitution_at(approach);
  const detail::WallContact<double> contact{ball.velocity,    ball.spin,
                                            ball.radius,      ball.inverse_inertia,
                                            normal,           wall_velocity + normal * ball.growth,
                                            restitution,      kick,
                                            surface.friction, surface.tangential_restitution};
  const auto parting =
      surface.friction > 0 ? detail::part_roughly(contact) : detail::part_smoothly(contact);
  const double slip = cross(normal, ball.velocity - wall_velocity) - ball.spin * ball.radius;
  const double tangent_impulse = parting.tangential_impulse;
  exchange.lost +=
      ball.mass * (0.5 * (1 - geometry::square(restitution)) * approach * approach -
                   tangent_impulse * (slip + 0.5 * tangent_impulse * (1 + ball.inverse_inertia)));
  exchange.from_walls += ball.mass * (parting.normal_impulse * dot(wall_velocity, normal) +
                                      tangent_impulse * cross(normal, wall_velocity) +
                                      kick * (restitution * approach + 0.5 * kick));
  exchange.from_growth += ball.mass * parting.normal_impulse * ball.growth;
  ball.velocity = parting.velocity;
  ball.spin = parting.spin;
  return {ball.mass * parting.normal_impulse, ball.mass * tangent_impulse};
}

/// Gives the ball another velocity, with the energy from a wall. Returns the impulse.
inline Impulse reheat(Particle& ball, Vec2 normal, Vec2 velocity, Exchange& exchange) {
  const Vec2 impulse = (velocity - ball.velocity) * ball.mass;
  exchange.from_walls += dot(impulse, velocity + ball.velocity) / 2;
  ball.velocity = velocity;
  return {dot(impulse, normal), cross(normal, impulse)};
}

/// Two balls; `normal` points to `a`.
inline Impulse hit_ball(Particle& a, Particle& b, Vec2 normal, const Surface& surface,
                        Exchange& exchange) {
  const double swell = a.growth + b.growth;
  const double rate = dot(a.velocity - b.velocity, normal) - swell;
  const double restitution = surface.restitution_at(-rate);
  const double change = detail::normal_change(rate, restitution);
  const double share_of_a = b.mass / (a.mass + b.mass);
  const double share_of_b = a.mass / (a.mass + b.mass);
  const double normal_impulse = change * share_of_a * a.mass;
  double tangent_impulse = 0;
  if (surface.friction > 0) {
    const double slip = slip_between(a, b, normal);
    const double inverse_mass = inverse_slip_mass(a) + inverse_slip_mass(b);
    tangent_impulse = detail::friction_impulse(slip, inverse_mass, surface.tangential_restitution,
                                               surface.friction * normal_impulse);
    exchange.lost -= tangent_impulse * (slip + 0.5 * tangent_impulse * inverse_mass);
    strike(a, normal, 0, tangent_impulse);
    strike(b, -normal, 0, tangent_impulse);
  }
  a.velocity += normal * (change * share_of_a);
  b.velocity -= normal * (change * share_of_b);
  exchange.lost -= 0.5 * (1 - restitution) * normal_impulse * rate;
  exchange.from_growth += normal_impulse * swell;
  return {normal_impulse, tangent_impulse};
}

/// Two bodies that touch at the instant of an impact.
struct Contact {
  std::uint32_t a = 0;
  std::uint32_t b = no_ball;
  Vec2 normal{};  ///< towards `a`
  Vec2 wall_velocity{};
  Surface surface{};
  double kick = 0;
  double touch_speed = 0;  ///< a slower approach is only stopped
  double noise = 0;        ///< a slower one is ignored
  bool open = false;       ///< there is still a gap, so it acts only if it approaches

  // The outcome. The states are from before its first impulse and after its last.
  double impulse = 0;
  Vec2 transfer{};        ///< all that `a` took, also from friction and in being only stopped
  std::size_t round = 0;  ///< of its first impulse
  Vec2 velocity_before{};
  Vec2 other_velocity_before{};
  Vec2 velocity{};
  Vec2 other_velocity{};
  double spin = 0;
  bool heated = false;

  /// As `physics::reheat`, for its first ball, as a part of this contact's impact.
  void reheat(Particle& ball, Vec2 to, Exchange& exchange) {
    if (impulse == 0) velocity_before = ball.velocity;
    other_velocity_before = other_velocity = wall_velocity;
    transfer += (to - ball.velocity) * ball.mass;
    physics::reheat(ball, normal, to, exchange);
    // A ball that only lay on the wall has had no impulse yet, and gets one now.
    impulse = std::max(dot(transfer, normal), std::numeric_limits<double>::min());
    velocity = to;
    spin = ball.spin;
    heated = true;
  }
};

class ImpactSolver {
 public:
  struct Limits {
    std::size_t rounds = 0;
    double survival = 1;  ///< the product of the restitutions of earlier rounds
  };

  /// Ends with an inelastic round, so that no contact approaches. False if moving walls leave the
  /// balls no way to go; `jammed` then lists the contacts at fault.
  bool solve(std::span<Particle> balls, std::span<Contact> contacts, Exchange& exchange);
  /// Without that round: some contacts may be left approaching. Gives how many it has solved.
  std::size_t reflect(std::span<Particle> balls, std::span<Contact> contacts, const Limits& limits,
                      Exchange& exchange);
  [[nodiscard]] const std::vector<std::size_t>& jammed() const { return active_; }

 private:
  [[nodiscard]] double swell(const Contact& contact) const;
  [[nodiscard]] double rate(const Contact& contact) const;
  [[nodiscard]] double slip(const Contact& contact) const;
  void start(std::span<Particle> balls, std::span<Contact> contacts);
  void run_round(bool inelastic, Exchange& exchange);
  bool run_rounds(std::size_t rounds, Exchange& exchange);
  bool rebound_as_one(Exchange& exchange);
  bool select_approaching();
  bool ease_inequalities(double tolerance);
  bool compress();
  void expand(Exchange& exchange);
  void apply_friction(Exchange& exchange);
  /// The kinetic energy of the change that these impulses make, one for each active contact.
  double energy_of(const std::vector<double>& impulses, bool tangential);
  void apply(const std::vector<double>& impulses, bool tangential, Exchange& exchange);
  void note_before();
  void note_after();

  std::span<Particle> balls_;
  std::span<Contact> contacts_;
  std::size_t round_ = 0;
  std::size_t work_ = 0;
  double survival_ = 1;
  double fading_ = 1;                // a factor on this round's restitutions
  bool stepped_ = false;             // impulses are solved to a threshold far above rounding
  bool rough_ = false;               // the impulses of this round did not converge
  std::vector<std::size_t> active_;  // the contacts of this round
  std::vector<char> firm_;           // for each of them: fast enough to rebound
  std::vector<Inequality> inequalities_;
  std::vector<double> inverse_masses_;
  std::vector<double> normal_impulses_;
  std::vector<double> impulses_;
  std::vector<Particle> changes_;
  LcpSolver solver_;
};

}  // namespace carom::physics
