#include "grid_scene.hpp"

#include <numbers>

namespace carom::test {
namespace {

constexpr int half = 4;

double whole(Random& random, int most) { return random.below(2 * most + 1) - most; }

Vec2 node(Random& random, int most) { return {whole(random, most), whole(random, most)}; }

Vec2 stride(Random& random) {
  const Vec2 drawn = node(random, 1);
  return drawn == Vec2{} ? Vec2{1, 0} : drawn;
}

Shape shape(Random& random, Vec2 center) {
  const Vec2 reach = stride(random);
  const double quarter = std::numbers::pi / 2;
  const double from = quarter * whole(random, 2);
  switch (random.below(7)) {
    case 0:
      return Segment{center - reach, center + reach};
    case 1:
      return Polyline{{center + perp(reach), center, center + reach}};
    case 2:
      return Polyline{{center - reach, center, center + reach}};
    case 3:
      return Polygon{{center - reach, center + reach, center + perp(reach)}};
    case 4:
      return Box{center - Vec2{1, 1}, center + Vec2{1, whole(random, 1) / 2}};
    case 5:
      return Circle{center, random.one_of({0.5, 1.0})};
    default:
      return Arc{center, 1, from, from + quarter * (1 + random.below(3))};
  }
}

Material material(Random& random, const Features& features) {
  Material drawn;
  if (features.inelastic && random.chance(0.7)) drawn.restitution = random.one_of({0.0, 0.5, 1.0});
  if (features.piles) drawn.restitution = random.one_of({0.0, 0.25});
  if (features.friction && random.chance(0.7)) {
    drawn.friction = random.one_of({0.25, 0.5, 1.0});
    drawn.tangential_restitution = random.one_of({0.0, 0.0, 0.5, 1.0});
  }
  if (features.rolling_resistance) drawn.rolling_resistance = random.one_of({0.0, 0.125, 0.25});
  return drawn;
}

Motion motion(Random& random, const Features& features, Vec2 center) {
  Motion drawn;
  if (features.moving_walls && random.chance(0.4)) drawn.velocity = stride(random) / 8;
  if (!features.driven_walls) return drawn;
  if (random.chance(0.3)) drawn.oscillate = {stride(random) / 4, random.one_of({1.0, 2.0, 8.0}), 0};
  if (random.chance(0.3)) drawn.rotate = {center, random.one_of({-1.0, 0.5, 2.0})};
  if (random.chance(0.3)) {
    drawn.path = {
        {{}, {1, node(random, 1) / 2, whole(random, 1)}, {.time = 2}}, center, random.chance(0.5)};
  }
  return drawn;
}

Wall obstacle(Random& random, const Features& features) {
  // Walls are not repeated, so in a periodic box they stay clear of the edges.
  const Vec2 center = node(random, features.wrap ? 1 : half - 1);
  Wall wall{.shape = shape(random, center)};
  const bool open =
      std::holds_alternative<Segment>(wall.shape) || std::holds_alternative<Polyline>(wall.shape);
  if (random.chance(0.25)) wall.thickness = 0.5;
  wall.solid = !open && !std::holds_alternative<Arc>(wall.shape) && random.chance(0.4);
  wall.one_way = features.one_way && open && random.chance(0.5);
  if (features.kicks && random.chance(0.3)) wall.kick = 0.5;
  wall.material = material(random, features);
  wall.motion = motion(random, features, center);
  return wall;
}

// Unlike a random ball, this one may start in touch.
bool fits(const Scene& scene, const Ball& ball) {
  const auto clear_of_wall = [&](const Wall& wall) {
    const double room = clearance(wall, pieces_of(wall.shape), ball.position);
    // A circle that touches a ball all round gives it no normal, and is refused.
    const auto* circle = std::get_if<Circle>(&wall.shape);
    const bool ringed = circle != nullptr && circle->center == ball.position;
    return room > 1e-9 && room > ball.radius + (ringed ? 1e-9 : -1e-9);
  };
  const auto clear_of_ball = [&](const BallEntry& other) {
    return length(nearest_image(other.ball.position - ball.position, scene.settings.wrap)) >=
           other.ball.radius + ball.radius;
  };
  return std::ranges::all_of(scene.walls, clear_of_wall) &&
         std::ranges::all_of(scene.balls, clear_of_ball);
}

Ball ball(Random& random, const Features& features, const Scene& scene) {
  Ball drawn{.radius = 0.5, .material = material(random, features)};
  if (features.mixed_sizes) {
    drawn.radius = random.one_of({0.25, 0.5});
    drawn.mass = random.one_of({1.0, 2.0, 4.0});
  }
  if (features.points && random.chance(0.4)) drawn.radius = 0;
  if (features.friction && drawn.radius > 0) drawn.spin = 2 * whole(random, 2);
  if (random.chance(0.7)) drawn.velocity = node(random, 2);
  drawn.position = node(random, 2 * half - 1) / 2;
  while (!fits(scene, drawn)) drawn.position = node(random, 2 * half - 1) / 2;
  return drawn;
}

}  // namespace

Scene grid_scene(Random& random, const Features& features) {
  Scene scene{.settings = {.ball_collisions = features.ball_collisions},
              .until = features.duration};
  if (features.gravity || features.piles) {
    scene.settings.gravity = random.chance(0.7) ? Vec2{0, -2} : stride(random);
  }
  if (features.drag) {
    scene.settings.linear_drag = random.one_of({0.0, 0.5});
    scene.settings.table_deceleration = random.one_of({0.0, 0.5, 1.0, 2.0});
  }
  if (features.wrap) {
    scene.settings.wrap = Box{{-half - 2, -half - 2}, {half + 2, half + 2}};
  } else {
    scene.walls.push_back({.shape = Box{{-half, -half}, {half, half}}});
  }
  for (int left = random.below(5); left > 0; --left) {
    scene.walls.push_back(obstacle(random, features));
  }
  if (features.zones) {
    const Vec2 corner = node(random, half);
    scene.zones = {{.region = Box{corner, corner + Vec2{2, 2}}, .gravity = node(random, 2)},
                   {.region = Box{{-half, -half}, {0, 0}}, .table_deceleration = 1},
                   {.region = Circle{node(random, half), 1}, .absorb = true, .max_speed = 1}};
  }
  for (int i = 0; i < features.balls; ++i) {
    scene.balls.push_back({.ball = ball(random, features, scene)});
  }
  return scene;
}

}  // namespace carom::test
