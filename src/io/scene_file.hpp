// A scene together with the text that it came from.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "carom/io.hpp"
#include "io/tree.hpp"

namespace carom::io {

/// Keeps the file's tree, so that faults found later can still name their line.
class SceneFile {
 public:
  explicit SceneFile(const std::filesystem::path& path);
  /// Without a format, the content decides.
  SceneFile(std::string_view bytes, std::optional<SceneFormat> format, std::string_view source);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// `carom::make_world`, with the file and line in its errors.
  [[nodiscard]] World make_world() const;
  /// `error` with the file and the line of its dotted key in front.
  [[nodiscard]] Error locate(const Error& error) const;

 private:
  std::string source_;
  Node tree_;
  Scene scene_;
};

/// The format that the extension names, if any.
std::optional<SceneFormat> format_of(const std::filesystem::path& path);

}  // namespace carom::io
