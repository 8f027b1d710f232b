#include "io/files/scene_file.hpp"

#include "io/files/input_file.hpp"
#include "io/files/path_text.hpp"
#include "io/text/text.hpp"

namespace carom::io {

std::optional<SceneFormat> format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(name_of(path.extension()));
  if (extension == ".toml") return SceneFormat::toml;
  if (extension == ".json") return SceneFormat::json;
  return std::nullopt;
}

SceneFile::SceneFile(const std::filesystem::path& path) : SceneFile(path, read_file(path)) {}

SceneFile::SceneFile(const std::filesystem::path& path, std::string_view bytes)
    : importer_(path.parent_path()),
      text_(bytes, format_of(path), name_of(path), &importer_),
      warnings_(text_.warnings()) {
  warnings_.insert(warnings_.end(), importer_.warnings().begin(), importer_.warnings().end());
}

World SceneFile::make_world() const {
  try {
    return carom::make_world(scene());
  } catch (const Error& error) {
    throw locate(error);
  }
}

}  // namespace carom::io
