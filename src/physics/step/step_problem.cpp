#include "physics/step/step_problem.hpp"

#include <utility>

namespace carom::physics {

void StepProblem::classify() {
  const Surface* first = bodies.front().surface;
  uniform_ = std::ranges::all_of(bodies, [&](const SolverBody& it) { return it.surface == first; });
  usual_surface_ = between_balls(*first, *first);
  const auto resists = [](const Surface& it) { return it.rolling_resistance > 0; };
  rolling = std::ranges::any_of(walls, resists, &WallSide::surface) ||
            std::ranges::any_of(bodies, [&](const SolverBody& it) { return resists(*it.surface); });
  const double loss = contact_loss() + field_loss();
  rebound = loss <= tolerance::springy_loss ? 1 - loss : 0;
}

// The mean over the contacts that are closed or nearly so, so that neither one dull ball among many
// nor a wall that nothing touches decides. With none such, the least of all that are listed.
double StepProblem::contact_loss() const {
  const auto loss_of = [](const Surface& it) {
    return 1 - it.restitution + it.friction + it.rolling_resistance;
  };
  const auto is_dull = [&](const Surface& it) { return loss_of(it) > tolerance::springy_loss; };
  if (uniform_ && is_dull(usual_surface_) && !constraints.empty() &&
      std::ranges::all_of(walls, is_dull, &WallSide::surface)) {
    return 1;
  }
  double sum = 0;
  double count = 0;
  double least = constraints.empty() ? 0 : 1;
  for (const ContactConstraint& it : constraints) {
    const double loss = loss_of(surface_of(it));
    least = std::min(least, loss);
    if (it.gap > acceleration * step * step + tolerance::resting_overlap * max_overlap * it.size)
      continue;
    sum += loss;
    ++count;
  }
  return count > 0 ? sum / count : least;
}

// The mean share of its speed that drag and the table take from a ball in one fall.
double StepProblem::field_loss() const {
  double sum = 0;
  for (const SolverBody& it : bodies) {
    if (!it.field.resists()) continue;
    sum += it.field.drag_rate_at(it.ball.velocity) * step / tolerance::springy_step_per_fall;
    if (it.field.table_deceleration > 0) sum += it.field.table_deceleration / acceleration;
  }
  return sum / static_cast<double>(bodies.size());
}

void StepProblem::reset() {
  walls.clear();
  pressing.clear();
  first_.clear();
  next_.clear();
}

void StepProblem::link() {
  first_.resize(bodies.size(), geometry::none);
  const auto linked = static_cast<std::uint32_t>(next_.size() / 2);
  next_.resize(2 * constraints.size());
  for (std::uint32_t k = linked; k < constraints.size(); ++k) {
    const ContactConstraint& it = constraints[k];
    next_[2 * k] = std::exchange(first_[it.a], 2 * k);
    if (!with_wall(it)) next_[2 * k + 1] = std::exchange(first_[it.b], 2 * k + 1);
  }
}

}  // namespace carom::physics
