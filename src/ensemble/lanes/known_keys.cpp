#include "ensemble/lanes/known_keys.hpp"

#include <algorithm>

#include "definitions/fields.hpp"

namespace carom::ensemble {
namespace {

template <class... Keys>
constexpr std::array<std::string_view, sizeof...(Keys)> keys(Keys... each) {
  return {each...};
}

// A key is known if the lanes act on it as the engine does, or it cannot matter to a lone ball in
// flight, or each run in which it matters is left to the engine. The empty key is the shape.
template <class Owner>
constexpr auto known = keys();
template <>
constexpr auto known<Settings> = keys("max_impacts", "gravity", "wrap", "ball_collisions",
                                      "table_deceleration", "linear_drag", "on_crush",
                                      "max_overlap", "wrap_walls");
template <>
constexpr auto known<Ball> = keys("name", "position", "velocity", "radius", "mass", "spin",
                                  "inertia_factor", "restitution", "friction",
                                  "tangential_restitution", "rolling_resistance",
                                  "table_deceleration", "linear_drag", "layers", "collides_with",
                                  "angle", "user_data");
template <>
constexpr auto known<Wall> = keys("name", "", "thickness", "solid", "one_way", "kick",
                                  "restitution", "friction", "tangential_restitution",
                                  "rolling_resistance", "velocity", "layers", "collides_with",
                                  "user_data");
template <>
constexpr auto known<Zone> = keys("name", "", "absorb", "max_speed", "gravity",
                                  "table_deceleration", "linear_drag", "user_data");
template <>
constexpr auto known<Line> = keys("from", "to");
template <>
constexpr auto known<Segment> = keys("from", "to");
template <>
constexpr auto known<Polyline> = keys("points", "bulges", "starts", "source");
template <>
constexpr auto known<Polygon> = keys("points", "bulges", "starts", "source");
template <>
constexpr auto known<Box> = keys("corner", "opposite");
template <>
constexpr auto known<Circle> = keys("center", "radius");
template <>
constexpr auto known<Arc> = keys("center", "radius", "from", "to");

// Goes through a value of the member's scene, and all the fields within it.
struct KeyCheck {
  const Member& member;

  template <class Value>
  bool operator()(const Value& /*value*/) const {
    return true;
  }

  // The lanes have the arcs that were made from it, but not the true ellipse that a point meets.
  bool operator()(const CurveSource& source) const {
    const double& radius = member.scene().balls[0].ball.radius;
    return !member.varies(source) && (!source.ellipse || (radius > 0 && !member.varies(radius)));
  }

  template <class... Choices>
  bool operator()(const std::variant<Choices...>& value) const {
    return std::visit(*this, value);
  }

  template <class Value>
  bool operator()(const std::optional<Value>& value) const {
    return !value || (*this)(*value);
  }

  template <class Value>
  bool operator()(const std::vector<Value>& values) const {
    return std::ranges::all_of(values, *this);
  }

  template <definitions::Tabled Owner>
  bool operator()(const Owner& owner) const {
    bool all = true;
    definitions::for_each_field<Owner>([&](const auto& field) {
      const auto& value = field.of(owner);
      if (std::ranges::count(known<Owner>, field.key) > 0) {
        all = all && (*this)(value);
      } else {
        const bool idle =
            value == definitions::default_of<Owner>(field) || is_zero_epoch(owner, &value);
        all = all && idle && !member.varies(value);
      }
    });
    return all;
  }

  // A scene starts at time 0, so that is what an unstated epoch means.
  template <class Owner>
  static bool is_zero_epoch(const Owner& owner, const void* value) {
    if constexpr (requires { owner.motion; }) {
      return value == &owner.motion.epoch && owner.motion.epoch == 0.0;
    }
    return false;
  }
};

}  // namespace

bool lanes_know_all_keys(const Member& member) {
  const Scene& scene = member.scene();
  const KeyCheck knows{member};
  return knows(scene.settings) && knows(scene.walls) && knows(scene.zones) &&
         std::ranges::all_of(scene.balls, knows, &BallEntry::ball);
}

}  // namespace carom::ensemble
