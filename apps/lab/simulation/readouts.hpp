// The numbers above the scene, and advice within it.
#pragma once

#include "draw/sketch.hpp"
#include "simulation.hpp"
#include "views/lab_view.hpp"

namespace carom::lab {

/// `ball` is the one in focus.
void draw_readouts(draw::Sketch& sketch, const Simulation& simulation,
                   const std::optional<Ball>& ball, Look look);

}  // namespace carom::lab
