/// A scene: all that a scene file holds, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/bodies.hpp"
#include "carom/world.hpp"

namespace carom {

enum class Layout : std::uint8_t { grid, hexagonal, random };

/// Many balls in a box, clear of one another and of anything solid.
struct Scatter {
  std::uint64_t count = 1;
  Box region{};
  Layout layout = Layout::grid;
  bool operator==(const Scatter&) const = default;
};

/// One ball of a scene, or with `scatter` many alike.
struct BallEntry {
  Ball ball{};
  std::optional<double> speed{};     ///< in place of the ball's velocity
  std::optional<double> heading{};   ///< radians, for `speed`; unset: a random direction each
  std::optional<Scatter> scatter{};  ///< in place of the ball's position
  std::uint64_t seed = 0;            ///< for whatever this entry draws at random
  bool operator==(const BallEntry&) const = default;
};

/// For drawing only.
struct View {
  bool y_down = false;
  std::optional<Box> bounds{};
  double speed = 1;  ///< units of time in a second
  bool operator==(const View&) const = default;
};

struct Scene {
  Settings settings{};
  std::optional<double> until{};  ///< end time
  View view{};
  std::vector<BallEntry> balls{};
  std::vector<Wall> walls{};
  std::vector<Zone> zones{};
  bool operator==(const Scene&) const = default;
};

/// The scene's world at time 0, with its balls placed and pushed out of any overlap.
/// Throws `Error`, naming the bodies, for a scene that cannot start.
World make_world(const Scene& scene);

}  // namespace carom
