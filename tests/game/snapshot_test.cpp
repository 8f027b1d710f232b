// A restored world goes on as the saved one would.
#include <gmock/gmock.h>

#include "carom/io.hpp"
#include "engine/simulator.hpp"
#include "io/scratch_folder.hpp"
#include "snapshot/frame.hpp"
#include "snapshot/snapshot.hpp"
#include "support/assertions.hpp"
#include "support/golden.hpp"
#include "support/random_scene.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::uint64_t outcome(World world, double end) {
  Fingerprint print;
  print.add(world.advance_to(end).events);
  print.add(world);
  return print.value();
}

void expect_same_future(const World& world, double end) {
  const std::string bytes = world.snapshot();
  const World restored = World::restore(bytes);
  EXPECT_TRUE(restored.snapshot() == bytes);
  EXPECT_EQ(outcome(restored, end), outcome(world, end)) << "from " << world.time();
}

std::string resealed(std::string bytes) {
  const std::uint64_t sum = snapshot::checksum(std::string_view(bytes).substr(0, bytes.size() - 8));
  std::memcpy(&bytes[bytes.size() - 8], &sum, 8);
  return bytes;
}

Scene mixed_features(std::uint64_t seed) {
  Random random(seed);
  Features features{.balls = 14, .duration = 3};
  for (bool* feature : {&features.wrap, &features.gravity, &features.inelastic, &features.friction,
                        &features.points, &features.one_way, &features.moving_walls,
                        &features.zones, &features.driven_walls, &features.drag, &features.piles}) {
    *feature = random.chance(0.4);
  }
  return random_scene(seed, features);
}

TEST(Snapshot, RandomScenesGoOnBitForBit) {
  for (std::uint64_t seed = 0; seed < seed_count(16) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    World world = make_world(mixed_features(seed));
    expect_same_future(world, 1);
    world.advance_to(2, {.max_work = 1 + random.bits() % 500});
    expect_same_future(world, 3);
  }
}

// Balls on a lattice with whole velocities have their events at exactly the same times.
TEST(Snapshot, KeepsTheOrderOfTies) {
  World world;
  world.add(Wall{.shape = Box{{0, 0}, {8, 8}}});
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y)
      world.add(Ball{.position = {x + 0.5, y + 0.5},
                     .velocity = {(x + y) % 3 - 1.0, x * y % 3 - 1.0},
                     .radius = 0.25});
  }
  for (int cut = 0; cut < 10; ++cut) {
    world.advance_to(5, {.max_work = 37});
    expect_same_future(world, 5);
  }
}

TEST(Snapshot, HoldsAPileAwakeAndAsleepAndPendingEdits) {
  Scene scene = everything();
  scene.balls.resize(1);
  World world = make_world(scene);
  world.advance_to(0.7);
  expect_same_future(world, 1);
  world.advance_to(6);
  const BallId gone = world.balls()[3];
  ASSERT_EQ(world.state(gone).status, Status::resting);
  world.remove(gone);
  world.remove(world.walls()[2]);
  world.remove(world.zones()[0]);
  const BallId added = world.add(Ball{.name = "新", .position = {1, 4.5}, .radius = 0.2});
  expect_same_future(world, 7);
  const World restored = World::restore(world.snapshot());
  EXPECT_FALSE(restored.contains(gone));
  EXPECT_EQ(restored.ball(added), world.ball(added));
  EXPECT_EQ(restored.walls(), world.walls());
}

TEST(Snapshot, RefusesEveryCutAndEveryFlippedByte) {
  World world;
  world.add(Ball{.velocity = {1, 0}, .radius = 1});
  const std::string bytes = world.snapshot();
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    EXPECT_THAT([&] { World::restore(bytes.substr(0, place)); },
                ThrowsMessage<Error>(HasSubstr("cut off")));
    std::string damaged = bytes;
    damaged[place] ^= 0x10;
    EXPECT_THROW(World::restore(damaged), Error) << place;
  }
  EXPECT_THAT([&] { World::restore(bytes + "x"); }, ThrowsMessage<Error>(HasSubstr("damaged")));
  EXPECT_THAT([] { World::restore("until = 10"); },
              ThrowsMessage<Error>(HasSubstr("not a snapshot")));
  std::string newer = bytes;
  newer[8] = 3;
  EXPECT_THAT([&] { World::restore(resealed(newer)); },
              ThrowsMessage<Error>(HasSubstr("newer Carom")));
}

TEST(Snapshot, GoesThroughAFileWithItsNote) {
  const ScratchFolder folder;
  const World world = make_world(everything());
  const std::string note("score\0 7", 8);
  save_snapshot(world, folder / "game.carom", note);
  std::string read;
  EXPECT_EQ(outcome(load_snapshot(folder / "game.carom", &read), 0.2), outcome(world, 0.2));
  EXPECT_EQ(read, note);
  EXPECT_THAT([&] { load_snapshot(folder / "none.carom"); },
              ThrowsMessage<Error>(HasSubstr("none.carom")));
}

// The file is `everything()` at time 1. tests/released/test_released.py compares its states.
TEST(Snapshot, FormatOneKeepsItsDefinitions) {
  World world = load_snapshot(CAROM_SOURCE_DIR "/tests/released/0.1/everything.snapshot");
  const Scene scene = everything();
  EXPECT_EQ(world.time(), 1);
  EXPECT_EQ(world.settings(), scene.settings);
  ASSERT_EQ(world.balls().size(), 56U);
  EXPECT_EQ(world.ball(world.balls()[46]).layers, scene.balls[2].ball.layers);
  EXPECT_EQ(world.wall(world.walls()[6]).motion.path, scene.walls[6].motion.path);
  EXPECT_EQ(world.zone(world.zones()[1]).max_speed, 6);
  EXPECT_EQ(world.advance_to(2).stopped, Stop::until);
  EXPECT_TRUE(balances(world.energy()));
}

/// As another revision of the engine would open it.
World without_cache(const World& world) {
  const snapshot::WorldState state = engine::simulator_of(world).save();
  return World::restore(snapshot::write(state, engine::revision + 1, [](snapshot::Writer&) {}));
}

TEST(Snapshot, RandomScenesGoOnCorrectlyWithoutTheCache) {
  for (std::uint64_t seed = 0; seed < seed_count(24) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    World world = make_world(mixed_features(seed));
    world.advance_to(random.between(0.5, 2));
    if (seed % 2 == 1) world.advance(1, {.max_work = 1 + random.bits() % 50});
    World opened = without_cache(world);
    engine::simulator_of(opened).validate();
    const auto expect_alike = [&](double within) {
      for (const BallId id : world.balls()) {
        EXPECT_TRUE(near(opened.state(id).position, world.state(id).position, within));
      }
    };
    expect_alike(1e-14);  // a ball on supports is set onto them anew
    for (const BallId id : world.balls())
      EXPECT_EQ(opened.state(id).status, world.state(id).status);
    const std::size_t events = world.advance(0.1).events.size();
    const std::size_t events_opened = opened.advance(0.1).events.size();
    expect_alike(world.stepped() ? 0.01 : 1e-9);
    if (!world.stepped()) {
      EXPECT_EQ(events_opened, events);
    }
    EXPECT_TRUE(balances(opened.energy()));
  }
}

TEST(Snapshot, WithoutTheCacheAStackStillFallsOffAFloorThatSlidesAway) {
  World world({.gravity = {0, -10}});
  world.add(Wall{.shape = Segment{{-5, 0}, {5, 0}}, .motion = {.velocity = {1, 0}}});
  const BallId low = world.add(Ball{.position = {0, 0.1}, .radius = 0.1, .material = {0}});
  world.add(Ball{.position = {0, 0.3}, .radius = 0.1, .material = {0}});
  world.advance_to(3);
  World opened = without_cache(world);
  opened.advance_to(7);
  EXPECT_LT(opened.state(low).position.y, -10);
}

TEST(Snapshot, WithoutTheCacheASleeperKeepsItsZonesGravity) {
  World world;
  world.add(Zone{.region = Box{{-1, -1}, {1, 1}}, .gravity = Vec2{0, -10}});
  const WallId floor = world.add(Wall{.shape = Line{{0, 0}, {1, 0}}});
  for (const double y : {0.1, 0.3})
    world.add(Ball{.position = {0, y}, .radius = 0.1, .material = {0}});
  world.advance_to(3);
  World opened = without_cache(world);
  opened.advance_to(5);
  EXPECT_NEAR(opened.wall_impulses()[floor.index].y, -2 * 10 * 5, 1e-3);
  EXPECT_NEAR(length(opened.momentum().lost), 0, 1e-3);
}

static_assert(engine::revision == golden_revision);

TEST(Snapshot, PendingEditsAndACrushOutliveTheCache) {
  World world;
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}});
  const WallId lid =
      world.add(Wall{.shape = Line{{1, 3}, {0, 3}}, .motion = {.velocity = {0, -1}}});
  world.remove(world.add(Ball{.radius = 1}));
  const BallId ball = world.add(Ball{.position = {0, 0.5}, .radius = 1, .material = {0}});
  World opened = without_cache(world);
  opened.advance(0);
  EXPECT_TRUE(near(opened.state(ball).position, {0, 1}));

  ASSERT_EQ(opened.advance_to(2).stopped, Stop::crushed);
  opened = without_cache(opened);
  EXPECT_EQ(opened.advance_to(2).stopped, Stop::crushed);
  EXPECT_NEAR(opened.time(), 1, 1e-3);
  opened.remove(lid);
  EXPECT_EQ(opened.advance_to(2).stopped, Stop::until);
}

TEST(Snapshot, ABallTooFarOutToComputeWithIsRefused) {
  World world;
  world.add(Ball{.velocity = {1, 0}, .radius = 1});
  snapshot::WorldState state = engine::simulator_of(world).save();
  state.time = 1e200;
  EXPECT_THROW(World::restore(snapshot::write(state, 0, [](snapshot::Writer&) {})), Error);
}

TEST(Snapshot, ACacheThatDoesNotFitIsDropped) {
  World world;
  world.add(Wall{.shape = Line{{3, 0}, {3, 1}}});
  const BallId ball = world.add(Ball{.velocity = {1, 0}, .radius = 1});
  world.advance_to(1);
  World opened =
      World::restore(snapshot::write(engine::simulator_of(world).save(), engine::revision,
                                     [](snapshot::Writer& out) { out.put(7.0); }));
  opened.advance_to(5);
  EXPECT_TRUE(near(opened.state(ball).position, {-1, 0}));
}

TEST(Snapshot, LeavesOutDefaultsAndNamesAKeyThatItDoesNotKnow) {
  World world;
  const BallId ball = world.add(Ball{.radius = 1});
  EXPECT_THAT(world.snapshot(), testing::Not(HasSubstr("inertia_factor")));
  EXPECT_EQ(World::restore(world.snapshot()).ball(ball), world.ball(ball));

  world.set(ball, {.radius = 1, .inertia_factor = 0.4});
  std::string bytes = world.snapshot();
  bytes.replace(bytes.find("inertia_factor"), 7, "stretch");
  EXPECT_THAT([&] { World::restore(resealed(bytes)); },
              ThrowsMessage<Error>(AllOf(HasSubstr("stretch_factor"), HasSubstr("newer Carom"))));
}

}  // namespace
}  // namespace carom::test
