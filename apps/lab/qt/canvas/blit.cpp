#include "qt/canvas/blit.hpp"

#include <algorithm>

#include "draw/rect.hpp"

namespace carom::lab {
namespace {

// All four channels times weight / 256, two at a time.
QRgb weighted(QRgb color, unsigned weight) {
  constexpr QRgb even = 0x00FF00FF;
  return (((color & even) * weight >> 8U) & even) | (((color >> 8U) & even) * weight & ~even);
}

}  // namespace

void blit(QImage& image, const draw::Dots& dots, double scale) {
  const QRgb color =
      qPremultiply(qRgba(dots.fill.red, dots.fill.green, dots.fill.blue, dots.fill.alpha));
  const draw::Rect all{{}, {1.0 * image.width(), 1.0 * image.height()}};
  uchar* const bits = image.bits();
  const qsizetype stride = image.bytesPerLine();
  for (const draw::Dots::Dot& dot : dots.dots) {
    const Vec2 center = dot.center * scale;
    const double reach = dot.radius * scale + 0.5;
    const draw::Rect around = draw::Rect{center, center}.grown(reach);
    if (!around.overlaps(all)) continue;
    const draw::Rect box = around.within(all);
    const double core = reach > 1 ? (reach - 1) * (reach - 1) : 0;
    for (int y = static_cast<int>(box.low.y); y < box.high.y; ++y) {
      auto* const row = reinterpret_cast<QRgb*>(bits + y * stride);
      for (int x = static_cast<int>(box.low.x); x < box.high.x; ++x) {
        const double square = length_squared(Vec2{x + 0.5, y + 0.5} - center);
        if (square >= reach * reach) continue;
        const double cover = square < core ? 1 : std::min(reach - std::sqrt(square), 1.0);
        const QRgb ink = weighted(color, static_cast<unsigned>(256 * cover));
        row[x] = ink + weighted(row[x], 256 - (ink >> 24U));
      }
    }
  }
}

}  // namespace carom::lab
