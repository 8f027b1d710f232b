// Two balls on a table, and their velocities over time.
#pragma once

#include "draw/picture.hpp"
#include "views/table_model.hpp"

namespace carom::lab {

draw::Picture table_picture(const Slide& slide, double time, bool paused, Vec2 size);

}  // namespace carom::lab
