// From a scene's entries to plain balls.
#pragma once

#include <functional>
#include <optional>

#include "carom/scene.hpp"
#include "scene/placer.hpp"

namespace carom::scene {

/// Calls `take` with each ball in scene order, placed and with its velocity. An unnamed entry's
/// balls have no name; those of a group called NAME are NAME0, NAME1, ...
/// The scene must have passed `check_scene`. An Error, from `take` too, gets the entry's key.
void for_each_ball(const Scene& scene, const std::function<void(const Ball&)>& take);

/// What that gives for a scene of one ball. `placer` is made if it is needed, and may be kept for
/// as long as the scene's walls and settings stay the same.
Ball only_ball(const Scene& scene, std::optional<Placer>& placer);

}  // namespace carom::scene
