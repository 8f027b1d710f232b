#include "property_edits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "draw/world_picture.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/scene/write_value.hpp"
#include "io/text/text.hpp"
#include "scene/names.hpp"
#include "tidy.hpp"

namespace carom::lab {
namespace {

constexpr std::uint64_t first_count = 12;

std::string key_in_scene(Subject subject, const std::string& key) {
  constexpr std::array sections{"", "ball.", "wall.", "zone."};
  if (subject.kind == Subject::Kind::scene) return key;
  return sections.at(static_cast<std::size_t>(subject.kind)) + std::to_string(subject.index) + "." +
         key;
}

// Without a value, the key or item is removed. Tables on the way are made as needed.
void set_node(io::Node& node, std::string_view key, std::optional<io::Node> value) {
  const std::string first(key.substr(0, key.find('.')));
  const bool last = first.size() == key.size();
  io::Node* next = nullptr;
  if (auto* list = std::get_if<io::List>(&node.value)) {
    const std::size_t index = std::min<std::size_t>(std::stoul(first), list->size());
    if (index == list->size()) list->push_back({io::Table{}});
    if (last && !value) {
      list->erase(list->begin() + static_cast<std::ptrdiff_t>(index));
      return;
    }
    next = &(*list)[index];
  } else {
    auto& table = std::get<io::Table>(node.value);
    auto member = std::ranges::find(table, first, &io::Member::key);
    if (member == table.end()) member = table.insert(table.end(), {first, {io::Table{}}});
    if (last && !value) {
      table.erase(member);
      return;
    }
    next = &member->node;
  }
  if (last) {
    *next = std::move(*value);
  } else {
    set_node(*next, key.substr(first.size() + 1), std::move(value));
  }
}

// Whatever is not a TOML value is a string, such as 30 deg; the reader says if it is the wrong
// kind.
io::Node node_of(const std::string& key, const std::string& text) {
  if (key == "name" || key == "outline") return {text};
  try {
    return std::get<io::Table>(io::parse_toml("v = " + text, key).value).at(0).node;
  } catch (const Error&) {
    if (text.starts_with('[') || text.starts_with('{')) throw;
    return {text};
  }
}

Scene checked(const Scene& scene) { return io::read_scene({io::write_scene(scene)}); }

Scene with_many(Scene scene, std::size_t index, bool on, double pixel) {
  BallEntry& entry = scene.balls.at(index);
  if (on) {
    const Vec2 half = Vec2{1, 1} * std::max(5 * entry.ball.radius, 40 * pixel);
    const Vec2 middle = entry.ball.position;
    entry.scatter = {first_count, {tidy(middle - half, pixel), tidy(middle + half, pixel)}};
  } else if (entry.scatter) {
    entry.ball.position = (entry.scatter->region.corner + entry.scatter->region.opposite) / 2;
    entry.scatter.reset();
    entry.temperature.reset();
    if (entry.radius_range) entry.ball.radius = std::exchange(entry.radius_range, {})->y;
  }
  return checked(scene);
}

draw::Rect bounds_around(const Shape& shape) {
  std::optional<draw::Rect> bounds;
  for (const std::vector<Vec2>& outline : draw::outlines_of(shape)) {
    for (const Vec2 point : outline) bounds = bounds.value_or(draw::Rect{point, point}).with(point);
  }
  return bounds.value_or(draw::Rect{});
}

// A motion that can be seen at once: about the body's middle, over a tenth of what is in sight.
io::Node first_motion(const Shape& shape, const Motion& motion, const std::string& key,
                      double second, double pixel) {
  const Vec2 middle = tidy(bounds_around(shape).center(), pixel);
  const double way = tidy(100 * pixel, 10 * pixel);
  if (key == "oscillate") return io::write_value(Oscillation{{way, 0}, 2 / second});
  if (key == "rotate") return io::write_value(Rotation{middle, 1 / second});
  if (key == "path") {
    return io::write_value(Path{{{0}, {second, {way, 0}}, {2 * second}}, middle, true});
  }
  Keyframe next = motion.path.value().keys.back();
  next.time += second;
  return io::write_value(next);
}

io::Node first_value(const Scene& scene, Subject subject, const std::string& key, const Box& sight,
                     double pixel) {
  if (subject.kind == Subject::Kind::wall) {
    const Wall& wall = scene.walls.at(subject.index);
    return first_motion(wall.shape, wall.motion, key, scene.view.speed, pixel);
  }
  if (subject.kind == Subject::Kind::zone) {
    const Zone& zone = scene.zones.at(subject.index);
    return first_motion(draw::shape_of(zone.region), zone.motion, key, scene.view.speed, pixel);
  }
  if (subject.kind == Subject::Kind::ball) {
    const double radius = scene::largest_radius(scene.balls.at(subject.index));
    return io::write_value(Growth{2 * radius, radius / (2 * scene.view.speed)});
  }
  if (key == "thermostat") return io::write_value(Thermostat{1, 1 / scene.view.speed});
  return io::write_value(Box{tidy(sight.corner, 10 * pixel), tidy(sight.opposite, 10 * pixel)});
}

Scene with_node(const Scene& scene, Subject subject, const std::string& key,
                std::optional<io::Node> value) {
  io::Node root{io::write_scene(scene)};
  if (subject.kind == Subject::Kind::ball && key == "speed") {
    set_node(root, key_in_scene(subject, value ? "velocity" : "heading"), std::nullopt);
  }
  if (subject.kind == Subject::Kind::ball && key == "density") {
    set_node(root, key_in_scene(subject, "mass"), std::nullopt);
  }
  if (subject.kind == Subject::Kind::ball && key == "radius_range") {
    const io::Node radius{scene::largest_radius(scene.balls.at(subject.index))};
    set_node(root, key_in_scene(subject, "radius"), value ? std::nullopt : std::optional(radius));
  }
  set_node(root, key_in_scene(subject, key), std::move(value));
  return io::read_scene(root);
}

}  // namespace

Scene with_property(const Scene& scene, Subject subject, const std::string& key,
                    const std::string& value) {
  const std::string text(io::trim(value));
  return with_node(scene, subject, key,
                   text.empty() ? std::nullopt : std::optional(node_of(key, text)));
}

Scene with_option(const Scene& scene, Subject subject, const std::string& key, bool on,
                  const Box& sight) {
  const double pixel = length(sight.opposite - sight.corner) / 1000;
  if (key == "count") return with_many(scene, subject.index, on, pixel);
  return with_node(
      scene, subject, key,
      on ? std::optional(first_value(scene, subject, key, sight, pixel)) : std::nullopt);
}

}  // namespace carom::lab
