// The two frames of reference side by side, with what explains them.
#pragma once

#include "draw/picture.hpp"
#include "views/frames_model.hpp"

namespace carom::lab {

draw::Picture frames_picture(const FramesSetup& setup, double time, bool paused, Vec2 size);

}  // namespace carom::lab
