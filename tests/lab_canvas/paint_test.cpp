#include "qt/canvas/paint.hpp"

#include <gtest/gtest.h>

namespace carom::lab {
namespace {

TEST(Paint, DotsLookLikeDiscsAtAnyPixelRatio) {
  draw::Picture discs{.size = {200, 150}};
  draw::Dots dots{.fill = {200, 30, 90}};
  for (int row = 0; row < 13; ++row) {
    for (int column = 0; column < 17; ++column) {
      dots.dots.push_back({{12.7 * column - 1, 12.6 * row - 1}, 4.5});
      discs.marks.emplace_back(draw::Disc{dots.dots.back().center, 4.5, {}, dots.fill});
    }
  }
  for (const double ratio : {1.0, 2.0}) {
    const QImage slow = render(discs, ratio);
    const QImage fast = render({.size = discs.size, .marks = {dots}}, ratio);
    int worst = 0;
    for (int y = 0; y < slow.height(); ++y) {
      for (int x = 0; x < slow.width(); ++x) {
        worst = std::max(worst, std::abs(qGreen(slow.pixel(x, y)) - qGreen(fast.pixel(x, y))));
      }
    }
    EXPECT_LT(worst, 64);
    EXPECT_EQ(fast.pixel(qRound(11 * ratio), qRound(11 * ratio)), qRgb(200, 30, 90));
  }
}

}  // namespace
}  // namespace carom::lab
