#include "autopilot.hpp"

namespace breakout {
namespace {

/// Where the path next comes down to the paddle's height.
std::optional<double> landing_x(const std::vector<Vec2>& path) {
  constexpr double height = strike_y + 0.01;  // a path that meets the paddle turns at strike_y
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 from = path[i - 1];
    const Vec2 to = path[i];
    if (from.y >= height && to.y < height) {
      return from.x + (to.x - from.x) * (from.y - height) / (from.y - to.y);
    }
  }
  return std::nullopt;
}

}  // namespace

double choose_goal(const Game& game) {
  const std::optional<double> x = landing_x(game.path(3));
  if (!x) return game.ball_position().x;
  const Vec2 start{*x, strike_y + 0.1};
  for (const carom::Box& brick : game.bricks()) {
    const Vec2 way = (brick.corner + brick.opposite) / 2 - start;
    const double place = way.x / way.y / widest_slope;
    if (std::fabs(place) < 0.9 && game.reaches_brick(start, way)) return *x - place * paddle_half.x;
  }
  // No brick is in reach, so cross the field and try from there.
  return *x + (*x < field.x / 2 ? -0.5 : 0.5) * paddle_half.x;
}

}  // namespace breakout
