/// A scene: all that a scene file holds, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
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
  /// With `scatter`: Maxwell's velocities with no net momentum are added to the ball's. Their
  /// kinetic energy is exactly (count - 1) times this.
  std::optional<double> temperature{};
  /// With `scatter`: each radius is drawn evenly from x to y, in place of the ball's.
  std::optional<Vec2> radius_range{};
  std::optional<double> density{};  ///< the mass is density * pi r^2, in place of the ball's
  bool operator==(const BallEntry&) const = default;
};

/// For drawing only.
struct View {
  bool y_down = false;
  std::optional<Box> bounds{};
  double speed = 1;  ///< units of time in a second
  bool operator==(const View&) const = default;
};

struct Uniform {
  double low = 0;
  double high = 1;
  bool operator==(const Uniform&) const = default;
};

struct Normal {
  double mean = 0;
  double deviation = 1;
  bool operator==(const Normal&) const = default;
};

/// Even steps that include both ends.
struct Sweep {
  double first = 0;
  double last = 1;
  std::uint64_t steps = 2;  ///< the number of values
  bool operator==(const Sweep&) const = default;
};

struct Vary {
  std::string key{};  ///< of a number in the scene, such as "ball.NAME.position.x"
  std::variant<Uniform, Normal, Sweep> values{};
  bool operator==(const Vary&) const = default;
};

/// Asks for a row for each impact.
struct Record {
  std::string other{};     ///< only impacts with this body; empty: all
  std::uint64_t skip = 0;  ///< leaves out the first of them
  bool operator==(const Record&) const = default;
};

/// The runs of `run_ensemble`. Each draws anew whatever the scene places at random. Sweeps make a
/// grid in which the last changes fastest, and which starts over if there are more runs.
struct Ensemble {
  std::optional<std::uint64_t> count{};  ///< unset: the size of the grid
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> max_impacts{};  ///< in place of the scene's
  std::vector<Vary> vary{};
  std::optional<Record> record{};
  bool operator==(const Ensemble&) const = default;
};

struct Scene {
  Settings settings{};
  std::optional<double> until{};  ///< end time
  View view{};
  std::vector<BallEntry> balls{};
  std::vector<Wall> walls{};
  std::vector<Zone> zones{};
  std::optional<Ensemble> ensemble{};  ///< `make_world` ignores it
  bool operator==(const Scene&) const = default;
};

/// The scene's world at time 0, with its balls placed and pushed out of any overlap.
/// Throws `Error`, naming the bodies, for a scene that cannot start.
World make_world(const Scene& scene);

}  // namespace carom
