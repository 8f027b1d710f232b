// Seeded random outlines and ellipses.
#pragma once

#include <array>
#include <charconv>
#include <initializer_list>
#include <string>

#include "carom/curves.hpp"
#include "random.hpp"

namespace carom::test {

/// A command of SVG path data, with all the digits of its numbers.
inline std::string command(char letter, std::initializer_list<Vec2> points) {
  std::string text(1, letter);
  for (const Vec2 point : points) {
    for (const double number : {point.x, point.y}) {
      std::array<char, 32> digits{};
      text += ' ';
      text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    }
  }
  return text;
}

inline std::string arc_command(Vec2 radii, Vec2 to) {
  return command('A', {radii}) + " 0 0 1" + command(' ', {to});
}

/// Six cubics through points between two distances from the centre. It is star-shaped, so it never
/// crosses itself. With `kinks`, some joints are corners.
inline std::string blob(Random& random, Vec2 center, double least, double most, bool closed,
                        bool kinks) {
  Vec2 ray = random.direction();
  const Vec2 first = ray * random.between(least, most);
  std::string path = command('M', {center + first});
  Vec2 from = first;
  for (int k = 0; k < (closed ? 6 : 4); ++k) {
    ray = ray * 0.5 + perp(ray) * 0.866;
    const Vec2 to = k == 5 ? first : ray * random.between(least, most);
    path += kinks && random.chance(0.25)
                ? command('L', {center + to})
                : command('C', {center + from + perp(from) * 0.35, center + to - perp(to) * 0.35,
                                center + to});
    from = to;
  }
  return path;
}

inline std::string rounded_box(Vec2 center, Vec2 half, double radius) {
  const Vec2 radii{radius, radius};
  std::string path = command('M', {center + Vec2{radius - half.x, -half.y}});
  Vec2 along{1, 0};
  for (const Vec2 corner : {Vec2{half.x, -half.y}, half, Vec2{-half.x, half.y}, -half}) {
    path += command('L', {center + corner - along * radius});
    along = perp(along);
    path += arc_command(radii, center + corner + along * radius);
  }
  return path + "Z";
}

/// Within 1.3 of the centre. Some bends are just as tight as a ball of `radius`.
inline Shape smooth_obstacle(Random& random, Vec2 center, double radius) {
  const double tolerance = random.one_of({3e-2, 3e-3, 3e-4});
  const bool kinks = random.chance(0.3);
  switch (random.below(5)) {
    case 0:
      return make_outline(blob(random, center, 0.6, 1.2, false, kinks), tolerance);
    case 1:
      return make_outline(blob(random, center, 0.6, 1.2, true, kinks), tolerance);
    case 2: {
      const std::string outer = blob(random, center, 1.15, 1.25, true, false);
      return make_outline(outer + blob(random, center, 0.6, 0.95, true, kinks), tolerance);
    }
    case 3:
      return make_outline(rounded_box(center, {0.9, 0.7}, random.one_of({0.05, radius, 0.7})));
    default:
      return make_ellipse({center, {1.2, random.one_of({0.03, 0.5, 1.0})}, random.between(0, 3)},
                          tolerance);
  }
}

/// Around a square that reaches this far from the origin.
inline Shape smooth_enclosure(Random& random, double half) {
  const double tolerance = random.one_of({1e-2, 1e-4}) * half;
  switch (random.below(3)) {
    case 0:
      return make_outline(blob(random, {}, 1.5 * half, 1.8 * half, true, false), tolerance);
    case 1:
      return make_outline(
          rounded_box({}, {1.3 * half, 1.3 * half}, random.one_of({0.03, 0.9}) * half));
    default:
      return make_ellipse({{}, {1.9 * half, 1.45 * half}, random.between(0, 3)}, tolerance);
  }
}

/// Upright sides from the height 0 to `top`, a lid, and a round bottom; or an ellipse around that.
inline Shape smooth_cup(Random& random, double half, double top) {
  if (random.chance(0.3)) return make_ellipse({{0, top / 2}, {1.5 * half, top}}, 1e-4 * half);
  const double depth = half * random.between(0.3, 2);
  const double other = half * random.between(0.3, 2);
  return make_outline(command('M', {{-half, top}}) + command('L', {{-half, 0}}) +
                          command('C', {{-half, -depth}, {half, -other}, {half, 0}}) +
                          command('L', {{half, top}}) + "Z",
                      half * random.one_of({1e-2, 1e-4, 1e-6}));
}

}  // namespace carom::test
