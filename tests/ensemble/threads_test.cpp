// Threads, ranges and cancelling change which rows come, but never a row.

#include <chrono>
#include <thread>

#include "runs.hpp"

namespace carom::test {
namespace {

bool same(const Row& a, const Row& b) {
  return a.index == b.index && a.values == b.values && a.time == b.time && a.impacts == b.impacts &&
         a.ended == b.ended && a.position == b.position && a.velocity == b.velocity &&
         a.hits == b.hits;
}

TEST(Threads, ChangeNoBit) {
  Scene scene = sinai_table(1500, 10);
  scene.ensemble->vary = {{"ball.ball0.speed", Uniform{1, 2}}};
  scene.ensemble->record = {"disc", 1};
  const std::vector<Row> all = rows_of(scene, {.threads = 1, .vectorise = false});
  ASSERT_EQ(all.size(), 1500U);
  for (const EnsembleOptions& options : {EnsembleOptions{.threads = 1},
                                         {.threads = 2, .vectorise = false},
                                         {.threads = 7, .free_paths = true},
                                         {.first = 777, .end = 1200, .threads = 3},
                                         {.first = 1400, .stretch = true},
                                         {.first = 1499, .threads = 9},
                                         {.first = 1500}}) {
    const std::vector<Row> rows = rows_of(scene, options);
    ASSERT_EQ(rows.size(), options.end.value_or(1500) - options.first);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      ASSERT_TRUE(same(rows[i], all[options.first + i])) << options.first + i;
    }
  }
}

TEST(Threads, BadRanges) {
  Scene scene = sinai_table(10, 1);
  EXPECT_THROW(rows_of(scene, {.first = 11}), Error);
  EXPECT_THROW(rows_of(scene, {.end = 11}), Error);
  scene.ensemble->count.reset();
  EXPECT_THROW(rows_of(scene), Error);
  EXPECT_EQ(rows_of(scene, {.end = 11}).size(), 11U);
  scene.ensemble.reset();
  EXPECT_THROW(rows_of(scene, {.end = 1}), Error);
  EXPECT_THROW(member(scene, 0), Error);
}

TEST(Cancel, KeepsTheFinishedRows) {
  const auto caller = std::this_thread::get_id();
  for (const unsigned threads : {1U, 3U}) {
    std::atomic<bool> cancel = false;
    std::uint64_t taken = 0;
    const auto take = [&](const Row& row) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      EXPECT_EQ(row.index, taken);
      EXPECT_EQ(row.impacts, 5U);
      if (++taken == 300) cancel = true;
    };
    const std::uint64_t next = run_ensemble(sinai_table(1'000'000'000'000, 5), take,
                                            {.threads = threads, .cancel = &cancel});
    EXPECT_EQ(next, taken);
    EXPECT_GE(taken, 300U);
  }
}

TEST(Cancel, InterruptsLongRuns) {
  for (const unsigned threads : {1U, 3U}) {
    std::atomic<bool> cancel = false;
    const std::jthread timer([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
      cancel = true;
    });
    EXPECT_TRUE(rows_of(sinai_table(9, 1'000'000'000'000), {.threads = threads, .cancel = &cancel})
                    .empty());
  }
}

TEST(Cancel, AnExceptionFromTakeEndsTheCall) {
  const auto refuse = [](const Row& row) {
    if (row.index == 100) throw std::logic_error("full");
  };
  EXPECT_THROW(run_ensemble(sinai_table(1'000'000'000'000, 5), refuse, {.threads = 3}),
               std::logic_error);
}

}  // namespace
}  // namespace carom::test
