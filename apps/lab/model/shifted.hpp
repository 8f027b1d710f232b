// A wall or zone in another place: its shape and its pivots.
#pragma once

#include "carom/bodies.hpp"

namespace carom::lab {

Wall shifted(Wall wall, Vec2 offset);
Zone shifted(Zone zone, Vec2 offset);

}  // namespace carom::lab
