// The copies of a wall that repeats with the periodic box. They are more parts of that one wall.
#pragma once

#include <span>

#include "physics/wall_parts.hpp"

namespace carom::physics {

/// The box with which walls repeat, if they do.
inline std::optional<Box> cell_of(const Settings& settings) {
  return settings.wrap_walls ? settings.wrap : std::nullopt;
}

/// Copies share their wall's frame, so they cannot each turn about a pivot of their own. A wall
/// that drifts would need infinitely many.
bool can_repeat(const Wall& wall);

/// The shifts, other than zero, that may bring the wall within `reach` of the cell. Half a period
/// is the reach of the largest ball that fits. Throws `Error` if there would be too many parts.
std::vector<Vec2> image_shifts(const Wall& wall, const std::optional<Box>& cell,
                               double reach = geometry::never);

/// The wall's own parts, and then those of each image.
std::vector<WallPart> parts_of(const Wall& wall, std::uint32_t index, std::span<const Vec2> shifts);

/// Whether the wall or one of its images `fills` that place.
inline bool fills(const Wall& wall, std::span<const Vec2> shifts, Vec2 center, double radius) {
  return fills(wall, center, radius) || std::ranges::any_of(shifts, [&](Vec2 shift) {
           return fills(wall, center - shift, radius);
         });
}

}  // namespace carom::physics
