// Several impacts at one instant.
#include "reference.hpp"

namespace carom::test {
namespace {

/// A cue ball on the x axis, and fifteen that touch.
std::vector<Ball> rack(const Material& material) {
  std::vector<Ball> balls{
      {.position = {-5, 0}, .velocity = {10, 0}, .radius = 1, .material = material}};
  for (int row = 0; row < 5; ++row) {
    for (int across = -row; across <= row; across += 2) {
      balls.push_back({.position = {row * std::numbers::sqrt3, 1.0 * across},
                       .radius = 1,
                       .material = material});
    }
  }
  return balls;
}

std::vector<BallState> broken(const std::vector<Ball>& balls) {
  World world;
  for (const Ball& ball : balls) world.add(ball);
  run(world, 1);
  EXPECT_LE(world.energy().end, world.energy().start * (1 + 1e-12));
  std::vector<BallState> states;
  for (const BallId id : world.balls()) states.push_back(world.state(id));
  return states;
}

class Break : public testing::TestWithParam<int> {
 protected:
  std::vector<Ball> balls =
      rack({.restitution = GetParam() == 0 ? 1 : 0.95, .friction = GetParam() == 2 ? 0.06 : 0});
  std::vector<BallState> after = broken(balls);
};

TEST_P(Break, StaysSymmetricAndKeepsItsMomentum) {
  Vec2 momentum{};
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Vec2 opposite{balls[i].position.x, -balls[i].position.y};
    const auto twin = std::ranges::find(balls, opposite, &Ball::position) - balls.begin();
    const BallState& mirrored = after[static_cast<std::size_t>(twin)];
    EXPECT_TRUE(near(after[i].velocity, {mirrored.velocity.x, -mirrored.velocity.y}, 1e-9)) << i;
    EXPECT_NEAR(after[i].spin, -mirrored.spin, 1e-9) << i;
    momentum += after[i].velocity;
  }
  expect_close("momentum", momentum, {10, 0});
  EXPECT_GT(after.back().velocity.y, 0.1);
}

TEST_P(Break, DoesNotDependOnTheOrderOfTheBalls) {
  const auto source = [&](std::size_t i) { return (7 * i + 3) % balls.size(); };
  std::vector<Ball> shuffled = balls;
  for (std::size_t i = 0; i < balls.size(); ++i) shuffled[i] = balls[source(i)];
  const std::vector<BallState> other = broken(shuffled);
  double worst = 0;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    worst = std::max(worst, length(other[i].velocity - after[source(i)].velocity));
  }
  expect_close("velocity", worst, 0, 1e-9);
}

INSTANTIATE_TEST_SUITE_P(ElasticLossyAndRough, Break, testing::Range(0, 3));

TEST(Simultaneous, FrictionInACornerGainsNoEnergy) {
  for (const double half_angle : {0.3, pi / 4, 1.2}) {
    for (const double friction : {0.1, 1.0, 10.0}) {
      for (const double spin : {-200.0, -5.0, 0.0, 30.0}) {
        SCOPED_TRACE(testing::Message() << half_angle << " " << friction << " " << spin);
        World world;
        world.add(
            Wall{.shape = Polyline{{turned({0, 9}, half_angle), {}, turned({0, 9}, -half_angle)}},
                 .material = {.friction = friction, .tangential_restitution = 1}});
        world.add(Ball{.position = {0, 2}, .velocity = {0, -3}, .radius = 0.2, .spin = spin});
        run(world, 1);
        EXPECT_GE(world.impacts(), 2U);
        EXPECT_LE(world.energy().end, world.energy().start * (1 + 1e-12));
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
