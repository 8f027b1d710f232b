// A game with a player's controls: pause, rewind, save and load.
#pragma once

#include <deque>
#include <string>

#include "game.hpp"

namespace breakout {

class Session {
 public:
  void press(char key);
  void point_at(double x) { goal_x_ = x; }
  /// One frame.
  void tick();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  void pause_at(Game game, const std::string& why);
  void rewind();
  void save();
  void load();

  Game game_;
  std::deque<std::string> history_;  // snapshots, the latest last
  std::string message_;
  double goal_x_ = field.x / 2;
  int frames_since_snapshot_ = 0;
  bool paused_ = false;
  bool autopilot_ = false;
};

}  // namespace breakout
