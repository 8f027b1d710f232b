// A scene together with the files that it came from.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "carom/io.hpp"
#include "io/import/importer.hpp"
#include "io/scene/scene_text.hpp"

namespace carom::io {

class SceneFile {
 public:
  explicit SceneFile(const std::filesystem::path& path);
  /// For a caller that has read the file's bytes already.
  SceneFile(const std::filesystem::path& path, std::string_view bytes);

  [[nodiscard]] const Scene& scene() const { return text_.scene(); }
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }
  [[nodiscard]] const Origins& origins() const { return text_.origins(); }
  /// The SVG and CSV files that the scene names.
  [[nodiscard]] const std::vector<std::filesystem::path>& imports() const {
    return importer_.files();
  }
  /// `carom::make_world`, with the file and line in its errors.
  [[nodiscard]] World make_world() const;
  /// `error` with the file and the line of its dotted key in front.
  [[nodiscard]] Error locate(const Error& error) const { return text_.locate(error); }

 private:
  Importer importer_;
  SceneText text_;
  Warnings warnings_;
};

/// The format that the extension names, if any.
std::optional<SceneFormat> format_of(const std::filesystem::path& path);

}  // namespace carom::io
