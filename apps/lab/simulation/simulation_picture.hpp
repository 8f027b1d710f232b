// The Simulation view as a picture.
#pragma once

#include "simulation.hpp"
#include "views/lab_view.hpp"

namespace carom::lab {

draw::Picture simulation_picture(const Simulation& simulation, const draw::Camera& camera,
                                 Look look);

}  // namespace carom::lab
