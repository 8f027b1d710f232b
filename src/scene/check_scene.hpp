// The rules for a scene as a whole.
#pragma once

#include "carom/scene.hpp"

namespace carom::scene {

/// Checks every value and name, but not whether the balls have room. Throws an Error whose key
/// is a path such as "until", "view.speed" or "wall.0.line".
void check_scene(const Scene& scene);

/// All of that but the ensemble.
void check_world(const Scene& scene);

/// Parts of that: the top-level keys, and the values of the balls.
void check_settings(const Scene& scene);
void check_ball_entries(const Scene& scene);

}  // namespace carom::scene
