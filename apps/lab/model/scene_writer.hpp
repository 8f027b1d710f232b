// A scene as text in which entries that name files stand for their bodies.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "file_entries.hpp"

namespace carom::lab {

struct WrittenScene {
  std::string text;
  io::Origins origins;
};

/// For a file at `path`, from whose folder the entries' paths then start. Opens no file.
WrittenScene write_with_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                                const std::filesystem::path& path, bool json);

/// Whether `entry`'s path can stay as it is in a scene file at `path`.
bool path_holds(const FileEntry& entry, const std::filesystem::path& path);

struct CheckedEntries {
  std::vector<IntactEntry> good;
  std::vector<std::string> notes;  ///< one for each of the others, with the cause
};

/// Finds the entries that would load from `path` to the very bodies that `scene` has. One would
/// not if its file has changed, or if a wall that took one of its names is gone.
CheckedEntries check_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                             const std::filesystem::path& path, bool json);

}  // namespace carom::lab
