// What is selected, and what lies under the pointer.
#pragma once

#include <optional>
#include <vector>

#include "draw/camera.hpp"
#include "stage.hpp"

namespace carom::lab {

/// In pixels: how far from a point the mouse still takes hold of it.
inline constexpr double mouse_reach = 9;

struct Selection {
  Subject subject{};
  BallId ball{};  ///< which ball of a group was picked
};

/// The selected ball, or the only one.
std::optional<Selection> ball_in_focus(const Stage& stage, const Selection& selection);

/// The points of a wall that can be dragged, where they are now. None for most walls of a crowded
/// scene, unless selected.
std::vector<Vec2> wall_handles(const Stage& stage, std::size_t wall, const Selection& selection);

/// The pixel at which a velocity's arrow ends: where the ball would be after `arrow_time`, but at
/// least a radius away. A ball at rest has it on its right.
Vec2 velocity_tip(const draw::Camera& camera, const Ball& ball, double arrow_time);

/// A ball, else a wall, else a zone's outline, else the scene.
Selection body_at(const Stage& stage, const draw::Camera& camera, Vec2 pixel, double reach_pixels);

}  // namespace carom::lab
