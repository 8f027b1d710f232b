// A scene in any of the engines, advanced a frame at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "carom/scene.hpp"

namespace carom::bench {

inline constexpr double steps_per_second = 60;

class Stepper {
 public:
  virtual ~Stepper() = default;
  virtual void step() = 0;
  /// The position, velocity and spin of the scene's ball `index`.
  [[nodiscard]] virtual BallState state(std::size_t index) const = 0;
  [[nodiscard]] virtual bool asleep(std::size_t index) const = 0;
};

struct Tuning {
  bool sleep = false;
  double padding = 1;  ///< how thick a box is made on the outside, against tunnelling
  std::optional<double> hash_cell_radii{};  ///< Chipmunk; unset: its default tree
  double scale = 1;                         ///< Box2D: its metres to a unit of the scene
  bool continuous = false;                  ///< Box2D: sweeps balls against walls
};

/// The peers take balls alike in size and material, and boxes, pegs and steadily moving segments.
using MakeStepper = std::unique_ptr<Stepper> (*)(const Scene&, const Tuning&);
std::unique_ptr<Stepper> make_box2d(const Scene& scene, const Tuning& tuning);
std::unique_ptr<Stepper> make_chipmunk(const Scene& scene, const Tuning& tuning);
std::unique_ptr<Stepper> make_carom(const Scene& scene, const Tuning& tuning);

}  // namespace carom::bench
