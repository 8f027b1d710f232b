// A long run of every feature, whose hash holds every build type, compiler and processor to one
// result. It says nothing about physics: a deliberate change of arithmetic changes the constant.
#pragma once

#include "carom/curves.hpp"
#include "carom/queries.hpp"
#include "carom/scene.hpp"
#include "fingerprint.hpp"

namespace carom::test {

inline constexpr std::uint64_t golden_hash = 0xcb928a9990b5a47f;
/// Other bits make old snapshots' caches wrong, so `engine::revision` rises with the hash.
inline constexpr std::uint64_t golden_revision = 6;

/// Falls through a wrap box, past every kind of wall and zone, into a bin that piles up.
inline Scene everything() {
  const Material rough{.restitution = 0.4,
                       .friction = 0.4,
                       .tangential_restitution = 0.2,
                       .rolling_resistance = 0.02};
  const Path lift{.keys = {{0}, {1.5, {0, 0.6}, 0.4}, {3}}, .pivot = {6, 1}, .repeat = true};
  return {
      .settings = {.gravity = {0, -9.81},
                   .wrap = Box{{0, 0}, {12, 12}},
                   .on_crush = OnCrush::absorb},
      .until = 20,
      .balls = {{.ball = {.radius = 0.12, .material = rough},
                 .scatter = Scatter{40, {{0.6, 1}, {1.9, 4}}, Layout::random},
                 .seed = 1},
                {.ball = {.radius = 0.1,
                          .mass = 0.5,
                          .inertia_factor = 0.4,
                          .material = {.restitution = 0.9, .friction = 0.1},
                          .linear_drag = 0.1},
                 .speed = 3,
                 .scatter = Scatter{6, {{3, 10}, {11, 11}}, Layout::hexagonal},
                 .seed = 2},
                {.ball = {.radius = 0.15, .material = {.restitution = 0.7}, .layers = {2, 1}},
                 .speed = 2,
                 .scatter = Scatter{8, {{3, 8.5}, {11, 9.5}}},
                 .seed = 3},
                {.ball = {.position = {4.1, 7.3},
                          .velocity = {1.3, 0.2},
                          .material = {.restitution = 0.8}}},
                {.ball = {.position = {9.2, 0.7},
                          .radius = 0.2,
                          .spin = 3,
                          .material = {.restitution = 0.5}}}},
      .walls = {{.name = "bin",
                 .shape = Polyline{{{0.5, 5}, {0.5, 0.6}, {1.2, 0.4}, {2, 0.6}, {2, 5}}}},
                {.name = "paddle",
                 .shape = Segment{{3, 7}, {4.5, 7}},
                 .thickness = 0.1,
                 .material = rough},
                {.shape = Circle{{5.5, 7.5}, 0.4}, .solid = true, .kick = 1},
                {.shape = Arc{{8, 6.5}, 1, 3.3, 6}, .material = rough},
                {.shape = Polygon{{{10, 6}, {11, 6.3}, {10.4, 7}}},
                 .solid = true,
                 .motion = {.rotate = Rotation{{10.5, 6.4}, 1.5}}},
                {.shape = Segment{{3, 3}, {5, 3.4}},
                 .one_way = true,
                 .motion = {.oscillate = Oscillation{{0.1, 0.2}, 7, 0.3}}},
                {.shape = Segment{{5.2, 1}, {6.8, 1}}, .material = rough, .motion = {.path = lift}},
                {.shape = Line{{0, 11.5}, {-1, 11.5}}, .layers = {4, 0}},
                {.shape = Polyline{{{8, 0.5}, {10, 0.5}, {10, 1.2}}}},
                {.name = "piston",
                 .shape = Box{{8.2, 0.55}, {8.5, 1.2}},
                 .solid = true,
                 .motion = {.velocity = {0.07, 0}}},
                {.shape = make_outline("M2.4 2 C2.6 0.4 4 0.2 4.4 0.8 A1 0.5 20 0 1 5 1.5", 1e-4),
                 .material = rough},
                {.shape = make_ellipse({{7, 8}, {0.7, 0.3}, 0.4}, 1e-4), .solid = true}},
      .zones = {{.region = Box{{7, 2.5}, {11, 4.5}},
                 .gravity = Vec2{-2, -4},
                 .table_deceleration = 1,
                 .linear_drag = 0.5},
                {.region = Circle{{6, 4.5}, 0.3}, .absorb = true, .max_speed = 6},
                {.region = Polygon{{{3, 5}, {5, 5}, {4, 6}}}}}};
}

struct GoldenRun {
  std::uint64_t hash = 0;
  std::array<int, 8> events{};  ///< of each kind
  bool stepped = false;
  double time = 0;
};

/// A second at a time, with edits, questions and a snapshot in between.
inline GoldenRun golden_run() {
  const Scene scene = everything();
  World world = make_world(scene);
  Fingerprint print;
  GoldenRun run;
  for (int second = 1; second <= scene.until; ++second) {
    world.drive(world.walls()[1],
                {world.time() + 0.5, {0.3 * (second % 3), 0}, 0.25 * (second % 2) - 0.1},
                Vec2{3, 7});
    if (second % 6 == 0)
      world.add(Ball{.position = {5.6, 7.7}, .radius = 0.1, .material = {.restitution = 0.6}});
    if (second == 12) world.remove(world.walls()[0]);
    const Progress progress = world.advance_to(second);
    for (const Event& event : progress.events) ++run.events[static_cast<std::size_t>(event.kind)];
    print.add(progress.events);
    print.add(world);
    print.add(predict(world, world.balls()[40], {.duration = 0.05}).events);
    const CastHit hit =
        cast(world, {.from = {6, 11.9}, .direction = {0.3 * second - 3, -5}, .radius = 0.05})
            .value_or(CastHit{});
    print.add({Event{.time = hit.distance, .normal = hit.normal}});
    world = World::restore(world.snapshot());
  }
  run.hash = print.value();
  run.stepped = world.stepped();
  run.time = world.time();
  return run;
}

}  // namespace carom::test
