// The scene that is being edited: its history, and the file that it belongs to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"

namespace carom::lab {

/// Whatever throws leaves the document as it was.
class Document {
 public:
  /// An empty scene without a file.
  Document() = default;
  /// From TOML text that belongs to no file, such as an example. Throws `Error`.
  static Document from_text(std::string_view text, std::string title);
  /// Throws `Error`.
  static Document open(const std::filesystem::path& path);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }  ///< may be empty
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool modified() const { return scene_ != saved_; }

  /// One step of undo. With `continues`, it is part of the step before, as within a drag.
  void change(Scene scene, bool continues = false);
  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo();
  void redo();

  /// Atomic. The file's comments are kept. Throws `Error` or `std::system_error`.
  void save(const std::filesystem::path& path);

  /// True once for each change of the file by another program. Cheap enough for a timer.
  bool check_disk();
  /// Takes what the file holds now, as a step that can be undone. Throws `Error`.
  void reload();

 private:
  struct Stamp {
    std::filesystem::file_time_type time{};
    std::uintmax_t size = 0;
    bool operator==(const Stamp&) const = default;
  };

  static Stamp stamp_of(const std::filesystem::path& path);

  Scene scene_{};
  Scene saved_{};
  std::string text_{};  // of `saved_`, as its author wrote it
  bool json_ = false;
  std::vector<Scene> past_{};
  std::vector<Scene> future_{};
  std::filesystem::path path_{};
  std::string title_ = "untitled";
  Stamp stamp_{};
};

}  // namespace carom::lab
