#include "properties.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <type_traits>

#include "definitions/keys.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/scene/write_value.hpp"
#include "io/text/text.hpp"

namespace carom::lab {
namespace {

using Kind = Subject::Kind;

constexpr auto section_names = std::to_array<std::string_view>({"", "ball", "wall", "zone"});

bool among(std::span<const std::string_view> keys, std::string_view key) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

// The scene with the subject as its only body, since writing a big scene whole is slow.
Scene alone(const Scene& scene, Subject subject) {
  Scene part = scene;
  part.balls.clear();
  part.walls.clear();
  part.zones.clear();
  if (subject.kind == Kind::ball) part.balls = {scene.balls.at(subject.index)};
  if (subject.kind == Kind::wall) part.walls = {scene.walls.at(subject.index)};
  if (subject.kind == Kind::zone) part.zones = {scene.zones.at(subject.index)};
  return part;
}

io::Table& table_of(io::Node& root, Kind kind, std::size_t index) {
  auto& top = std::get<io::Table>(root.value);
  for (io::Member& member : top) {
    if (kind == Kind::scene || member.key != section_names.at(static_cast<std::size_t>(kind)))
      continue;
    return std::get<io::Table>(std::get<io::List>(member.node.value).at(index).value);
  }
  return top;
}

std::string text_of(const io::Node& node) {
  if (const auto* text = std::get_if<std::string>(&node.value)) return *text;
  return io::print_toml_value(node);
}

// For keys that have no default, and for defaults too long to show.
std::string example_for(std::string_view key) {
  static const std::map<std::string_view, std::string_view> examples{
      {"gravity", "[0, -9.81]"},
      {"wrap", "[[0, 0], [10, 10]]"},
      {"collides_with", "[0, 1]"},
      {"view", "{y_down = true, speed = 0.5}"},
      {"heading", "30 deg"},
      {"restitution", "0.8"},
      {"friction", "0.3"},
      {"tolerance", "1e-6"},
      {"grow", "{to = 1, rate = 0.5}"},
      {"oscillate", "{amplitude = [0, 0.1], angular_frequency = 10}"},
      {"rotate", "{pivot = [0, 0], rate = 1}"},
      {"path", "{keys = [{time = 0}, {time = 1, offset = [1, 0]}]}"}};
  const auto found = examples.find(key);
  return found != examples.end() ? "e.g. " + std::string(found->second) : "";
}

template <class Value>
std::string hint_for(std::string_view key, const Value& usual) {
  if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value> ||
                std::is_same_v<Value, Vec2>) {
    if (key != "collides_with") return text_of(io::write_value(usual));
  }
  return example_for(key);
}

template <class Owner>
std::vector<Property> properties_in(const io::Node& table) {
  const bool group = io::find_member(table, "count") != nullptr;
  std::vector<Property> properties;
  definitions::for_each_key<Owner>([&](std::string_view key, const auto& field, const auto& usual) {
    const io::Node* stated = io::find_member(table, key);
    if (among(section_names, key) || key == "ensemble") return;
    // Left out are the shapes that it does not have, and a group's keys for a lone ball.
    const bool fitted = io::find_member(table, "outline") != nullptr ||
                        io::find_member(table, "ellipse") != nullptr;
    const bool tolerance = fitted && key == "tolerance";
    if (stated == nullptr && field.key.empty() && !tolerance) return;
    if (!group && among(definitions::keys_of<Scatter>(), key)) return;
    const bool needed = (field.options.required && !tolerance) || key == "position";
    properties.push_back({std::string(key), stated != nullptr ? text_of(*stated) : "",
                          needed ? "" : hint_for(key, usual)});
  });
  return properties;
}

// Whatever is not a TOML value is a string, such as 30 deg; the reader says if it is the wrong
// kind.
io::Node node_of(const std::string& key, const std::string& text) {
  if (key == "name") return {text};
  try {
    return std::get<io::Table>(io::parse_toml("v = " + text, key).value).at(0).node;
  } catch (const Error&) {
    if (text.find_first_of("[{") != std::string::npos) throw;
    return {text};
  }
}

// Keys that give way when this one is stated.
std::vector<std::string_view> rivals_of(Kind kind, std::string_view key) {
  if (kind != Kind::ball) return {};
  if (key == "velocity") return {"speed", "heading"};
  if (key == "speed") return {"velocity"};
  if (key == "position") {
    const auto scatter = definitions::keys_of<Scatter>();
    return {scatter.begin(), scatter.end()};
  }
  return {};
}

}  // namespace

std::vector<Property> properties_of(const Scene& scene, Subject subject) {
  io::Node root{io::write_scene(alone(scene, subject))};
  const io::Node table{table_of(root, subject.kind, 0)};
  if (subject.kind == Kind::ball) return properties_in<BallEntry>(table);
  if (subject.kind == Kind::wall) return properties_in<Wall>(table);
  if (subject.kind == Kind::zone) return properties_in<Zone>(table);
  return properties_in<Scene>(table);
}

Scene with_property(const Scene& scene, Subject subject, const std::string& key,
                    const std::string& value) {
  io::Node root{io::write_scene(scene)};
  io::Table& table = table_of(root, subject.kind, subject.index);
  const bool stated = !io::trim(value).empty();
  std::erase_if(table, [&](const io::Member& member) {
    return member.key == key || (stated && among(rivals_of(subject.kind, key), member.key));
  });
  if (stated) table.push_back({key, node_of(key, std::string(io::trim(value)))});
  return io::read_scene(root);
}

}  // namespace carom::lab
