// The entries of a scene file that stand for the bodies of a drawing or a table.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"
#include "io/files/scene_file.hpp"
#include "io/text/tree.hpp"

namespace carom::lab {

struct FileEntry {
  bool drawing = false;            ///< a wall with `svg`, or else a ball with `csv`
  std::size_t index = 0;           ///< among the scene file's entries of its kind
  io::Table keys{};                ///< as they were written
  std::filesystem::path folder{};  ///< where the path among them starts
  std::filesystem::path file{};    ///< where that path leads; as typed, until it is loaded
  std::vector<BallEntry> balls{};
  std::vector<Wall> walls{};

  [[nodiscard]] std::string_view kind() const { return drawing ? "wall" : "ball"; }
  [[nodiscard]] std::string_view file_key() const { return drawing ? "svg" : "csv"; }
  [[nodiscard]] std::size_t size() const { return balls.size() + walls.size(); }
};

using FileEntries = std::vector<FileEntry>;

/// Whether a scene file with this path and text is read as JSON.
bool is_json(const std::filesystem::path& path, std::string_view text);

/// Those in a scene file's text, still without bodies: no file is opened. May throw `Error`.
FileEntries entries_in(const std::filesystem::path& path, std::string_view text);
/// `entries`, each with the path that `file` opened for it and the bodies that it gave.
FileEntries with_bodies(FileEntries entries, const io::SceneFile& file);

/// An entry whose bodies are all in a scene, unchanged, from the index `first` on.
struct IntactEntry {
  const FileEntry* entry = nullptr;
  std::size_t first = 0;

  [[nodiscard]] bool is_in(const Scene& scene) const;
  bool operator==(const IntactEntry&) const = default;
};

std::vector<IntactEntry> intact_entries(const FileEntries& entries, const Scene& scene);

}  // namespace carom::lab
