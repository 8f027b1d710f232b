// The outline or ellipse that a shape was made from.
#pragma once

#include "carom/bodies.hpp"

namespace carom::curves {

/// Null unless the shape has one, and is still what that makes. It fits the curves anew to tell.
const CurveSource* true_source(const Shape& shape);

/// Makes the edges anew from a source that was changed in place, and keeps that where it is. One
/// that gives no shape of the same type leaves no points, which validation refuses.
void follow_source(Shape& shape);

}  // namespace carom::curves
