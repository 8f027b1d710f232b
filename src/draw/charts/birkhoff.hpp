// Birkhoff's coordinates of an impact: arc length along the walls, and the sine of the angle.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "carom/ensemble.hpp"
#include "geometry/edge.hpp"
#include "physics/wall_motion.hpp"

namespace carom::draw {

/// A scene's walls, laid end to end in their order. Circles start at angle 0 and boxes at their
/// lower left corner; both run anticlockwise, as arcs do. Others follow their points.
class Boundary {
 public:
  struct Part {
    std::string name{};
    double start = 0;
    double length = 0;
    std::optional<Arc> arc{};
    std::vector<geometry::Edge> edges{};  ///< where there is no arc
    std::vector<double> edge_starts{};    ///< the length before each
    physics::WallMotion motion{};
  };

  /// Of the wall with the name `only`, or of all if that is empty. Throws `Error` if there is
  /// none, or one is endless or changes its shape or motion from run to run.
  Boundary(const Scene& scene, const std::string& only);

  /// The angle is that of leaving, from the normal towards growing arc length. Nothing for an
  /// impact with another body.
  [[nodiscard]] std::optional<Vec2> coordinates(const Hit& hit) const;

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] double length() const { return length_; }

 private:
  std::vector<Part> parts_;
  std::unordered_map<std::string, std::size_t> places_;
  double length_ = 0;
};

}  // namespace carom::draw
