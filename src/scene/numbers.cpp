#include "scene/numbers.hpp"

#include <cmath>
#include <limits>
#include <string>
#include <type_traits>

#include "curves/source.hpp"
#include "definitions/fields.hpp"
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

bool has_effect(const BallEntry& entry, std::string_view key) {
  return !(key == "position" && entry.scatter) && !(key == "radius" && entry.radius_range) &&
         !(key == "mass" && entry.density);
}
bool has_effect(const Zone& zone, std::string_view key) {
  return key != "max_speed" || zone.absorb;
}
bool has_effect(const auto& /*body*/, std::string_view /*key*/) { return true; }

// Goes through every number of a scene, under the key that a file gives it.
class Search {
 public:
  /// With `suggests` it notes the nearest key, which costs far more than to match one.
  Search(std::string_view key, bool suggests) : key_(key), suggests_(suggests) {}

  void visit(Scene& scene) { visit_fields(scene); }

  [[nodiscard]] const std::optional<Number>& found() const { return found_; }
  [[nodiscard]] const std::string& nearest() const { return nearest_; }

 private:
  template <definitions::Tabled Body>
  void visit_fields(Body& body) {
    definitions::for_each_field<Body>([&](const auto& field) {
      if (field.options.fixed || !has_effect(body, field.key)) return;
      auto& value = field.of(body);
      using Value = std::remove_reference_t<decltype(value)>;
      if constexpr (definitions::is_variant<Value>) {
        body_.field = definitions::alternative_keys<Value>[value.index()];
        if (!offer_source(value))
          std::visit([&](auto& shape) { offer(std::string(body_.field), shape); }, value);
      } else if constexpr (definitions::Inlined<Value>) {
        if (value) visit_fields(*value);
      } else {
        body_.field = field.key;
        offer(std::string(field.key), value);
      }
    });
  }

  // In place of the points that were made from it.
  bool offer_source(Shape& shape) {
    auto* polygon = std::get_if<Polygon>(&shape);
    auto* polyline = std::get_if<Polyline>(&shape);
    if (polygon == nullptr && polyline == nullptr) return false;
    std::optional<CurveSource>& source = polygon != nullptr ? polygon->source : polyline->source;
    // An earlier key may have stated its tolerance, which then has no value yet.
    if (!source || (source->tolerance != 0.0 && curves::true_source(shape) == nullptr))
      return false;
    body_.of_source = true;
    visit_fields(*source);
    body_.of_source = false;
    return true;
  }
  static bool offer_source(Region& /*region*/) { return false; }

  bool enter(Owner owner, std::size_t index, const std::string& kind, const std::string& name,
             std::uint64_t number) {
    body_ = {owner, index};
    prefix_ = kind + '.' + name_or_numbered(name, kind, number) + '.';
    return suggests_ || key_.starts_with(prefix_);
  }

  void offer(const std::string& kind, std::vector<BallEntry>& entries) {
    std::uint64_t balls = 0;
    for (std::size_t i = 0; i < entries.size(); balls += count_of(entries[i++])) {
      BallEntry& entry = entries[i];
      if (!enter(Owner::ball, i, kind, entry.ball.name, balls)) continue;
      if (is_key("speed") || is_key("heading")) use_speed(entry);
      if (is_key("velocity.x") || is_key("velocity.y")) use_velocity(entry);
      visit_fields(entry);
    }
  }

  template <class Body>
  void visit_bodies(Owner owner, const std::string& kind, std::vector<Body>& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (enter(owner, i, kind, bodies[i].name, i)) visit_fields(bodies[i]);
    }
  }

  void offer(const std::string& kind, std::vector<Wall>& walls) {
    visit_bodies(Owner::wall, kind, walls);
  }
  void offer(const std::string& kind, std::vector<Zone>& zones) {
    visit_bodies(Owner::zone, kind, zones);
  }

  [[nodiscard]] bool is_key(const std::string& name) const {
    return !suggests_ && !found_ && prefix_ + name == key_;
  }

  bool wanted(const std::string& name) {
    if (!suggests_) return is_key(name);
    const std::string key = prefix_ + name;
    constexpr std::size_t longest = 100;
    const std::size_t distance =
        edit_distance(key_.substr(0, longest), std::string_view(key).substr(0, longest));
    if (distance < least_) {
      least_ = distance;
      nearest_ = key;
    }
    return false;
  }

  void offer(const std::string& name, double& value) {
    if (wanted(name)) found_.emplace(body_).real = &value;
  }

  void offer(const std::string& name, std::uint64_t& value) {
    if (wanted(name)) found_.emplace(body_).whole = &value;
  }

  // A lone number can be stated by varying it. A part of anything larger needs the rest stated.
  template <class Value>
  void offer(const std::string& name, std::optional<Value>& value) {
    if (!value && std::is_arithmetic_v<Value> && wanted(name)) value.emplace();
    if (value) offer(name, *value);
  }

  void offer(const std::string& name, Vec2& value) {
    offer(name + ".x", value.x);
    offer(name + ".y", value.y);
  }

  template <class Item>
  void offer(const std::string& name, std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size(); ++i) offer(name + '.' + std::to_string(i), items[i]);
  }

  // Text, flags, choices and layers hold no number.
  template <class Value>
  void offer(const std::string& name, Value& value) {
    if constexpr (definitions::PointPair<Value>) {
      auto& [first, second] = value;
      offer(name + ".0", first);
      offer(name + ".1", second);
    } else if constexpr (definitions::PointList<Value>) {
      offer(name, value.points);
    } else if constexpr (definitions::Tabled<Value>) {
      definitions::for_each_field<Value>(
          [&](const auto& field) { offer(name + '.' + std::string(field.key), field.of(value)); });
    }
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
