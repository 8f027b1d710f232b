// The textbook simulator of smooth discs: after each impact, try every pair again.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "carom/scene.hpp"
#include "support/outline.hpp"

namespace carom::test {

/// For scenes of balls with restitution 1 and no walls.
class AllPairs {
 public:
  struct Hit {
    double time = infinity;
    std::size_t first = 0;
    std::size_t second = 0;
  };

  explicit AllPairs(const Scene& scene) : settings_(scene.settings) {
    for (const BallEntry& entry : scene.balls) balls_.push_back(entry.ball);
  }

  /// Runs through the next impact, or to `end` if there is none before it.
  std::optional<Hit> next(double end) {
    while (time_ < end) {
      // So short that only the nearest periodic image can be hit.
      const double horizon = std::min(end, time_ + 0.05);
      const Hit hit = earliest();
      fly_to(std::min(hit.time, horizon));
      if (hit.time > horizon) continue;
      collide(balls_[hit.first], balls_[hit.second]);
      return hit;
    }
    return std::nullopt;
  }

  [[nodiscard]] const std::vector<Ball>& balls() const { return balls_; }

 private:
  [[nodiscard]] Vec2 offset(const Ball& a, const Ball& b) const {
    return nearest_image(a.position - b.position, settings_.wrap);
  }

  [[nodiscard]] Hit earliest() const {
    Hit best;
    for (std::size_t j = 0; j < balls_.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const Vec2 d = offset(balls_[i], balls_[j]);
        const Vec2 v = balls_[i].velocity - balls_[j].velocity;
        const double reach = balls_[i].radius + balls_[j].radius;
        const double closing = -dot(d, v);
        if (closing <= 0 || reach == 0) continue;
        const double excess = dot(d, d) - reach * reach;
        const double discriminant = closing * closing - dot(v, v) * excess;
        if (discriminant <= 0) continue;
        const double time = time_ + excess / (closing + std::sqrt(discriminant));
        if (time < best.time) best = {time, i, j};
      }
    }
    return best;
  }

  void fly_to(double time) {
    const double step = time - time_;
    for (Ball& ball : balls_) {
      ball.position += ball.velocity * step + settings_.gravity * (step * step / 2);
      ball.velocity += settings_.gravity * step;
    }
    time_ = time;
  }

  void collide(Ball& a, Ball& b) const {
    const Vec2 d = offset(a, b);
    const Vec2 exchange = d * (2 * dot(a.velocity - b.velocity, d) / dot(d, d) / (a.mass + b.mass));
    a.velocity -= exchange * b.mass;
    b.velocity += exchange * a.mass;
  }

  Settings settings_;
  std::vector<Ball> balls_;
  double time_ = 0;
};

}  // namespace carom::test
