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
  std::vector<IntactEntry> kept;
  std::vector<IntactEntry> waiting;  ///< those of `kept` whose files do not give their bodies now
  std::vector<std::string> notes;    ///< for each that waits or is not kept, with the cause
};

/// Finds the entries that a file at `path` can keep. One cannot if a wall that took one of its
/// names is gone, or if the user has `undone` the loading of its file's new bodies.
CheckedEntries check_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                             const std::filesystem::path& path, bool json, bool undone);

}  // namespace carom::lab
