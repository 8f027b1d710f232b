// breakout [--demo]
#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <string_view>
#include <thread>
#include <utility>

#include "autopilot.hpp"
#include "screen.hpp"
#include "session.hpp"
#include "terminal.hpp"

namespace breakout {
namespace {

int play() {
  using Clock = std::chrono::steady_clock;
  const auto frame =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(frame_time));
  Terminal terminal;
  Session session;
  Size size{0, 0};
  for (Clock::time_point next = Clock::now();; next = std::max(next + frame, Clock::now())) {
    std::this_thread::sleep_until(next);
    const Input input = terminal.read();
    if (input.closed || input.keys.find('q') != std::string::npos) return 0;
    const Size last_size = std::exchange(size, terminal.size());
    if (size != last_size) terminal.write("\x1b[2J");
    if (input.mouse_column) session.point_at(field_x(*input.mouse_column, size));
    for (const char key : input.keys) session.press(key);
    session.tick();
    terminal.write(render(session.game(), size, session.message()));
  }
}

int demo() {
  constexpr double time_limit = 600;
  Game game;
  while (!game.over() && game.world().time() < time_limit) {
    game.serve();
    game.step(choose_goal(game));
  }
  std::cout << game.bricks_left() << " bricks left after " << game.world().time() << " s; score "
            << game.score() << ", lives " << game.lives() << '\n';
  return game.bricks_left() == 0 ? 0 : 1;
}

}  // namespace
}  // namespace breakout

int main(int argc, char** argv) try {
  if (argc == 1) return breakout::play();
  const std::string_view option = argc == 2 ? argv[1] : "";
  if (option == "--demo") return breakout::demo();
  (option == "--help" ? std::cout : std::cerr)
      << "Usage: breakout [--demo]\nPlays in a terminal, or with --demo by itself without one.\n";
  return option == "--help" ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << "breakout: " << error.what() << '\n';
  return 1;
}
