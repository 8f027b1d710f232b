#include "scene/numbers.hpp"

#include <cmath>
#include <limits>
#include <string>

#include "geometry/trig.hpp"
#include "scene/names.hpp"
#include "scene/spelling.hpp"

namespace carom::scene {
namespace {

/// The platform's arctangent is only a first guess, so that its last bits do not show.
double heading_of(Vec2 velocity) {
  if (velocity == Vec2{}) return 0;
  const double guess = std::round(std::atan2(velocity.y, velocity.x) * 0x1p20) * 0x1p-20;
  const Vec2 rest = geometry::turned_back(velocity, geometry::unit_at(guess));
  return guess + rest.y / rest.x;
}

void use_speed(BallEntry& entry) {
  if (entry.speed) return;
  entry.speed = length(entry.ball.velocity);
  entry.heading = heading_of(entry.ball.velocity);
  entry.ball.velocity = {};
}

void use_velocity(BallEntry& entry) {
  if (!entry.speed) return;
  if (!entry.heading) {
    throw Error(
        "but that ball's heading is random; vary its speed or heading, or give it a velocity");
  }
  entry.ball.velocity = *entry.speed * geometry::unit_at(*entry.heading);
  entry.speed.reset();
  entry.heading.reset();
}

// Goes through every number of a scene, under the key that a file gives it.
class Search {
 public:
  /// With `suggests` it notes the nearest key, which costs far more than to match one.
  Search(std::string_view key, bool suggests) : key_(key), suggests_(suggests) {}

  void visit(Scene& scene) {
    Settings& settings = scene.settings;
    offer("until", scene.until);
    offer("max_impacts", settings.max_impacts);
    offer("gravity", settings.gravity);
    if (settings.wrap) offer("wrap", *settings.wrap);
    offer("table_deceleration", settings.table_deceleration);
    offer("linear_drag", settings.linear_drag);
    std::uint64_t balls = 0;
    for (std::size_t i = 0; i < scene.balls.size(); balls += count_of(scene.balls[i++])) {
      if (enter(Owner::ball, i, "ball", scene.balls[i].ball.name, balls)) visit(scene.balls[i]);
    }
    for (std::size_t i = 0; i < scene.walls.size(); ++i) {
      if (enter(Owner::wall, i, "wall", scene.walls[i].name, i)) visit(scene.walls[i]);
    }
    for (std::size_t i = 0; i < scene.zones.size(); ++i) {
      if (enter(Owner::zone, i, "zone", scene.zones[i].name, i)) visit(scene.zones[i]);
    }
  }

  [[nodiscard]] const std::optional<Number>& found() const { return found_; }
  [[nodiscard]] const std::string& nearest() const { return nearest_; }

 private:
  bool enter(Owner owner, std::size_t index, const std::string& kind, const std::string& name,
             std::uint64_t number) {
    body_ = {owner, index};
    prefix_ = kind + '.' + name_or_numbered(name, kind, number) + '.';
    return suggests_ || key_.starts_with(prefix_);
  }

  bool wanted(const std::string& name) {
    const std::string key = prefix_ + name;
    if (!suggests_) return !found_ && key == key_;
    constexpr std::size_t longest = 100;
    const std::size_t distance =
        edit_distance(key_.substr(0, longest), std::string_view(key).substr(0, longest));
    if (distance < least_) {
      least_ = distance;
      nearest_ = key;
    }
    return false;
  }

  void take(double& value) { found_.emplace(body_).real = &value; }
  void take(std::uint64_t& value) { found_.emplace(body_).whole = &value; }

  void offer(const std::string& name, double& value) {
    if (wanted(name)) take(value);
  }

  template <class Value>
  void offer(const std::string& name, std::optional<Value>& value) {
    if (wanted(name)) take(value ? *value : value.emplace());
  }

  void offer(const std::string& name, Vec2& value) {
    offer(name + ".x", value.x);
    offer(name + ".y", value.y);
  }

  template <class Item>
  void offer(const std::string& name, std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size(); ++i) offer(name + '.' + std::to_string(i), items[i]);
  }

  void offer(const std::string& name, Vec2& first, Vec2& second) {
    offer(name + ".0", first);
    offer(name + ".1", second);
  }

  void offer(const std::string& name, Box& box) { offer(name, box.corner, box.opposite); }

  void offer(const std::string& name, Keyframe& key) {
    offer(name + ".time", key.time);
    offer(name + ".offset", key.offset);
    offer(name + ".angle", key.angle);
  }

  void visit(Line& line) { offer("line", line.from, line.to); }
  void visit(Segment& segment) { offer("segment", segment.from, segment.to); }
  void visit(Polyline& polyline) { offer("polyline", polyline.points); }
  void visit(Polygon& polygon) { offer("polygon", polygon.points); }
  void visit(Box& box) { offer("box", box); }

  void visit(Circle& circle) {
    offer("circle.center", circle.center);
    offer("circle.radius", circle.radius);
  }

  void visit(Arc& arc) {
    offer("arc.center", arc.center);
    offer("arc.radius", arc.radius);
    offer("arc.from", arc.from);
    offer("arc.to", arc.to);
  }

  void visit(Material& material) {
    offer("restitution", material.restitution);
    offer("friction", material.friction);
    offer("tangential_restitution", material.tangential_restitution);
    offer("rolling_resistance", material.rolling_resistance);
  }

  void visit(BallEntry& entry) {
    Ball& ball = entry.ball;
    if (entry.scatter) {
      if (wanted("count")) take(entry.scatter->count);
      offer("region", entry.scatter->region);
    } else {
      offer("position", ball.position);
    }
    if (wanted("speed") || wanted("heading")) use_speed(entry);
    if (wanted("velocity.x") || wanted("velocity.y")) use_velocity(entry);
    offer("speed", entry.speed);
    offer("heading", entry.heading);
    offer("velocity", ball.velocity);
    offer("radius", ball.radius);
    offer("mass", ball.mass);
    offer("spin", ball.spin);
    offer("inertia_factor", ball.inertia_factor);
    visit(ball.material);
    offer("table_deceleration", ball.table_deceleration);
    offer("linear_drag", ball.linear_drag);
  }

  void visit(Wall& wall) {
    std::visit([this](auto& shape) { visit(shape); }, wall.shape);
    offer("thickness", wall.thickness);
    offer("kick", wall.kick);
    visit(wall.material);
    Motion& motion = wall.motion;
    offer("velocity", motion.velocity);
    if (motion.oscillate) {
      offer("oscillate.amplitude", motion.oscillate->amplitude);
      offer("oscillate.angular_frequency", motion.oscillate->angular_frequency);
      offer("oscillate.phase", motion.oscillate->phase);
    }
    if (motion.rotate) {
      offer("rotate.pivot", motion.rotate->pivot);
      offer("rotate.rate", motion.rotate->rate);
    }
    if (motion.path) {
      offer("path.pivot", motion.path->pivot);
      offer("path.keys", motion.path->keys);
    }
    offer("epoch", motion.epoch);
  }

  void visit(Zone& zone) {
    std::visit([this](auto& region) { visit(region); }, zone.region);
    if (zone.absorb) offer("max_speed", zone.max_speed);
    if (zone.gravity) offer("gravity", *zone.gravity);
    offer("table_deceleration", zone.table_deceleration);
    offer("linear_drag", zone.linear_drag);
  }

  std::string_view key_;
  bool suggests_;
  Number body_;
  std::string prefix_;
  std::optional<Number> found_;
  std::string nearest_;
  std::size_t least_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace

Number find_number(Scene& scene, std::string_view key) {
  Search exact(key, /*suggests=*/false);
  exact.visit(scene);
  if (exact.found()) return *exact.found();
  Search near(key, /*suggests=*/true);
  near.visit(scene);
  throw Error("which names no number of this scene; did you mean \"" + near.nearest() + "\"?");
}

}  // namespace carom::scene
