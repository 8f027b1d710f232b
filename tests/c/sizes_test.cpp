// Binaries that were built against an earlier header keep working.
#include <array>

#include "c/sized.hpp"
#include "support.hpp"

namespace carom::c {
namespace {

struct Grown {
  double first;
  double added;
};

}  // namespace

CAROM_FIRST_ENDED_WITH(Grown, first);

namespace {

TEST(Sizes, AnOldCallerGivesAndGetsOnlyWhatItKnows) {
  const Grown given{1, 2};
  const Grown read = read_sized(&given, sizeof(double), Grown{3, 4});
  EXPECT_EQ(read.first, 1);
  EXPECT_EQ(read.added, 4);

  std::array<Grown, 2> room{};
  for (const std::size_t k : {0U, 1U}) write_sized(given, room.data(), sizeof(double), k);
  EXPECT_EQ(room[0].first, 1);
  EXPECT_EQ(room[0].added, 1);  // the second item of the caller's array
  EXPECT_EQ(room[1].first, 0);
}

TEST(Sizes, OneThatNoHeaderHadIsRefused) {
  carom_ball ball;
  EXPECT_FAILS(carom_default_ball(&ball, sizeof(void*)), CAROM_BAD_ARGUMENT, "carom_ball");
  EXPECT_FAILS(carom_default_ball(&ball, sizeof ball + 8), CAROM_BAD_ARGUMENT, "newer");
}

TEST(Loans, OfOneBodyOutlastThoseOfOthersAndAreNeverNull) {
  carom_world* world = nullptr;
  EXPECT_OK(carom_world_from_scene(
      R"(ball = [{ position = [0, 1], radius = 0, name = "a ball with a long name" }]
      wall = [{ line = [[0, 0], [1, 0]] }])",
      &world));
  const carom_id* balls = nullptr;
  const carom_id* others = nullptr;
  size_t count = 0;
  EXPECT_OK(carom_bodies(world, CAROM_BALL, &balls, &count));
  EXPECT_OK(carom_bodies(world, CAROM_ZONE, &others, &count));
  EXPECT_NE(others, nullptr);
  EXPECT_OK(carom_bodies(world, CAROM_WALL, &others, &count));
  const char* first = nullptr;
  const char* second = nullptr;
  EXPECT_OK(carom_name(world, balls[0], &first));
  EXPECT_OK(carom_name(world, others[0], &second));
  EXPECT_OK(carom_advance(world, 1, nullptr, 0, nullptr));
  EXPECT_EQ(carom_kind_of(balls[0]), CAROM_BALL);
  EXPECT_EQ(std::string(first) + ", " + second, "a ball with a long name, wall0");
  carom_world_destroy(world);
}

}  // namespace
}  // namespace carom::c
