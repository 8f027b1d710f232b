// The diagram of the Vectors view, and its list of values.
#pragma once

#include "draw/camera.hpp"
#include "draw/picture.hpp"
#include "views/vectors_model.hpp"

namespace carom::lab {

/// The part of a picture of this size that holds the diagram.
draw::Rect diagram_area(Vec2 size);

draw::Camera vectors_camera(const VectorsSetup& setup, Vec2 size);

/// Without a `selected` handle, none is drawn.
draw::Picture vectors_picture(const VectorsSetup& setup, const draw::Camera& camera,
                              std::optional<VectorsHandle> selected);

}  // namespace carom::lab
