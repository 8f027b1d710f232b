// Balls that walls leave no room.
#pragma once

#include <string>

#include "engine/context.hpp"

namespace carom::engine {

/// The balls without room and the walls that hold them, each once and ascending.
using Crush = snapshot::Crush;

/// From lists in any order and with repeats.
Crush crush_of(std::vector<std::uint32_t> balls, std::vector<std::uint32_t> walls);

/// "there is no room for the ball ... against the walls ..."
std::string describe(const Crush& crush, const BallStore& balls, const WallStore& walls);
/// What follows that if any of the balls grows: "; growth has jammed at the area fraction ...".
std::string describe_jam(const Crush& crush, const Context& context);

}  // namespace carom::engine
