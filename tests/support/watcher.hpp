// An oracle that looks at a world from time to time and reports overlap and leaks.
#pragma once

#include <array>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "carom/world.hpp"
#include "outline.hpp"

namespace carom::test {

/// Look after every event, so that each path is smooth between two looks.
class Watcher {
 public:
  Watcher(const World& world, double tolerance) : world_(&world), tolerance_(tolerance) {
    for (const WallId id : world.walls()) {
      WatchedWall& wall = walls_.emplace_back(WatchedWall{id, world.wall(id)});
      wall.pieces = pieces_of(wall.definition.shape, &wall.fronts);
      wall.fronts.resize(wall.pieces.size(), 1);
    }
    for (const BallId id : world.balls()) {
      WatchedBall& ball = balls_.emplace_back(WatchedBall{id, world.ball(id).radius});
      for (const WatchedWall& wall : walls_) ball.trails.emplace_back(wall.pieces.size());
      ball.enclosed.resize(walls_.size());
    }
  }

  /// From now on a ball may overlap by this share of its radius, as stepped balls do.
  void allow_overlap(double share) { overlap_share_ = share; }

  /// What is wrong now; empty if nothing is. Without `paths`, events may have passed unseen, so
  /// only closed walls can tell of a leak.
  std::string look(bool paths = true) {
    std::ostringstream faults;
    for (WatchedBall& ball : balls_) {
      const BallState state = world_->state(ball.id);
      const bool jumped = state.wraps != ball.state.wraps;
      ball.state = state;
      if (state.status == Status::absorbed) continue;
      if (!std::isfinite(length(state.position) + length(state.velocity) + state.spin)) {
        faults << world_->name(ball.id) << " is not finite; ";
      }
      for (std::size_t w = 0; w < walls_.size(); ++w) check_wall(ball, w, jumped, paths, faults);
    }
    if (world_->settings().ball_collisions) check_pairs(faults);
    if (faults.tellp() > 0) faults << "at time " << world_->time();
    return faults.str();
  }

  /// Whether, at the last look, a ball was held between a moving wall and something else.
  [[nodiscard]] bool sees_a_squeeze() const {
    for (const WatchedBall& ball : balls_) {
      const double near = 1e-2 * ball.radius + 1e4 * tolerance_;
      int touches = 0;
      bool pressed = false;
      for (const WatchedWall& wall : walls_) {
        if (gap(ball, wall) > near) continue;
        ++touches;
        pressed =
            pressed || wall.definition.motion != Motion{.epoch = wall.definition.motion.epoch};
      }
      for (const WatchedBall& other : balls_) {
        if (&other != &ball && gap(ball, other) <= near) ++touches;
      }
      if (pressed && touches >= 2) return true;
    }
    return false;
  }

 private:
  struct Trail {
    Vec2 last{};   // in the wall's frame
    int side = 0;  // the last side of one piece that was beyond doubt
  };
  struct WatchedBall {
    BallId id{};
    double radius = 0;
    BallState state{};
    std::vector<std::vector<Trail>> trails{};     // by wall and piece
    std::vector<std::optional<bool>> enclosed{};  // by wall
  };
  struct WatchedWall {
    WallId id{};
    Wall definition{};
    std::vector<Piece> pieces{};
    std::vector<int> fronts{};  // by piece
  };

  [[nodiscard]] Vec2 seen_from(const WatchedWall& wall, Vec2 point) const {
    const Pose pose = world_->pose(wall.id);
    const Vec2 moved = point - pose.offset;
    return moved * std::cos(pose.angle) - perp(moved) * std::sin(pose.angle);
  }

  [[nodiscard]] double gap(const WatchedBall& ball, const WatchedWall& wall) const {
    return clearance(wall.definition, wall.pieces, seen_from(wall, ball.state.position)) -
           ball.radius;
  }

  [[nodiscard]] double gap(const WatchedBall& a, const WatchedBall& b) const {
    if (a.state.status == Status::absorbed || b.state.status == Status::absorbed) return infinity;
    const Vec2 offset = nearest_image(a.state.position - b.state.position, world_->settings().wrap);
    return length(offset) - a.radius - b.radius;
  }

  [[nodiscard]] double allowance(double radius) const {
    return tolerance_ + overlap_share_ * radius;
  }

  /// Whether the ball has changed sides of a closed outline, as it might through a corner.
  bool escapes(WatchedBall& ball, std::size_t index, Vec2 here, bool jumped) const {
    const WatchedWall& wall = walls_[index];
    const Shape& shape = wall.definition.shape;
    const bool closed = std::holds_alternative<Polygon>(shape) ||
                        std::holds_alternative<Box>(shape) || std::holds_alternative<Circle>(shape);
    std::optional<bool>& enclosed = ball.enclosed[index];
    if (jumped) enclosed.reset();
    if (!closed || wall.definition.one_way || distance_to(wall.pieces, here) <= tolerance_)
      return false;
    const bool inside = encloses(wall.pieces, here);
    return std::exchange(enclosed, inside) == !inside;
  }

  void check_wall(WatchedBall& ball, std::size_t index, bool jumped, bool paths,
                  std::ostream& faults) const {
    const WatchedWall& wall = walls_[index];
    const bool one_way = wall.definition.one_way;
    if (const double room = gap(ball, wall); !one_way && room < -allowance(ball.radius)) {
      faults << world_->name(ball.id) << " is " << -room << " into " << wall.definition.name
             << "; ";
    }
    const Vec2 here = seen_from(wall, ball.state.position);
    if (escapes(ball, index, here, jumped)) {
      faults << world_->name(ball.id) << " went through " << wall.definition.name << "; ";
    }
    for (std::size_t p = 0; paths && p < wall.pieces.size(); ++p) {
      Trail& trail = ball.trails[index][p];
      const Piece& piece = wall.pieces[p];
      if (jumped) trail.side = 0;
      const double height = wall.fronts[p] * height_over(piece, here);
      // A ball that overlaps a one-way piece may be passing it, and is then free to fall back.
      const double reach = ball.radius + wall.definition.thickness / 2;
      const bool passing = one_way && height > 0 && distance_to(piece, here) < reach - tolerance_;
      // Between two looks a ball may have gone round the end, and now touch the other face.
      const bool far_from_ends =
          depth_within_ends(piece, here) > 2 * length(here - trail.last) + reach;
      if (passing || (std::abs(height) <= tolerance_ && !far_from_ends)) {
        trail.side = 0;
      } else if (std::abs(height) > tolerance_) {
        const int side = height > 0 ? 1 : -1;
        const bool forbidden = side == -trail.side && (!one_way || side < 0);
        if (forbidden && far_from_ends) {
          faults << world_->name(ball.id) << " went through " << wall.definition.name << "; ";
        }
        trail.side = side;
      }
      trail.last = here;
    }
  }

  void check_pairs(std::ostream& faults) const {
    for (std::size_t i = 0; i < balls_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double allowed = allowance(std::max(balls_[i].radius, balls_[j].radius));
        if (const double room = gap(balls_[i], balls_[j]); room < -allowed) {
          faults << world_->name(balls_[i].id) << " is " << -room << " into "
                 << world_->name(balls_[j].id) << "; ";
        }
      }
    }
  }

  const World* world_;
  double tolerance_;
  double overlap_share_ = 0;
  std::vector<WatchedBall> balls_;
  std::vector<WatchedWall> walls_;
};

}  // namespace carom::test
