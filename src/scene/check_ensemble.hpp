// The rules for a scene's ensemble.
#pragma once

#include "carom/scene.hpp"

namespace carom::scene {

/// The scene must have an ensemble, and have passed `check_world`. A range that holds invalid
/// values is no error: those runs are counted as invalid.
void check_ensemble(const Scene& scene);

/// The number of points in the sweeps' grid; nothing without a sweep. Throws if it is too large.
std::optional<std::uint64_t> grid_size(const Ensemble& ensemble);

}  // namespace carom::scene
