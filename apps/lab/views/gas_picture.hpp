// The gas in its vessel, its pressure over time, and its speeds beside Maxwell's curve.
#pragma once

#include "draw/camera.hpp"
#include "draw/picture.hpp"
#include "views/gas_model.hpp"

namespace carom::lab {

/// For the vessel, in a picture of this size.
draw::Camera gas_camera(Vec2 size);

draw::Picture gas_picture(const Gas& gas, bool paused, bool with_grip, Vec2 size);

}  // namespace carom::lab
