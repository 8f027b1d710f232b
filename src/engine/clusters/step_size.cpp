#include "engine/clusters/step_size.hpp"

namespace carom::engine {
namespace {

using geometry::square;

// The median of a sample, so that neither a speck nor a boulder sets the step.
double typical_size(std::span<const physics::SolverBody> bodies) {
  std::array<double, 15> sample{};
  const std::size_t count = std::min(sample.size(), bodies.size());
  for (std::size_t k = 0; k < count; ++k) {
    sample[k] = bodies[(2 * k + 1) * bodies.size() / (2 * count)].size;
  }
  std::nth_element(sample.data(), sample.data() + count / 2, sample.data() + count);
  return sample[count / 2];
}

// At which drag changes the velocity, now or at the terminal speed.
double quickest_drag(const physics::SolverBody& body) {
  const physics::ForceField& field = body.field;
  return field.drag_rate_at(body.ball.velocity) +
         std::sqrt(field.quadratic_drag * norm1(field.gravity));
}

}  // namespace

StepSize choose_step(const Context& context, std::span<const physics::SolverBody> bodies,
                     Layers layers, bool springy, NearbyWalls& walls) {
  StepSize it{.size = typical_size(bodies)};
  double pull = 0;
  double drag = 0;
  double turn = 0;
  double largest = 0;
  const Vec2 first = bodies.front().ball.velocity;
  for (const physics::SolverBody& body : bodies) {
    it.velocity += body.ball.velocity - first;
    it.centers.include(body.ball.position);
    pull =
        std::max(pull, length_squared(body.field.gravity) + square(body.field.table_deceleration));
    if (body.field.resists()) {
      drag = std::max(drag, quickest_drag(body));
      turn = std::max(turn, std::fabs(body.field.turn_rate(body.ball.spin)));
    }
    largest = std::max(largest, body.size);
    it.growth = std::max(it.growth, std::fabs(body.ball.growth));
  }
  it.velocity = first + it.velocity / static_cast<double>(bodies.size());
  for (const physics::SolverBody& body : bodies) {
    it.speed = std::max(it.speed, length_squared(body.ball.velocity - it.velocity));
  }
  it.speed = std::sqrt(it.speed) + it.growth;
  pull = std::sqrt(pull);

  // The errors of a step go with the square of its length.
  const double overlap = context.environment.settings().max_overlap;
  const double coarseness = std::sqrt(overlap / tolerance::default_overlap);
  const bool fine = springy || bodies.size() <= tolerance::small_island;
  const double per_fall = coarseness * (springy ? tolerance::springy_step_per_fall
                                        : fine  ? tolerance::step_per_fall
                                                : tolerance::long_step_per_fall);
  it.travel =
      it.size * std::min(coarseness * (fine ? tolerance::most_travel : tolerance::long_travel),
                         tolerance::farthest_travel);
  // A wrap is seen only between steps, and a search for walls must have an end.
  const double way = context.environment.periodic_box() ? tolerance::most_travel * it.size
                                                        : tolerance::most_drift * it.size;
  it.step = std::min({per_fall * std::sqrt(it.size / pull), it.travel / it.speed,
                      way / (length(it.velocity) + it.speed)});
  it.step = std::clamp(coarseness * tolerance::most_turn / drag,
                       it.step * tolerance::least_drag_step, it.step);
  it.step = std::clamp(coarseness * tolerance::most_steering / turn,
                       it.step * tolerance::least_steering_step, it.step);

  const double span = it.step < never ? it.step : 0;
  it.wall_margin = tolerance::wall_travels * it.travel + tolerance::cluster_gap * overlap * it.size;
  walls.find(context, it.centers, layers, largest + it.wall_margin, it.velocity, span);
  const NearbyWalls::Pace& pace = walls.pace();
  it.acceleration = pull + pace.acceleration;
  // A straight path bulges into a wall that turns, by a quarter of the turn times the way.
  const double bulge = 4 * tolerance::most_bulge * overlap * it.size;
  it.limit(std::min({it.travel / pace.speed, coarseness * tolerance::most_turn / pace.frequency,
                     per_fall * std::sqrt(it.size / it.acceleration),
                     std::sqrt(bulge / (pace.turning * (it.speed + pace.speed))),
                     pace.next_keyframe - context.now}),
           context.now);
  return it;
}

}  // namespace carom::engine
