// One rebound as arrows from the ball's centre, with y up.
#pragma once

#include "draw/picture.hpp"

namespace carom::draw {

/// `normal` has length 1.
Picture bounce_picture(Vec2 velocity, Vec2 normal, double restitution, Vec2 wall_velocity);

}  // namespace carom::draw
