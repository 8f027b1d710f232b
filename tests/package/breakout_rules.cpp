// The turns of Breakout that its demo does not take.
#undef NDEBUG
#include <cassert>

#include "autopilot.hpp"
#include "session.hpp"

namespace {

using breakout::Game;

void autoplay(Game& game, int frames) {
  for (int i = 0; i < frames; ++i) {
    game.serve();
    game.step(choose_goal(game));
  }
}

Game with_ball(Game game, carom::Vec2 position, carom::Vec2 velocity) {
  game.serve();
  carom::World world = game.world();
  const carom::BallId id = world.balls().front();
  carom::Ball ball = world.ball(id);
  ball.position = position;
  ball.velocity = velocity;
  world.set(id, ball);
  return {world, game.note()};
}

void a_crushed_ball_pops_out() {
  // Level with the paddle's middle, it can slip neither over nor under.
  Game game = with_ball({}, {5, breakout::paddle_y}, {0, 0});
  for (int i = 0; i < 40; ++i) game.step(0);
  assert(game.crushes() == 1 && game.lives() == 3);
  assert(game.ball_position().y > breakout::strike_y);
  assert(std::fabs(game.paddle_x() - breakout::paddle_half.x) < 1e-9);
}

void a_missed_ball_costs_a_life() {
  Game game = with_ball({}, {5, 10}, {0, -20});
  for (int i = 0; i < 60; ++i) game.step(game.paddle_x());
  assert(game.lives() == 2 && !game.in_play());
}

void a_loaded_game_goes_the_same_way() {
  Game game;
  autoplay(game, 200);
  Game loaded = Game::load(game.save());
  autoplay(game, 400);
  autoplay(loaded, 400);
  assert(game.score() > 0 && loaded.note() == game.note());
  assert(loaded.ball_position() == game.ball_position());
}

void rewinding_brings_a_brick_back() {
  breakout::Session session;
  const int bricks = session.game().bricks_left();
  session.press(' ');
  while (session.game().bricks_left() == bricks) session.tick();
  session.press('r');
  assert(session.game().bricks_left() == bricks && session.game().in_play());
}

}  // namespace

int main() {
  a_crushed_ball_pops_out();
  a_missed_ball_costs_a_life();
  a_loaded_game_goes_the_same_way();
  rewinding_brings_a_brick_back();
}
