#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "benchmarks.hpp"
#include "draw/world_picture.hpp"
#include "qt/canvas/paint.hpp"
#include "scenes.hpp"
#include "stopwatch.hpp"

namespace carom::bench {

void cost_of_a_frame() {
  constexpr std::size_t frames = 120;
  constexpr Vec2 size{1280, 800};
  World world = make_world(gas(10'000, dense_fraction));
  const draw::Camera camera = draw::Camera::fit(draw::bounds_of(world), size, false);
  std::vector<double> drawing;
  double moving = 0;
  QImage last;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const Stopwatch engine;
    world.advance(1.0 / 60, {.events = false});
    moving += engine.seconds();

    const Stopwatch painter;
    draw::Sketch sketch(size);
    draw::draw_world(sketch, camera, world, {.names = false});
    const QImage image = lab::render(sketch.finish());
    drawing.push_back(painter.seconds());
    if (image == last) throw std::runtime_error("two frames are the same");
    last = image;
  }
  std::ranges::sort(drawing);
  fmt::print("  drawn in {:.1f} ms a frame (median), {:.1f} ms at worst; moved in {:.1f} ms\n",
             1e3 * drawing[frames / 2], 1e3 * drawing.back(), 1e3 * moving / frames);
}

}  // namespace carom::bench
