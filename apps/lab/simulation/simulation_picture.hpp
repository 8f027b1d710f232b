// The Simulation view as a picture.
#pragma once

#include "simulation.hpp"

namespace carom::lab {

draw::Picture simulation_picture(const Simulation& simulation, const draw::Camera& camera);

}  // namespace carom::lab
