#include "io/scene_file.hpp"

#include "io/input_file.hpp"
#include "io/scene_tree.hpp"
#include "io/text.hpp"

namespace carom::io {

std::optional<SceneFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".toml") return SceneFormat::toml;
  if (extension == ".json") return SceneFormat::json;
  return std::nullopt;
}

SceneFile::SceneFile(const std::filesystem::path& path)
    : SceneFile(read_file(path), format_of(path), path.string()) {}

SceneFile::SceneFile(std::string_view bytes, std::optional<SceneFormat> format,
                     std::string_view source)
    : source_(source) {
  const std::string text = decode_text(bytes, source);
  const bool json = format ? *format == SceneFormat::json : trim(text).starts_with('{');
  tree_ = json ? parse_json(text, source) : parse_toml(text, source);
  try {
    scene_ = read_scene(tree_);
  } catch (const Error& error) {
    throw locate(error);
  }
}

World SceneFile::make_world() const {
  try {
    return carom::make_world(scene_);
  } catch (const Error& error) {
    throw locate(error);
  }
}

Error SceneFile::locate(const Error& error) const {
  return error_at(source_, line_of(tree_, error.key()), error.what(), error.key());
}

}  // namespace carom::io
