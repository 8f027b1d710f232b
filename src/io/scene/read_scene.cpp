#include <fmt/format.h>

#include "io/scene/read_value.hpp"
#include "io/scene/scene_tree.hpp"
#include "scene/check_scene.hpp"

namespace carom::io {
namespace {

// Comes first: a later format's new keys are not misspellings.
void check_format(const Field& root) {
  const std::optional<Field> format = root.find("format");
  if (format && format->whole() != format_version) {
    format->expected(
        fmt::format("{}, the format that this version of Carom reads", format_version));
  }
}

std::vector<Field> entries(const Field& root, std::string_view kind) {
  const std::optional<Field> list = root.find(kind);
  if (!list) return {};
  return list->items(fmt::format("a list of tables (in TOML, each headed [[{}]])", kind));
}

}  // namespace

Keys scene_keys() {
  static const std::vector<std::string_view> keys = [] {
    std::vector<std::string_view> all{"format"};
    for (const std::string_view key : definitions::keys_of<Scene>()) all.push_back(key);
    return all;
  }();
  return keys;
}

Scene read_scene(const Node& root, Imports* imports) {
  Origins origins;
  return read_scene(root, imports, origins);
}

Scene read_scene(const Node& root, Imports* imports, Origins& origins) {
  const Field top(root);
  check_format(top);
  top.allow(scene_keys());
  Scene result;
  definitions::for_each_field<Scene>([&](const auto& field) {
    auto& value = field.of(result);
    using Value = definitions::ValueOf<Scene, decltype(field)>;
    if constexpr (std::is_same_v<Value, std::vector<BallEntry>>) {
      value = read_balls(entries(top, field.key), imports, origins);
    } else if constexpr (std::is_same_v<Value, std::vector<Wall>>) {
      value = read_walls(entries(top, field.key), imports, origins);
    } else if constexpr (std::is_same_v<Value, std::vector<Zone>>) {
      for (const Field& table : entries(top, field.key)) value.push_back(read_table<Zone>(table));
    } else {
      read_field(top, field, result, /*whole=*/true);
    }
  });
  if (result.ensemble) origins.resolve_sections(*result.ensemble);
  try {
    scene::check_scene(result);
  } catch (const Error& error) {
    throw Error(error.what(), origins.key_in_file(error.key()));
  }
  return result;
}

}  // namespace carom::io
