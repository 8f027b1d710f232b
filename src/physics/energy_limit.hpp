// Keeps a step of a cluster from adding energy.
#pragma once

#include "physics/grains.hpp"

namespace carom::physics {

/// Undoing overlap, or stopping short of convergence, can add speed or height. This takes it back
/// from the grains' outcome. `had` is their kinetic energy at the start of the step.
void limit_energy(std::span<Grain> grains, std::span<const Link> links, double step, double had);

}  // namespace carom::physics
