// The same scene gives the same bits.
#include <gtest/gtest.h>

#include <algorithm>

#include "families.hpp"
#include "support/golden.hpp"

namespace carom::test {
namespace {

std::uint64_t finish(World& world, double end, Fingerprint print = {}) {
  print.add(world.advance_to(end).events);
  print.add(world);
  return print.value();
}

std::uint64_t in_one_call(const Scene& scene) {
  World world = make_world(scene);
  return finish(world, end_of(scene));
}

TEST(Determinism, TimeMayBeCutAnywhere) {
  for_each_scene(15, [](const Scene& scene, std::uint64_t seed) {
    Random random(seed);
    World world = make_world(scene);
    Fingerprint print;
    while (world.time() < end_of(scene)) {
      AdvanceOptions options;
      if (random.chance(0.3)) options.max_events = 1 + random.bits() % 3;
      if (random.chance(0.3)) options.max_work = 1 + random.bits() % 5;
      const double step = random.chance(0.1) ? 0 : random.between(0, 0.1);
      const Progress progress =
          world.advance_to(std::min(world.time() + step, end_of(scene)), options);
      print.add(progress.events);
      if (progress.stopped != Stop::until && progress.stopped != Stop::paused) break;
    }
    EXPECT_EQ(finish(world, end_of(scene), print), in_one_call(scene));
  });
}

TEST(Determinism, TimeMayBeCutExactlyAtEvents) {
  for_each_scene(5, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    Fingerprint print;
    for (const Event& event : make_world(scene).advance_to(end_of(scene)).events) {
      print.add(world.advance_to(event.time).events);
    }
    EXPECT_EQ(finish(world, end_of(scene), print), in_one_call(scene));
  });
}

TEST(Determinism, KeepingEventsChangesNothing) {
  for_each_scene(10, [](const Scene& scene, std::uint64_t) {
    World loud = make_world(scene);
    World quiet = make_world(scene);
    loud.advance_to(end_of(scene));
    quiet.advance_to(end_of(scene), {.events = false});
    EXPECT_EQ(finish(quiet, end_of(scene)), finish(loud, end_of(scene)));
  });
}

TEST(Determinism, ACopyGoesOnAsTheOriginal) {
  for_each_scene(10, [](const Scene& scene, std::uint64_t) {
    World original = make_world(scene);
    Fingerprint print;
    print.add(original.advance_to(end_of(scene) / 3).events);
    World copy = original;
    World assigned;
    assigned = original;
    const std::uint64_t wanted = in_one_call(scene);
    EXPECT_EQ(finish(original, end_of(scene), print), wanted);
    original = World();  // so that the copies cannot lean on it
    EXPECT_EQ(finish(copy, end_of(scene), print), wanted);
    EXPECT_EQ(finish(assigned, end_of(scene), print), wanted);
  });
}

TEST(Determinism, GoldenHash) {
  const GoldenRun run = golden_run();
  EXPECT_EQ(run.time, everything().until);
  EXPECT_TRUE(run.stepped);
  for (const int count : run.events) EXPECT_GT(count, 0);
  EXPECT_EQ(run.hash, golden_hash) << "the hash is 0x" << std::hex << run.hash;
}

}  // namespace
}  // namespace carom::test
