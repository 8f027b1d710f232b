// The names that a scene's bodies have in its world.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "carom/scene.hpp"

namespace carom::scene {

inline double largest_radius(const BallEntry& entry) {
  return entry.radius_range ? entry.radius_range->y : entry.ball.radius;
}

inline std::uint64_t count_of(const BallEntry& entry) {
  return entry.scatter ? entry.scatter->count : 1;
}

/// `stated`, or if that is empty the name of the body with this `number`, such as "wall2".
std::string name_or_numbered(const std::string& stated, std::string_view kind,
                             std::uint64_t number);

/// The name that an entry gives its `member`th ball; empty if it leaves that to the world.
std::string member_name(const BallEntry& entry, std::uint64_t member);

/// The number in the world of the ball with this name, if there is one.
std::optional<std::uint64_t> ball_number(std::span<const BallEntry> entries, std::string_view name);

/// Throws if two balls, two walls or two zones would have the same name.
void check_names_differ(const Scene& scene);

}  // namespace carom::scene
