// A scene together with the text that it came from.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carom/io.hpp"
#include "io/scene/read_bodies.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

/// Keeps the text's tree, so that faults found later can still name their line.
class SceneText {
 public:
  /// Without a format, the content decides. Without `imports`, entries cannot name files.
  SceneText(std::string_view bytes, std::optional<SceneFormat> format, std::string_view source,
            Imports* imports = nullptr);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// About the text itself, and not the files that it names.
  [[nodiscard]] Warnings warnings() const;
  [[nodiscard]] const Origins& origins() const { return origins_; }
  /// `error` with the source and the line of its dotted key in front.
  [[nodiscard]] Error locate(const Error& error) const;

 private:
  std::string source_;
  Node tree_;
  Origins origins_;
  Scene scene_;
};

}  // namespace carom::io
