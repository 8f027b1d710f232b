// The rules for the shapes of walls and zones.
#pragma once

#include "carom/bodies.hpp"
#include "definitions/rules.hpp"

namespace carom::definitions {

/// `filled`: the inside counts, so the outline must say plainly what is inside.
void validate_shape(const Rules& rules, const Shape& shape, bool filled);

void validate_region(const Rules& rules, const Region& region);
void validate_source(const Rules& rules, const CurveSource& source);

}  // namespace carom::definitions
