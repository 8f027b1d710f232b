#include "views/table_model.hpp"

#include <algorithm>

#include "carom/world.hpp"

namespace carom::lab {
namespace {

constexpr int exact_steps = 720;

std::vector<SlideSample> slide_exactly(double deceleration) {
  World world(Settings{.table_deceleration = deceleration});
  const BallId ball = world.add(Ball{.velocity = {table_speed, 0}});
  std::vector<SlideSample> samples;
  for (int step = 0; step <= exact_steps; ++step) {
    world.advance_to(table_time * step / exact_steps);
    const BallState state = world.state(ball);
    samples.push_back({world.time(), state.position.x, state.velocity.x});
  }
  return samples;
}

}  // namespace

Slide make_slide(double deceleration) {
  Slide slide{.deceleration = deceleration, .exact = slide_exactly(deceleration)};
  // The mistake on show: a whole frame's loss is subtracted even when less speed is left.
  SlideSample ball{.velocity = table_speed};
  slide.by_frames.push_back(ball);
  for (long frame = 1; frame <= std::lround(table_time / table_frame); ++frame) {
    const double before = ball.velocity;
    if (before != 0) ball.velocity -= std::copysign(deceleration * table_frame, before);
    if (ball.velocity * before < 0) ++slide.reversals;
    ball.distance += ball.velocity * table_frame;
    ball.time = static_cast<double>(frame) * table_frame;
    slide.by_frames.push_back(ball);
  }
  return slide;
}

SlideSample sample_at(const std::vector<SlideSample>& samples, double time) {
  const auto later = std::ranges::upper_bound(samples, time + 1e-9, {}, &SlideSample::time);
  return later == samples.begin() ? *later : *std::prev(later);
}

}  // namespace carom::lab
