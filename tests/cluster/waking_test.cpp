// Sleepers that are hit or lose their support, and clusters on moving walls.
#include "scenes.hpp"

namespace carom::test {
namespace {

/// A step's lead over the exact parabola is half a step of its speed.
void expect_free_fall(World& world) {
  constexpr double duration = 0.15;
  const std::vector<BallState> before = states(world);
  follow(world, world.time() + duration, 15);
  const std::vector<BallState> after = states(world);
  for (std::size_t i = 0; i < after.size(); ++i) {
    expect_close("drop", before[i].position.y - after[i].position.y, g * duration * duration / 2,
                 0.05 * radius);
    expect_close("velocity", after[i].velocity, {0, -g * duration}, 1e-3);
  }
}

TEST(Waking, AHitFromTheSideKnocksTheTopBallOff) {
  Scene scene = stack(3);
  for (BallEntry& entry : scene.balls) entry.ball.material.restitution = 1;
  World world = settled(scene);
  // Aimed to arrive level with the top ball, at the top of its arc.
  Ball shot = grain({-2 * radius - 0.5, 5 * radius - g * 0.1 * 0.1 / 2}, 1);
  shot.velocity = {5, g * 0.1};
  const BallId striker = world.add(shot);
  follow(world, world.time() + 0.15, 15);
  const std::vector<BallState> all = states(world);
  expect_close("struck", all[2].velocity.x, 5, 1e-3);
  expect_close("striker", world.state(striker).velocity.x, 0, 1e-3);
  expect_close("momentum",
               all[0].velocity.x + all[1].velocity.x + all[2].velocity.x + all[3].velocity.x, 5);
}

// The blow goes down the stack, turns at the floor, and comes back up.
TEST(Waking, MomentumPassesThroughAnElasticStack) {
  Scene scene = stack(4);
  for (BallEntry& entry : scene.balls) entry.ball.material.restitution = 1;
  World world = settled(scene);
  const double height = 9 * radius + g * 0.3 * 0.3 / 2;
  const BallId dropped = world.add(grain({0, height}, 1));
  follow(world, world.time() + 0.6, 60);
  expect_close("height regained", world.state(dropped).position.y, height, 0.2 * radius);
  world.remove(dropped);
  expect_column(world);
}

TEST(Waking, AStackFallsWhenItsWallIsRemoved) {
  World world = settled(stack(4, 0.03));
  world.remove(world.walls()[0]);
  expect_free_fall(world);
}

TEST(Waking, AStackFollowsAWallThatIsSetLower) {
  World world = settled(stack(4, 0.03));
  world.set(world.walls()[0], Wall{.shape = Line{{0, -1}, {1, -1}}});
  expect_free_fall(world);
  follow(world, 7);
  EXPECT_TRUE(asleep(world));
  expect_column(world, -1);
}

TEST(Waking, AStackFallsWhenItsLowestBallIsRemoved) {
  World world = settled(stack(4, 0.03));
  world.remove(world.balls()[0]);
  expect_free_fall(world);
  follow(world, 7);
  EXPECT_TRUE(asleep(world));
  expect_column(world);
}

TEST(Waking, AStackFallsWhenItsLowestBallIsMovedAway) {
  World world = settled(stack(4, 0.03));
  world.set(world.balls()[0], grain({5, 5}));
  expect_free_fall(world);
}

TEST(Waking, AStackFallsWhenItsWallDropsAtAKeyframe) {
  Scene scene = stack(4, 0.03);
  scene.walls[0].motion.path = Path{{{.time = 3}, {3.1, {0, -1}}}};
  World world = settled(scene, 2.9);
  run(world, 3);
  expect_free_fall(world);
}

TEST(Waking, AStackRisesWithItsWallAtAKeyframeAndSleepsAgain) {
  Scene scene = stack(4, 0.03);
  for (BallEntry& entry : scene.balls) entry.ball.material.restitution = 0;
  scene.walls[0].motion.path = Path{{{.time = 3}, {5, {0, 1}}}};
  World world = settled(scene, 2.9);
  follow(world, 4);
  expect_column(world, 0.5);
  follow(world, 8);
  EXPECT_TRUE(asleep(world));
  expect_column(world, 1);
}

TEST(Riding, AStackRidesALift) {
  for (const double speed : {0.5, -0.5}) {
    SCOPED_TRACE(speed);
    Scene scene = stack(4);
    scene.walls[0].motion.velocity = {0, speed};
    for (BallEntry& entry : scene.balls) entry.ball.velocity = {0, speed};
    World world = make_world(scene);
    follow(world, 2, 50, [&] { expect_column(world, speed * world.time()); });
    expect_close("velocity", states(world).back().velocity, {0, speed}, 1e-6);
    expect_close("share of work", world.energy().from_walls / (4 * g * speed * 2), 1, 1e-3);
  }
}

// The plate's acceleration peaks at half of gravity, so nothing leaves it.
TEST(Riding, AStackRidesAGentlyShakenPlate) {
  constexpr double amplitude = 0.05;
  constexpr double frequency = 10;
  Scene scene = stack(4);
  scene.walls[0].motion.oscillate = Oscillation{{0, amplitude}, frequency, 0};
  for (BallEntry& entry : scene.balls) entry.ball.velocity = {0, amplitude * frequency};
  World world = make_world(scene);
  double error = 0;
  follow(world, 3, 317, [&] {
    const double wanted = 7 * radius + amplitude * std::sin(frequency * world.time());
    error = std::max(error, std::abs(states(world).back().position.y - wanted));
  });
  expect_close("top in radii", error / radius, 0, allowed_overlap);
  EXPECT_EQ(world.impacts(), 0U);
}

// The stack leaves where the plate's acceleration is -g, and then rises as one body.
TEST(Riding, AStackIsTossedByAHardShakenPlate) {
  constexpr double amplitude = 0.05;
  constexpr double frequency = 20;
  Scene scene = stack(3);
  scene.walls[0].motion.oscillate = Oscillation{{0, amplitude}, frequency, 0};
  for (BallEntry& entry : scene.balls) entry.ball.velocity = {0, amplitude * frequency};
  World world = make_world(scene);
  const double phase = std::asin(g / (amplitude * frequency * frequency));
  const double speed = amplitude * frequency * std::cos(phase);
  follow(world, phase / frequency + speed / g);
  const double peak = radius + amplitude * std::sin(phase) + speed * speed / (2 * g);
  expect_close("peak in radii", states(world)[0].position.y / radius, peak / radius, 0.05);
  follow(world, 3);
}

TEST(Riding, APistonCrushesAStack) {
  for (const double restitution : {0.0, 0.5}) {
    SCOPED_TRACE(restitution);
    Scene scene = stack(3);
    for (BallEntry& entry : scene.balls) entry.ball.material.restitution = restitution;
    scene.walls.push_back({.name = "piston",
                           .shape = Line{{1, 6 * radius + 1}, {0, 6 * radius + 1}},
                           .motion = {.velocity = {0, -0.5}}});
    World world = make_world(scene);
    const Progress progress = world.advance_to(3);
    EXPECT_EQ(progress.stopped, Stop::crushed);
    EXPECT_TRUE(mentions(progress.message, "piston"));
    EXPECT_TRUE(mentions(progress.message, "floor"));
    // Four contacts may each take up their overlap first.
    expect_close("instant", world.time(), 2, 4 * allowed_overlap * radius / 0.5);
    EXPECT_LT(deepest_overlap(world), allowed_overlap);

    world.remove(world.walls()[1]);
    follow(world, 6);
    expect_column(world);
  }
}

}  // namespace
}  // namespace carom::test
