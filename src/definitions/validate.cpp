// The table of fields has the rule for each value alone. Here are those that join several.
#include "definitions/validate.hpp"

#include <string>

#include "definitions/check_fields.hpp"
#include "definitions/validate_shape.hpp"
#include "geometry/chain.hpp"

namespace carom::definitions {
namespace {

template <class... Shapes>
bool is_one_of(const Shape& shape) {
  return (std::holds_alternative<Shapes>(shape) || ...);
}

void check_point(const Rules& rules, const Ball& ball) {
  if (ball.radius == 0 && ball.spin != 0) {
    rules.refuse("spin", ball.spin, "0, since a ball of radius 0 is a point");
  }
  if (ball.radius == 0 && ball.grow)
    rules.refuse("grow", "is not for a point; start from a small radius");
}

void check_path(const Rules& rules, const Path& path) {
  if (path.keys.empty()) rules.refuse("path.keys", "is empty, but needs at least one key");
  for (std::size_t i = 1; i < path.keys.size(); ++i) {
    if (path.keys[i].time > path.keys[i - 1].time) continue;
    rules.refuse("path.keys." + std::to_string(i) + ".time", path.keys[i].time,
                 "later than the key before it, at " + to_text(path.keys[i - 1].time));
  }
  if (path.repeat && path.keys.size() < 2) rules.refuse("path.repeat", "needs at least two keys");
}

}  // namespace

void validate(const Ball& ball, std::string_view name) {
  const Rules rules("ball", name);
  check_fields(rules, ball);
  check_point(rules, ball);
}

void validate(const BallEntry& entry, std::string_view name) {
  const Rules rules("ball", name);
  check_fields(rules, entry);
  Ball ball = entry.ball;
  if (entry.radius_range) {
    const auto [low, high] = *entry.radius_range;
    if (!entry.scatter) rules.refuse("radius_range", "goes with count");
    if (!Rule::size.allows(low) || high < low) {
      rules.refuse("radius_range", "must be [low, high], with 0 < low <= high");
    }
    ball.radius = low;
  }
  check_point(rules, ball);
  if (entry.density && ball.radius == 0) rules.refuse("density", "gives a point no mass");
  if (entry.temperature && !(entry.scatter && entry.scatter->count > 1)) {
    rules.refuse("temperature", "needs a count of 2 or more beside it");
  }
  if (entry.temperature && entry.speed) {
    rules.refuse("temperature", "conflicts with speed; give only one");
  }
  if (entry.heading && !entry.speed) rules.refuse("heading", "needs a speed beside it");
}

void validate(const Wall& wall, std::string_view name) {
  const Rules rules("wall", name);
  if (wall.solid && !is_one_of<Circle, Box, Polygon>(wall.shape)) {
    rules.refuse("solid",
                 "is only for a circle, box or polygon, an ellipse, or an outline whose subpaths "
                 "all end in Z");
  }
  const auto* polygon = std::get_if<Polygon>(&wall.shape);
  if (wall.one_way && !is_one_of<Line, Segment, Polyline>(wall.shape) &&
      !(polygon != nullptr && geometry::is_outline(*polygon))) {
    rules.refuse("one_way", "is only for a line, segment or polyline, an outline or an ellipse");
  }
  if (wall.one_way && wall.solid) rules.refuse("one_way", "conflicts with solid; give only one");
  check_fields(rules, wall);
  if (wall.thickness != 0 && is_one_of<Line>(wall.shape)) {
    rules.refuse("thickness", "is not for a line, whose whole back is solid; use a segment");
  }
  validate_shape(rules, wall.shape, wall.solid);
  if (wall.motion.path) check_path(rules, *wall.motion.path);
}

void validate(const Zone& zone, std::string_view name) {
  const Rules rules("zone", name);
  validate_region(rules, zone.region);
  check_fields(rules, zone);
  if (zone.max_speed && !zone.absorb) {
    rules.refuse("max_speed", "is only for a zone with absorb = true");
  }
  if (zone.motion.path) check_path(rules, *zone.motion.path);
}

void validate(const Motion& motion, const Rules& rules) {
  check_value(rules, "path", Rule::any, motion.path);
  if (motion.path) check_path(rules, *motion.path);
}

void validate(const Settings& settings) {
  const Rules rules;
  check_fields(rules, settings);
  if (settings.wrap_walls && !settings.wrap) rules.refuse("wrap_walls", "needs wrap beside it");
}

}  // namespace carom::definitions
