#include "history.hpp"

#include <cmath>
#include <vector>

namespace carom::lab {
namespace {

constexpr double most_totals = 700;

Totals totals_of(const World& world) {
  const std::vector<BallId> balls = world.balls();
  std::vector<BallState> states(balls.size());
  world.read_states(balls, states);
  Totals totals{.time = world.time(), .momentum = world.momentum().end};
  double momenta = 0;
  for (const BallState& state : states) {
    totals.kinetic += state.kinetic_energy;
    totals.potential += state.potential_energy;
    if (state.velocity != Vec2{}) momenta += 2 * state.kinetic_energy / length(state.velocity);
  }
  // Where momenta cancel, a graph would otherwise be scaled to their rounding.
  for (double* part : {&totals.momentum.x, &totals.momentum.y}) {
    if (std::abs(*part) < 1e-11 * momenta) *part = 0;
  }
  return totals;
}

}  // namespace

void History::note(const World& world, double span) {
  const double now = world.time();
  while (!totals_.empty() && totals_.back().time >= now) totals_.pop_back();
  while (!totals_.empty() && totals_.front().time < now - span) totals_.pop_front();
  const std::size_t count = totals_.size();
  if (count > 1 && totals_[count - 1].time - totals_[count - 2].time < span / most_totals) {
    totals_.pop_back();
  }
  totals_.push_back(totals_of(world));
}

}  // namespace carom::lab
