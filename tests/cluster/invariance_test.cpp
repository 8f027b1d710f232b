// What stepping must not change, and what must not change stepping.
#include "scenes.hpp"
#include "support/fingerprint.hpp"
#include "support/random.hpp"
#include "support/transform.hpp"

namespace carom::test {
namespace {

std::uint64_t finish(World& world, double time, Fingerprint print = {}) {
  print.add(run(world, time));
  print.add(world);
  return print.value();
}

TEST(Invariance, AFarBallHasTheSameBitsWithoutTheCluster) {
  Scene alone = bare_floor();
  alone.walls.push_back({.shape = Circle{{20, 3}, 2}});
  alone.balls = {{grain({20.5, 3}, 0.8, 0.2)}};
  alone.balls[0].ball.velocity = {3, 1};
  Scene crowded = alone;
  crowded.walls.push_back({.shape = Box{{-0.7, -1}, {0.7, 3}}});
  crowded.balls.push_back(pile(30).balls[0]);
  World first = make_world(alone);
  World second = make_world(crowded);
  for (int look = 1; look <= 100; ++look) {
    run(first, 0.1 * look);
    run(second, 0.1 * look);
    const BallState wanted = states(first)[0];
    const BallState got = states(second)[0];
    ASSERT_EQ(got.position, wanted.position) << look;
    ASSERT_EQ(got.velocity, wanted.velocity) << look;
    ASSERT_EQ(got.spin, wanted.spin) << look;
  }
  EXPECT_FALSE(first.stepped());
  EXPECT_TRUE(second.stepped());
}

TEST(Invariance, ImpactsAndLoneContactsAreNotStepped) {
  Scene cradle;
  Scene row = bare_floor();
  for (int i = 0; i < 4; ++i) {
    cradle.balls.push_back({grain({2 * radius * i, 0}, 1)});
    row.balls.push_back({grain({2 * radius * i, radius})});
  }
  cradle.balls.push_back({grain({-1, 0}, 1)});
  cradle.balls.back().ball.velocity = {1, 0};
  Scene ghosts = stack(3, 0.03);
  ghosts.settings.ball_collisions = false;
  for (const auto& [name, scene] : {std::pair("cradle", cradle), std::pair("row", row),
                                    std::pair("ghosts", ghosts), std::pair("one", stack(1, 1))}) {
    World world = make_world(scene);
    run(world, 5);
    EXPECT_FALSE(world.stepped()) << name;
  }
}

TEST(Invariance, SteppedTurnsTrueWithTheFirstClusterAndStaysSo) {
  World world = make_world(stack(2, 0.2));
  run(world, 0.19);  // the first landing is at 0.2
  EXPECT_FALSE(world.stepped());
  run(world, 3);
  EXPECT_TRUE(world.stepped());
  world.remove(world.balls()[1]);
  run(world, 4);
  EXPECT_TRUE(world.stepped());
}

TEST(Invariance, CuttingTimeChangesNoBitOfAPile) {
  World whole = make_world(pile(50));
  const std::uint64_t wanted = finish(whole, 4);
  EXPECT_TRUE(whole.stepped());

  World cut = make_world(pile(50));
  Fingerprint print;
  Random random(1);
  while (cut.time() < 3.9) print.add(cut.advance(random.between(0, 0.02)).events);
  EXPECT_EQ(finish(cut, 4, print), wanted);

  for (const AdvanceOptions& options : {AdvanceOptions{.max_events = 1}, {.max_work = 37}}) {
    World paused = make_world(pile(50));
    print = {};
    for (Stop stopped = Stop::paused; stopped == Stop::paused;) {
      const Progress progress = paused.advance_to(4, options);
      print.add(progress.events);
      stopped = progress.stopped;
    }
    EXPECT_EQ(finish(paused, 4, print), wanted);
  }
}

TEST(Invariance, ACopyOfAPileGoesOnAlike) {
  World world = make_world(pile(50));
  run(world, 0.777);
  ASSERT_TRUE(world.stepped());
  World copy = world;
  EXPECT_EQ(finish(copy, 4), finish(world, 4));

  // A loose ball may still roll in a hollow under the sleepers.
  ASSERT_GT(count_of(Status::resting, world), 45U);
  copy = world;
  for (World* each : {&world, &copy}) each->add(grain({0.01, 3}));
  EXPECT_EQ(finish(copy, 5.5), finish(world, 5.5));
}

/// Three balls that come to lean on the sides of a narrow bin. Unlike a column, this is stable.
Scene zigzag() {
  Scene scene = bare_floor();
  add_sides(scene, 1.5 * radius);
  for (int i = 0; i < 3; ++i) {
    scene.balls.push_back({grain({(i % 2 - 0.5) * radius, (1.2 + 2 * i) * radius})});
  }
  return scene;
}

std::vector<std::pair<std::string, Scene>> small_scenes() {
  return {{"zigzag", zigzag()}, {"standing", pyramid(0.5)}, {"falling", pyramid(0.1)}};
}

TEST(Invariance, TheOrderOfBallsHardlyMatters) {
  auto scenes = small_scenes();
  scenes.emplace_back("stack", stack(4, 0.03));
  for (const auto& [name, scene] : scenes) {
    World world = make_world(scene);
    run(world, 2);
    const std::vector<BallState> wanted = states(world);
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < wanted.size(); ++i) order.push_back(i);
    double error = 0;
    while (std::ranges::next_permutation(order).found) {
      Scene shuffled = scene;
      for (std::size_t i = 0; i < order.size(); ++i) shuffled.balls[i] = scene.balls[order[i]];
      world = make_world(shuffled);
      run(world, 2);
      const std::vector<BallState> got = states(world);
      for (std::size_t i = 0; i < order.size(); ++i) {
        error = std::max(error, length(got[i].position - wanted[order[i]].position));
      }
    }
    expect_close(name, error / radius, 0, 1e-6);
  }
}

class Mapped : public testing::TestWithParam<Similarity> {};

TEST_P(Mapped, SmallClustersEndInTheSamePlaces) {
  const Similarity& map = GetParam();
  auto scenes = small_scenes();
  // Rounding topples a column that is not along an axis.
  if (map.keeps_axes()) scenes.emplace_back("stack", stack(4, 0.03));
  for (const auto& [name, scene] : scenes) {
    SCOPED_TRACE(name);
    World plain = make_world(scene);
    run(plain, 2);
    World mapped = make_world(transformed(scene, map));
    follow(mapped, 2 * map.time, 50);
    const std::vector<BallState> wanted = states(plain);
    const std::vector<BallState> got = states(mapped);
    double error = 0;
    for (std::size_t i = 0; i < got.size(); ++i) {
      error = std::max(error, length(map.point_back(got[i].position) - wanted[i].position));
      EXPECT_EQ(got[i].status, wanted[i].status);
    }
    expect_close(name, error / radius, 0, allowed_overlap);
  }
}

TEST_P(Mapped, APileSleeps) {
  // A scatter box cannot be tilted, so the balls are placed first.
  Scene scene = pile(30);
  const World placed = make_world(scene);
  scene.balls.clear();
  for (const BallId id : placed.balls()) scene.balls.push_back({placed.ball(id)});
  World world = make_world(transformed(scene, GetParam()));
  follow(world, 8 * GetParam().time, 100);
  EXPECT_TRUE(asleep(world));
}

INSTANTIATE_TEST_SUITE_P(
    Similarities, Mapped,
    testing::Values(Similarity{.turn = {0, 1}}, Similarity{.turn = {0.6, 0.8}, .shift = {30, -70}},
                    Similarity{.length = 1e-6, .time = 1e-3},
                    Similarity{.turn = {-0.28, 0.96}, .length = 500, .time = 60}),
    [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace carom::test
