// The classic frame-by-frame method, for one ball among a world's walls.
#pragma once

#include <vector>

#include "geometry/piece.hpp"
#include "ghosts.hpp"
#include "physics/surface.hpp"
#include "physics/wall_motion.hpp"

namespace carom::lab {

class FrameStepper {
 public:
  FrameStepper(const World& world, const Ball& ball, const FrameMethod& method);

  void take_walls(const World& world);
  /// Undoes any overlap and applies the law: the first half of a frame.
  void collide();
  void run_frame();

  [[nodiscard]] const Ball& ball() const { return ball_; }
  [[nodiscard]] double end_of_frame() const {
    return start_ + static_cast<double>(frames_ + 1) * method_.step;
  }

 private:
  struct Obstacle {
    std::vector<geometry::Piece> pieces;
    physics::WallMotion motion;
    double half_width = 0;
    double restitution = 1;
    bool one_way = false;
  };

  void collide_with(const Obstacle& wall, double time);

  Ball ball_;
  FrameMethod method_;
  Settings settings_;
  std::vector<Obstacle> walls_;
  double start_;
  std::uint64_t frames_ = 0;
};

}  // namespace carom::lab
