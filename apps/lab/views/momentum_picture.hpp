// Two balls before and after their impact, with their momenta laid end to end.
#pragma once

#include "draw/camera.hpp"
#include "draw/picture.hpp"
#include "views/momentum_model.hpp"

namespace carom::lab {

/// The part of a picture of this size that shows the balls before the impact.
draw::Rect pair_area(Vec2 size);

/// For that part. The one beside it shows the same, shifted.
draw::Camera pair_camera(const PairSetup& setup, Vec2 size);

/// Without a `selected` handle, none is drawn.
draw::Picture momentum_picture(const PairSetup& setup, const draw::Camera& camera,
                               std::optional<PairHandle> selected);

}  // namespace carom::lab
