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

// The sums of the members as first released. They change if one is put anywhere but at the end.
TEST(Sizes, WhatWasReleasedStaysInPlace) {
  if (sizeof(void*) != 8) GTEST_SKIP();
  constexpr std::size_t word = 8;
  constexpr std::size_t shape = 19;
  constexpr std::size_t motion = 2 + 4 + 3 + 5 + 1;
  EXPECT_EQ(sizeof(carom_shape), word * shape);
  EXPECT_EQ(origin<carom_ball>.size, word * (1 + 4 + 4 + 4 + 2 + 1 + 1 + 4 + 1));
  EXPECT_EQ(origin<carom_wall>.size, word * (1 + shape + 3 + 4 + motion + 2));
  EXPECT_EQ(origin<carom_zone>.size, word * (1 + shape + 6 + motion + 1));
  EXPECT_EQ(origin<carom_settings>.size, word * 11);
  EXPECT_EQ(origin<carom_event>.size, word * 21);
  EXPECT_EQ(origin<carom_state>.size, word * 12);
  EXPECT_EQ(origin<carom_advance_options>.size, word * 8);
}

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

}  // namespace
}  // namespace carom::c
