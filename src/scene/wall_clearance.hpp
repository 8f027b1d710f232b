// Where the walls, as they stand at time 0, leave room for a ball.
#pragma once

#include <optional>
#include <vector>

#include "carom/bodies.hpp"
#include "physics/wall_images.hpp"
#include "physics/wall_motion.hpp"
#include "scene/bounds_tree.hpp"

namespace carom::scene {

class WallClearance {
 public:
  /// The walls must outlive this.
  WallClearance(const std::vector<Wall>& walls, const Settings& settings);

  /// Touching is clear, but a point needs a gap, or it would have no side. With `layers`, only the
  /// walls that they meet are in the way.
  [[nodiscard]] bool is_clear(Vec2 center, double radius, const std::optional<Layers>& layers,
                              double rounding) const;
  /// Whether there is a wall that these layers do not meet.
  [[nodiscard]] bool lets_through(const Layers& layers) const;

 private:
  struct Part {
    Bounds area;
    std::size_t wall;
    std::optional<physics::WallPart> face;  ///< unset: the inside of a solid wall
  };

  [[nodiscard]] bool blocks(const Part& part, Vec2 center, double radius,
                            const std::optional<Layers>& layers, double rounding) const;

  const std::vector<Wall>& walls_;
  std::vector<physics::Frame> frames_;
  std::vector<std::vector<Vec2>> shifts_;  // of each wall's images
  std::vector<Part> lines_;
  BoundsTree<Part> parts_;
};

}  // namespace carom::scene
