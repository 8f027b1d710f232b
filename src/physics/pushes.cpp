#include "physics/pushes.hpp"

#include "geometry/measure.hpp"

namespace carom::physics {

// Frees the contacts that push or should; false if all of them are content.
bool PushSolver::restart(std::span<const Demand> demands, double tolerance) {
  bool open = false;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    row.free = row.weight > 0 && (demands[i].push > 0 || row.residual > tolerance);
    row.direction = row.free ? row.residual * row.weight : 0;
    open = open || (row.free && std::fabs(row.residual) > tolerance);
  }
  return open;
}

// How each contact's speed answers to pushes along the search direction.
void PushSolver::respond(std::span<const Demand> demands, std::span<const double> mobility) {
  for (const Demand& demand : demands) {
    changes_[demand.a] = {};
    if (demand.b != no_ball) changes_[demand.b] = {};
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Demand& demand = demands[i];
    const Vec2 push = demand.normal * rows_[i].direction;
    changes_[demand.a] += push * mobility[demand.a];
    if (demand.b != no_ball) changes_[demand.b] -= push * mobility[demand.b];
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Demand& demand = demands[i];
    const Vec2 other = demand.b == no_ball ? Vec2{} : changes_[demand.b];
    rows_[i].response = dot(changes_[demand.a] - other, demand.normal);
  }
}

Solved PushSolver::solve(std::span<Demand> demands, std::span<const double> mobility,
                         double tolerance) {
  changes_.resize(mobility.size());
  rows_.clear();
  for (Demand& demand : demands) {
    const double both = mobility[demand.a] + (demand.b == no_ball ? 0 : mobility[demand.b]);
    demand.push = 0;
    if (both == 0 && demand.need > tolerance) return Solved::impossible;
    rows_.push_back({.residual = demand.need, .weight = both > 0 ? 1 / both : 0});
  }
  const std::size_t count = rows_.size();
  const std::size_t most_steps =
      std::min<std::size_t>(100 + 20 * count, 200 + 20'000'000 / (count + 1));
  if (!restart(demands, tolerance)) return Solved::exactly;

  for (std::size_t step = 0; step < most_steps; ++step) {
    respond(demands, mobility);
    double curvature = 0;
    double alone = 0;  // the curvature if the contacts did not feel one another
    double progress = 0;
    double room = geometry::never;
    for (std::size_t i = 0; i < count; ++i) {
      const Row& row = rows_[i];
      if (!row.free) continue;
      curvature += row.direction * row.response;
      alone += row.direction * row.direction / row.weight;
      progress += row.residual * row.residual * row.weight;
      if (row.direction < 0) room = std::min(room, demands[i].push / -row.direction);
    }
    // Pushes that cancel one another could grow for ever without meeting the demands.
    const double unresisted = 1e14 * progress / alone;
    const double wanted = curvature > 1e-14 * alone ? progress / curvature : geometry::never;
    if (wanted == geometry::never && room >= unresisted) {
      for (std::size_t i = 0; i < count; ++i) demands[i].push = std::max(rows_[i].direction, 0.0);
      return Solved::impossible;
    }

    const double stride = std::min(wanted, room);
    double remaining = 0;
    double worst = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Row& row = rows_[i];
      double& push = demands[i].push;
      const bool blocked = row.direction < 0 && push / -row.direction <= stride * (1 + 1e-12);
      push = blocked ? 0 : push + stride * row.direction;
      row.residual -= stride * row.response;
      if (!row.free) continue;
      remaining += row.residual * row.residual * row.weight;
      worst = std::max(worst, std::fabs(row.residual));
    }
    if (room <= wanted || worst <= tolerance) {
      if (!restart(demands, tolerance)) return Solved::exactly;
      continue;
    }
    for (Row& row : rows_) {
      if (row.free)
        row.direction = row.residual * row.weight + row.direction * (remaining / progress);
    }
  }
  return Solved::roughly;
}

}  // namespace carom::physics
