// A player that sees no more than a person does.
#pragma once

#include "game.hpp"

namespace breakout {

/// Where the paddle should be to send the ball at a brick.
double choose_goal(const Game& game);

}  // namespace breakout
