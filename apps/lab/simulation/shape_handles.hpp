// Where a shape can be taken hold of.
#pragma once

#include <cstddef>
#include <vector>

#include "carom/bodies.hpp"

namespace carom::lab {

/// The points that define the shape; for a circle, one on its rim; for an arc, its ends and then
/// its middle.
std::vector<Vec2> handles_of(const Shape& shape);
Shape with_handle(Shape shape, std::size_t handle, Vec2 place);
double distance_to(const Shape& shape, Vec2 point);

}  // namespace carom::lab
