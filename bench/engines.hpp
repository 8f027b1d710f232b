// Each engine runs a scene to its end.
#pragma once

#include <optional>
#include <string>

#include "carom/scene.hpp"
#include "outcome.hpp"

namespace carom::bench {

/// Why a world stopped before the time asked for; empty if it did not.
std::string early_stop(const World& world, const Progress& progress);

Outcome run_carom(const Scene& scene);

struct ChipmunkTuning {
  std::optional<double> hash_cell_radii{};  ///< unset: its default tree
  bool sleep = false;
};

/// Gives up once it has used `budget` CPU seconds. The balls must be alike in size and material.
Outcome run_chipmunk(const Scene& scene, const ChipmunkTuning& tuning, double budget);

}  // namespace carom::bench
