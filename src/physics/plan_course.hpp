// A ball's course in one regime, up to the moment at which that regime or its series ends.
#pragma once

#include "physics/course.hpp"
#include "physics/regime.hpp"

namespace carom::physics {

void plan_course(const Footing& footing, const Field& field, double time, Course& course);

}  // namespace carom::physics
