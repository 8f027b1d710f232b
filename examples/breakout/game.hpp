// The rules of Breakout. Nothing here knows of a screen or a keyboard.
#pragma once

#include <carom/queries.hpp>
#include <carom/world.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace breakout {

using carom::Vec2;

inline constexpr Vec2 field{78, 42};  ///< from the origin, with y up
inline constexpr Vec2 paddle_half{6, 1};
inline constexpr double paddle_y = 3;
inline constexpr double ball_radius = 0.75;
/// The height of a ball's centre on the paddle.
inline constexpr double strike_y = paddle_y + paddle_half.y + ball_radius;
/// dx/dy of a ball that leaves the very end of a paddle at rest.
inline constexpr double widest_slope = 1.5;
inline constexpr double frame_time = 1.0 / 60;

class Game {
 public:
  Game();
  /// Goes on from a saved world and its `note`. Throws `carom::Error` if they are not a game's.
  Game(carom::World world, const std::string& note);
  /// What the world does not hold, such as the score.
  [[nodiscard]] std::string note() const;
  static Game load(std::string_view bytes);
  [[nodiscard]] std::string save() const { return world_.snapshot(note()); }

  /// Does nothing while a ball is in play.
  void serve();
  /// One frame, in which the paddle heads for `goal_x`.
  void step(double goal_x);

  [[nodiscard]] const carom::World& world() const { return world_; }
  [[nodiscard]] bool in_play() const { return world_.contains(ball_); }
  [[nodiscard]] bool over() const { return lives_ == 0 || bricks_left_ == 0; }
  [[nodiscard]] int score() const { return score_; }
  [[nodiscard]] int lives() const { return lives_; }
  [[nodiscard]] int bricks_left() const { return bricks_left_; }
  [[nodiscard]] int crushes() const { return crushes_; }
  [[nodiscard]] double paddle_x() const { return world_.pose(paddle_).offset.x; }
  /// In play, or waiting on the paddle.
  [[nodiscard]] Vec2 ball_position() const;
  [[nodiscard]] std::vector<carom::Box> bricks() const;
  [[nodiscard]] std::vector<Vec2> bonuses() const;

  /// The ball's path through its next bounces, or the line of the serve.
  [[nodiscard]] std::vector<Vec2> path(std::size_t bounces) const;
  /// Whether a ball sent straight from `from` meets a brick first.
  [[nodiscard]] bool reaches_brick(Vec2 from, Vec2 direction) const;

 private:
  explicit Game(carom::World world);
  [[nodiscard]] bool is_brick(const carom::BodyId& body) const;
  [[nodiscard]] std::optional<carom::CastHit> cast_ball(Vec2 from, Vec2 direction) const;
  void react(const carom::Event& event);
  void break_brick(carom::WallId brick);
  void steer(const carom::Event& impact);
  void free_ball();

  carom::World world_;
  carom::WallId paddle_{};
  carom::BallId ball_{};
  int score_ = 0;
  int lives_ = 3;
  int bricks_left_ = 0;
  int crushes_ = 0;
};

}  // namespace breakout
