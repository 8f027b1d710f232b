// The pressure is Clausius's: P A = N <T> + (1 / 2 dt) sum (r_a - r_b) . (impulse on a). With N T
// and not (N - 1) T it is that of the canonical ensemble, though the momentum is fixed.
//
// T changes in jumps by impacts and the thermostat, whose part in its mean is exact, and by all
// else, which takes the trapezoid rule. Jumps j at times t add sum j (middle - t) / dt to the mean
// of the two ends.
#include "carom/observables.hpp"

#include <numbers>

#include "engine/simulator.hpp"

namespace carom {
namespace {

// Sums of one pass, which lose no digits if the balls all drift fast (West, 1979).
struct Motions {
  double count = 0;
  double mass = 0;
  Vec2 drift{};
  double thermal_energy = 0;

  void add(const physics::Particle& ball) {
    count += 1;
    mass += ball.mass;
    const Vec2 away = ball.velocity - drift;
    const double share = ball.mass / mass;
    drift += away * share;
    thermal_energy += ball.mass * (1 - share) * length_squared(away) / 2;
  }
  [[nodiscard]] double temperature_of(double energy) const {
    return count > 1 ? energy / (count - 1) : 0;
  }
};

}  // namespace

Gauge::Gauge(const World& world) : time_(world.time()) { read(world); }

Observables Gauge::read(const World& world) {
  if (world.time() < time_) throw Error("a gauge cannot go back in time; make a new one");
  const engine::Simulator& simulator = engine::simulator_of(world);
  const engine::BallStore& balls = simulator.balls();
  const std::optional<geometry::PeriodicBox>& box = simulator.environment().periodic_box();
  if (origins_.size() < balls.size()) origins_.resize(balls.size());

  Observables seen{.time = world.time(), .impacts = world.impacts()};
  Motions motions;
  double covered = 0;
  for (std::uint32_t index = 0; index < balls.size(); ++index) {
    if (!balls.flight(index).present()) continue;
    const physics::Particle ball = simulator.particle(index);
    const engine::Extras* extras = balls.extras(index);
    const Vec2 place =
        box && extras != nullptr ? box->unwrapped(ball.position, extras->wraps) : ball.position;
    Origin& origin = origins_[index];
    if (origin.ball != balls.slots().id(index)) origin = {balls.slots().id(index), place};
    motions.add(ball);
    seen.kinetic_energy += ball.kinetic_energy();
    seen.momentum += ball.velocity * ball.mass;
    seen.mean_square_displacement += length_squared(place - origin.position);
    covered += std::numbers::pi * ball.radius * ball.radius;
  }
  seen.temperature = motions.temperature_of(motions.thermal_energy);
  seen.mean_square_displacement /= std::max(motions.count, 1.0);

  const engine::Stress stress = simulator.stress();
  const double virial = stress.impact_virial + stress.load_virial;
  const double span = seen.time - time_;
  if (box) seen.area_fraction = covered / box->area();
  if (box && span > 0) {
    const double bend =
        ((stress.jolts - jolts_) * (time_ + span / 2) - (stress.timed_jolts - timed_jolts_)) / span;
    const double energy = std::max(0.0, (thermal_energy_ + motions.thermal_energy) / 2 + bend);
    seen.pressure =
        (motions.count * motions.temperature_of(energy) + (virial - virial_) / (2 * span)) /
        box->area();
  }
  time_ = seen.time;
  thermal_energy_ = motions.thermal_energy;
  virial_ = virial;
  jolts_ = stress.jolts;
  timed_jolts_ = stress.timed_jolts;
  return seen;
}

}  // namespace carom
