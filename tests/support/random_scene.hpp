// Seeded random scenes, with a switch for each feature.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "carom/scene.hpp"
#include "outline.hpp"
#include "random.hpp"
#include "random_curves.hpp"

namespace carom::test {

struct Features {
  int balls = 16;
  double largest_radius = 0.3;
  double duration = 8;
  bool enclosure = true;  ///< walls around the arena; ignored with `wrap`
  bool obstacles = true;  ///< nine walls of any shape, some thick or solid
  bool wrap = false;
  bool gravity = false;
  bool inelastic = false;
  bool friction = false;
  bool points = false;
  bool mixed_sizes = true;
  bool one_way = false;
  bool kicks = false;
  bool moving_walls = false;
  bool zones = false;
  bool ball_collisions = true;

  // These bring lasting contact.
  bool driven_walls = false;
  bool rolling_resistance = false;
  bool drag = false;
  bool piles = false;  ///< gravity, with balls that hardly bounce

  bool curves = false;  ///< the obstacles and the enclosure are smooth outlines
};

/// The arena reaches this far from the origin. Obstacles stay clear of its edges.
inline constexpr double arena_half = 6;

namespace generator {

/// Star-shaped, so it never crosses itself; often concave.
inline std::vector<Vec2> star(Random& random, Vec2 center) {
  std::vector<Vec2> points;
  Vec2 ray = random.direction();
  for (int corner = 0; corner < 6; ++corner) {
    points.push_back(center + ray * random.between(0.5, 1.2));
    ray = ray * 0.5 + perp(ray) * 0.866;
  }
  if (random.chance(0.5)) std::reverse(points.begin(), points.end());
  return points;
}

inline Shape shape(Random& random, Vec2 center) {
  const double size = random.between(0.4, 1.2);
  const Vec2 reach = random.direction() * size;
  const double angle = random.between(-3, 3);
  switch (random.below(6)) {
    case 0:
      return Segment{center - reach, center + reach};
    case 1:
      return Polyline{star(random, center)};
    case 2:
      return Polygon{star(random, center)};
    case 3:
      return Box{center - Vec2{0.7 * size, 0.5}, center + Vec2{0.7 * size, 0.5}};
    case 4:
      return Circle{center, size};
    default:
      return Arc{center, size, angle, angle + random.between(0.5, 5.5)};
  }
}

inline Material material(Random& random, const Features& features) {
  Material drawn;
  if (features.inelastic && random.chance(0.6)) drawn.restitution = random.between(0.8, 1);
  if (features.piles) drawn.restitution = random.between(0, 0.4);
  if (features.friction && random.chance(0.6)) {
    drawn.friction = random.between(0, 1);
    drawn.tangential_restitution = random.between(0, 1);
  }
  if (features.rolling_resistance) drawn.rolling_resistance = random.between(0, 0.1);
  return drawn;
}

inline Motion motion(Random& random, const Features& features, Vec2 center) {
  Motion drawn;
  if (features.moving_walls && random.chance(0.5)) {
    drawn.velocity = random.direction() * (0.3 / features.duration);
  }
  if (!features.driven_walls) return drawn;
  if (random.chance(0.3)) {
    drawn.oscillate = {random.in_square(0.1), random.between(1, 30), random.between(0, 6)};
  }
  if (random.chance(0.3)) drawn.rotate = {center, random.between(-5, 5)};
  if (random.chance(0.3)) {
    drawn.path = {
        {{}, {1, random.in_square(0.1), random.between(-2, 2)}, {.time = 2}}, center, true};
  }
  return drawn;
}

inline Wall obstacle(Random& random, const Features& features, Vec2 center) {
  Wall wall{.shape = features.curves ? smooth_obstacle(random, center, features.largest_radius)
                                     : shape(random, center)};
  const bool open =
      std::holds_alternative<Segment>(wall.shape) || std::holds_alternative<Polyline>(wall.shape);
  if (random.chance(0.4)) wall.thickness = random.between(0.01, 0.2);
  wall.solid = !open && !std::holds_alternative<Arc>(wall.shape) && random.chance(0.4);
  wall.one_way =
      features.one_way && (open || (features.curves && !wall.solid)) && random.chance(0.5);
  if (features.kicks && random.chance(0.3)) wall.kick = random.between(0, 0.5);
  wall.material = material(random, features);
  wall.motion = motion(random, features, center);
  return wall;
}

inline std::vector<Wall> enclosure(Random& random) {
  const Box box{{-arena_half, -arena_half}, {arena_half, arena_half}};
  if (random.chance(0.3)) return {Wall{.shape = box}};
  if (random.chance(0.4)) return {Wall{.shape = Circle{{}, 1.5 * arena_half}}};
  std::vector<Wall> walls;
  for (const Piece& side : pieces_of(box)) {
    const auto& [from, to] = std::get<Segment>(side);
    walls.push_back({.shape = Line{from * random.between(1, 1.2), to}});
  }
  return walls;
}

/// Only this yes or no, never a number of the scene, depends on the platform's sine.
inline bool fits(const Scene& scene, const Ball& ball) {
  constexpr double margin = 1e-3;
  const double sway = 0.15;  // an oscillation's phase may start a wall this far off
  return std::ranges::all_of(scene.walls,
                             [&](const Wall& wall) {
                               return clearance(wall, pieces_of(wall.shape), ball.position) >
                                      ball.radius + (wall.motion.oscillate ? sway : margin);
                             }) &&
         std::ranges::all_of(scene.balls, [&](const BallEntry& other) {
           return length(nearest_image(other.ball.position - ball.position, scene.settings.wrap)) >
                  other.ball.radius + ball.radius + margin;
         });
}

inline Ball ball(Random& random, const Features& features, const Scene& scene) {
  Ball drawn{.radius = features.largest_radius, .material = material(random, features)};
  if (features.mixed_sizes) {
    const double share = random.between(0.25, 1);
    drawn.radius *= share * share * share;
    drawn.mass = random.between(0.2, 5);
  }
  if (features.points && random.chance(0.3)) drawn.radius = 0;
  if (features.friction && drawn.radius > 0) {
    drawn.spin = random.between(-2, 2) / drawn.radius;
    drawn.inertia_factor = random.between(0.3, 1);
  }
  drawn.velocity = random.in_square(4);
  drawn.position = random.in_square(arena_half);
  while (!fits(scene, drawn)) drawn.position = random.in_square(arena_half);
  return drawn;
}

inline std::vector<Zone> zones(Random& random) {
  const Vec2 corner = random.in_square(3);
  return {{.region = Box{corner, corner + Vec2{2, 1.5}}},
          {.region = Polygon{star(random, random.in_square(4))}},
          {.region = Circle{random.in_square(4), 0.3}, .absorb = true},
          {.region = Circle{random.in_square(4), 0.8}, .absorb = true, .max_speed = 1.5}};
}

}  // namespace generator

inline Scene random_scene(std::uint64_t seed, const Features& features) {
  Random random(seed);
  Scene scene{.settings = {.ball_collisions = features.ball_collisions, .max_impacts = 3000},
              .until = features.duration};
  if (features.gravity || features.piles) scene.settings.gravity = random.direction() * 3;
  if (features.drag) {
    scene.settings.linear_drag = random.between(0, 0.5);
    scene.settings.table_deceleration = random.between(0, 0.5);
  }
  if (features.wrap) {
    scene.settings.wrap = Box{{-arena_half, -arena_half}, {arena_half, arena_half}};
  } else if (features.enclosure) {
    scene.walls = features.curves ? std::vector{Wall{.shape = smooth_enclosure(random, arena_half)}}
                                  : generator::enclosure(random);
  }
  if (features.obstacles) {
    for (const double x : {-3.6, 0.0, 3.6}) {
      for (const double y : {-3.6, 0.0, 3.6}) {
        scene.walls.push_back(generator::obstacle(random, features, {x, y}));
      }
    }
  }
  if (features.zones) scene.zones = generator::zones(random);
  for (int i = 0; i < features.balls; ++i) {
    scene.balls.push_back({.ball = generator::ball(random, features, scene)});
  }
  return scene;
}

}  // namespace carom::test
