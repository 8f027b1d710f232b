#include "mixed_scene.hpp"

#include "grid_scene.hpp"
#include "support/transform.hpp"

namespace carom::test {
namespace {

Features draw_features(Random& random) {
  Features features{.balls = random.one_of({1, 1, 2, 3, 5, 8}),
                    .largest_radius = random.one_of({0.1, 0.3, 0.6}),
                    .duration = 8};
  for (bool* often : {&features.gravity, &features.inelastic, &features.friction,
                      &features.mixed_sizes, &features.driven_walls}) {
    *often = random.chance(0.55);
  }
  for (bool* sometimes :
       {&features.points, &features.one_way, &features.kicks, &features.moving_walls,
        &features.zones, &features.rolling_resistance, &features.drag, &features.piles}) {
    *sometimes = random.chance(0.3);
  }
  features.wrap = random.chance(0.15);
  features.ball_collisions = random.chance(0.75);
  return features;
}

void vary_restitution(Random& random, Material& material) {
  if (!material.restitution || random.chance(0.5)) return;
  material.restitution = random.chance(0.3) ? 0 : random.between(0, 1);
}

void give_fields(Random& random, Zone& zone) {
  if (random.chance(0.4)) zone.gravity = random.in_square(4);
  if (random.chance(0.4)) zone.table_deceleration = random.between(0, 5);
  if (random.chance(0.3)) zone.linear_drag = random.between(0, 3);
}

// It starts at rest at its drawn pose, so the balls still fit.
void drive_enclosure(Random& random, Wall& wall) {
  if (random.chance(0.5)) wall.motion.oscillate = {random.in_square(0.2), random.between(1, 12), 0};
  if (random.chance(0.5) && !std::holds_alternative<Line>(wall.shape)) {
    wall.motion.rotate = {{}, random.between(-1, 1)};
  }
}

// Drops the balls in a narrow funnel, so that they end on one another.
void heap_up(Random& random, const Features& features, Scene& scene) {
  const double pitch = 2.1 * features.largest_radius;
  const double top = pitch * (2 + features.balls);
  const Polygon funnel{{{-2 * pitch, top},
                        {-2 * pitch, 0},
                        {0, -pitch * random.between(0, 2)},
                        {2 * pitch, 0},
                        {2 * pitch, top}}};
  scene.settings.gravity = {0, -3};
  scene.walls = {{.shape = funnel, .material = generator::material(random, features)}};
  if (features.curves) scene.walls[0].shape = smooth_cup(random, 2 * pitch, top);
  if (features.driven_walls) drive_enclosure(random, scene.walls[0]);
  for (int row = 1; BallEntry & entry : scene.balls) {
    entry.ball.position = {random.between(-pitch, pitch), pitch * row++};
    entry.ball.velocity *= 0.2;
  }
}

Scene irregular_scene(Random& random, const Features& features) {
  Scene scene = random_scene(random.bits(), features);
  // The nine obstacles come last; any walls before them enclose the arena.
  for (std::size_t i = 0; i + 9 < scene.walls.size(); ++i) {
    if (random.chance(0.5)) scene.walls[i].material = generator::material(random, features);
    if (features.driven_walls && random.chance(0.4)) drive_enclosure(random, scene.walls[i]);
  }
  if (features.piles && !features.wrap && random.chance(0.4)) heap_up(random, features, scene);
  for (Wall& wall : scene.walls) vary_restitution(random, wall.material);
  for (Zone& zone : scene.zones) give_fields(random, zone);
  if (features.drag && random.chance(0.3)) scene.settings.linear_drag = 0;
  if (features.drag && random.chance(0.3)) scene.settings.table_deceleration = 0;
  const bool mass_ratios = random.chance(0.2);
  for (BallEntry& entry : scene.balls) {
    vary_restitution(random, entry.ball.material);
    if (mass_ratios) entry.ball.mass *= random.one_of({0.03, 1.0, 30.0});
    if (features.drag && random.chance(0.2)) entry.ball.table_deceleration = random.between(0, 4);
    if (features.drag && random.chance(0.2)) entry.ball.linear_drag = random.between(0, 3);
  }
  return scene;
}

// From draws of their own, so that each seed keeps the rest of its scene.
void add_air_fields_and_heat(std::uint64_t seed, Scene& scene) {
  Random random(~seed);
  if (random.chance(0.7)) return;
  const auto maybe = [&](double low, double high) {
    return random.chance(0.35) ? std::optional(random.between(low, high)) : std::nullopt;
  };
  Settings& settings = scene.settings;
  settings.quadratic_drag = maybe(0, 0.5).value_or(0);
  settings.magnus = maybe(-0.1, 0.1).value_or(0);
  settings.magnetic_field = maybe(-3, 3).value_or(0);
  if (random.chance(0.2)) settings.thermostat = {random.between(0, 2), random.between(0, 1)};
  const bool heated = random.chance(0.3);
  for (BallEntry& entry : scene.balls) {
    entry.ball.charge = entry.ball.mass * random.one_of({0.0, 1.0, -1.0});
    entry.ball.material.restitution_falloff = maybe(0, 1);
    if (random.chance(0.3)) entry.ball.quadratic_drag = maybe(0, 2);
  }
  for (Wall& wall : scene.walls) {
    if (heated) wall.temperature = maybe(0.01, 2);
  }
  for (Zone& zone : scene.zones) {
    zone.quadratic_drag = maybe(0, 2);
    zone.magnetic_field = maybe(-5, 5);
  }
  settings.wrap_walls = settings.wrap && random.chance(0.7);
}

}  // namespace

Scene mixed_scene(std::uint64_t seed, bool curves) {
  Random random(seed);
  Features features = draw_features(random);
  features.curves = curves;
  Scene scene = random.chance(0.35) && !curves ? grid_scene(random, features)
                                               : irregular_scene(random, features);
  add_air_fields_and_heat(seed, scene);
  scene.settings.max_impacts = 1000;
  if (random.chance(0.5)) return scene;
  Similarity units{.length = random.one_of({1e-3, 0.03, 1.0, 40.0, 1e3}),
                   .time = random.one_of({1e-3, 0.1, 1.0, 7.0, 1e3})};
  if (!features.wrap && random.chance(0.3)) units.turn = random.direction();
  return transformed(scene, units);
}

}  // namespace carom::test
