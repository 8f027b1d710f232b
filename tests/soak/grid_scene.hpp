// Scenes of round numbers, in which exact ties are the rule.
#pragma once

#include "support/random_scene.hpp"

namespace carom::test {

Scene grid_scene(Random& random, const Features& features);

}  // namespace carom::test
