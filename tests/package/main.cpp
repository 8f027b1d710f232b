// A ball at 2 meets a bat at -8 and leaves at -18, by the law and in a world.
#include <cstdlib>

#include "carom/rebound.hpp"
#include "carom/world.hpp"

static_assert(carom::rebound({2, 0}, {-1, 0}, 1, {-8, 0}) == carom::Vec2{-18, 0});

int main() {
  carom::World world;
  world.add(carom::Wall{.shape = carom::Line{{5, 0}, {5, 1}}, .motion = {.velocity = {-8, 0}}});
  const carom::BallId ball = world.add(carom::Ball{.velocity = {2, 0}, .radius = 0.1});
  world.advance(1);
  return almost_equal(world.state(ball).velocity, {-18, 0}, 1e-12) ? EXIT_SUCCESS : EXIT_FAILURE;
}
