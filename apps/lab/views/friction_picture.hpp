// The throw, its first impact enlarged, and what each coefficient did.
#pragma once

#include "draw/picture.hpp"
#include "views/friction_model.hpp"

namespace carom::lab {

draw::Picture friction_picture(const Throw& flight, double time, bool paused, Vec2 size);

}  // namespace carom::lab
