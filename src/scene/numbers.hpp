// The numbers of a scene, by keys such as "wall.floor.line.0.y".
#pragma once

#include <cstdint>
#include <string_view>

#include "carom/scene.hpp"

namespace carom::scene {

enum class Owner : std::uint8_t { settings, ball, wall, zone };

/// Points into a scene: just one of `real` and `whole` is set.
struct Number {
  Owner owner = Owner::settings;
  std::size_t index = 0;  ///< of the owner's entry
  double* real = nullptr;
  std::uint64_t* whole = nullptr;
  /// The key in the owner's table that it stands under, such as "radius", "oscillate" or "polygon".
  std::string_view field{};
  bool of_source = false;  ///< it is of a wall's `CurveSource`, which the shape must then follow
};

/// Makes the scene state this number: an unset one gets a value, and a ball's velocity turns into
/// speed and heading, or back. Throws `Error` if there is no such number; the message goes
/// on from "the key is KEY, ", and offers the nearest one.
Number find_number(Scene& scene, std::string_view key);

}  // namespace carom::scene
