#include "session.hpp"

#include <algorithm>
#include <carom/io.hpp>
#include <exception>
#include <utility>

#include "autopilot.hpp"

namespace breakout {
namespace {

constexpr const char* save_file = "breakout.save";
constexpr double key_stride = 5;
constexpr int frames_per_snapshot = 30;
constexpr std::size_t most_snapshots = 120;

}  // namespace

void Session::press(char key) try {
  if (key == '<' || key == '>') {
    goal_x_ = std::clamp(goal_x_ + (key == '<' ? -key_stride : key_stride), paddle_half.x,
                         field.x - paddle_half.x);
  } else if (key == ' ' || (key == 'p' && paused_)) {
    if (!paused_) game_.serve();
    paused_ = false;
    message_.clear();
  } else if (key == 'p') {
    pause_at(game_, "Paused.");
  } else if (key == 'a') {
    autopilot_ = !autopilot_;
  } else if (key == 'n') {
    *this = Session();
  } else if (key == 'r') {
    rewind();
  } else if (key == 's') {
    save();
  } else if (key == 'l') {
    load();
  }
} catch (const std::exception& error) {
  paused_ = true;
  message_ = error.what();
}

void Session::tick() {
  if (paused_ || game_.over()) return;
  if (autopilot_) {
    game_.serve();
    goal_x_ = choose_goal(game_);
  }
  if (game_.in_play() && frames_since_snapshot_++ % frames_per_snapshot == 0) {
    history_.push_back(game_.save());
    if (history_.size() > most_snapshots) history_.pop_front();
  }
  game_.step(goal_x_);
}

void Session::pause_at(Game game, const std::string& why) {
  game_ = std::move(game);
  goal_x_ = game_.paddle_x();
  frames_since_snapshot_ = 0;
  paused_ = true;
  message_ = why + " Space goes on.";
}

void Session::rewind() {
  if (history_.empty()) return;
  pause_at(Game::load(history_.back()), "Rewound; r goes further back.");
  history_.pop_back();
}

void Session::save() {
  carom::save_snapshot(game_.world(), save_file, game_.note());
  pause_at(game_, std::string("Saved to ") + save_file + '.');
}

void Session::load() {
  std::string note;
  carom::World world = carom::load_snapshot(save_file, &note);
  pause_at(Game(std::move(world), note), "Loaded.");
  history_.clear();
}

}  // namespace breakout
