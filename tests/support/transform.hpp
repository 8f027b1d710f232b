// The same scene turned, scaled, shifted or seen from a moving frame.
#pragma once

#include <cmath>
#include <optional>
#include <stdexcept>

#include "carom/curves.hpp"
#include "carom/scene.hpp"
#include "outline.hpp"

namespace carom::test {

/// Turns about the origin, then shifts, then changes the units.
struct Similarity {
  Vec2 turn{1, 0};  ///< cosine and sine
  Vec2 shift{};
  double length = 1;
  double time = 1;

  [[nodiscard]] bool keeps_axes() const { return turn.x == 0 || turn.y == 0; }
  [[nodiscard]] double angle() const { return std::atan2(turn.y, turn.x); }
  [[nodiscard]] double speed() const { return length / time; }
  [[nodiscard]] double acceleration() const { return speed() / time; }
  [[nodiscard]] Vec2 direction(Vec2 a) const { return a * turn.x + perp(a) * turn.y; }
  [[nodiscard]] Vec2 point(Vec2 a) const { return (direction(a) + shift) * length; }
  [[nodiscard]] Vec2 velocity(Vec2 a) const { return direction(a) * speed(); }
  [[nodiscard]] Vec2 direction_back(Vec2 a) const { return a * turn.x - perp(a) * turn.y; }
  [[nodiscard]] Vec2 point_back(Vec2 a) const { return direction_back(a / length - shift); }
  [[nodiscard]] Vec2 velocity_back(Vec2 a) const { return direction_back(a / speed()); }
};

namespace mapping {

inline void scale(std::optional<double>& value, double factor) {
  if (value) *value *= factor;
}

inline Box upright(const Box& box, const Similarity& map) {
  if (!map.keeps_axes()) throw std::invalid_argument("a wrap or scatter box cannot be tilted");
  return {map.point(box.corner), map.point(box.opposite)};
}

/// For a `Shape` or a `Region`.
template <class Outline>
Outline outline(Outline given, const Similarity& map) {
  if (const Box* box = std::get_if<Box>(&given)) {
    if (map.keeps_axes()) return upright(*box, map);
    given = to_polygon(*box);
  }
  std::visit(
      [&](auto& s) {
        if constexpr (requires { s.points; }) {
          for (Vec2& point : s.points) point = map.point(point);
        } else if constexpr (requires { s.center; }) {
          s.center = map.point(s.center);
          s.radius *= map.length;
          if constexpr (requires { s.from; }) {
            s.from += map.angle();
            s.to += map.angle();
          }
        } else if constexpr (requires { s.from; }) {
          s = {map.point(s.from), map.point(s.to)};
        }
      },
      given);
  return given;
}

/// Points meet the ellipse that a shape was made from, so that is made anew.
inline void apply_to_ellipse(Shape& shape, const Similarity& map) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || !polygon->source || !polygon->source->ellipse) return;
  const auto [center, radii, angle] = *polygon->source->ellipse;
  std::optional<double> tolerance = polygon->source->tolerance;
  scale(tolerance, map.length);
  shape = make_ellipse({map.point(center), radii * map.length, angle + map.angle()}, tolerance);
}

inline void apply(Motion& motion, const Similarity& map) {
  motion.velocity = map.velocity(motion.velocity);
  scale(motion.epoch, map.time);
  if (motion.oscillate) {
    motion.oscillate->amplitude = map.direction(motion.oscillate->amplitude) * map.length;
    motion.oscillate->angular_frequency /= map.time;
  }
  if (motion.rotate) {
    motion.rotate = Rotation{map.point(motion.rotate->pivot), motion.rotate->rate / map.time};
  }
  if (motion.path) {
    motion.path->pivot = map.point(motion.path->pivot);
    for (Keyframe& key : motion.path->keys) {
      key = {key.time * map.time, map.direction(key.offset) * map.length, key.angle};
    }
  }
}

inline void apply(BallEntry& entry, const Similarity& map) {
  Ball& ball = entry.ball;
  ball.position = map.point(ball.position);
  ball.velocity = map.velocity(ball.velocity);
  ball.radius *= map.length;
  ball.spin /= map.time;
  ball.force = map.direction(ball.force) * map.acceleration();
  if (ball.grow) ball.grow = Growth{ball.grow->to * map.length, ball.grow->rate * map.speed()};
  scale(ball.table_deceleration, map.acceleration());
  scale(ball.linear_drag, 1 / map.time);
  scale(ball.quadratic_drag, 1 / map.length);
  scale(ball.material.restitution_falloff, 1 / map.speed());
  scale(entry.speed, map.speed());
  if (entry.heading) *entry.heading += map.angle();
  if (entry.scatter) entry.scatter->region = upright(entry.scatter->region, map);
}

}  // namespace mapping

inline Scene transformed(Scene scene, const Similarity& map) {
  Settings& settings = scene.settings;
  settings.gravity = map.direction(settings.gravity) * map.acceleration();
  settings.table_deceleration *= map.acceleration();
  settings.linear_drag /= map.time;
  settings.quadratic_drag /= map.length;
  settings.magnetic_field /= map.time;
  if (settings.thermostat) {
    settings.thermostat = {settings.thermostat->temperature * map.speed() * map.speed(),
                           settings.thermostat->rate / map.time};
  }
  if (settings.wrap) settings.wrap = mapping::upright(*settings.wrap, map);
  mapping::scale(scene.until, map.time);
  for (BallEntry& entry : scene.balls) mapping::apply(entry, map);
  for (Wall& wall : scene.walls) {
    wall.shape = mapping::outline(wall.shape, map);
    mapping::apply_to_ellipse(wall.shape, map);
    wall.thickness *= map.length;
    wall.kick *= map.speed();
    mapping::scale(wall.temperature, map.speed() * map.speed());
    mapping::scale(wall.material.restitution_falloff, 1 / map.speed());
    mapping::apply(wall.motion, map);
  }
  for (Zone& zone : scene.zones) {
    zone.region = mapping::outline(zone.region, map);
    if (zone.gravity) zone.gravity = map.direction(*zone.gravity) * map.acceleration();
    mapping::scale(zone.max_speed, map.speed());
    mapping::scale(zone.table_deceleration, map.acceleration());
    mapping::scale(zone.linear_drag, 1 / map.time);
    mapping::scale(zone.quadratic_drag, 1 / map.length);
    mapping::scale(zone.magnetic_field, 1 / map.time);
    mapping::apply(zone.motion, map);
  }
  return scene;
}

/// Everything moves with `velocity` added. Zones, wrap and drag would single out a frame.
inline Scene boosted(Scene scene, Vec2 velocity) {
  for (BallEntry& entry : scene.balls) entry.ball.velocity += velocity;
  for (Wall& wall : scene.walls) wall.motion.velocity += velocity;
  return scene;
}

}  // namespace carom::test
