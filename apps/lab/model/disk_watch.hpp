// Notices when other programs change a scene file, or the files that it names.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "file_entries.hpp"

namespace carom::lab {

/// Watch a file before reading it, so that a write in between is not missed.
class DiskWatch {
 public:
  DiskWatch() = default;
  explicit DiskWatch(const std::filesystem::path& scene);
  void add(const FileEntries& entries);
  /// Unless its file was `seen` as it is now, it counts as changed as soon as it exists.
  void add(const FileEntry& entry, bool seen = true);

  /// A file that has changed since the last call, if any has.
  std::optional<std::filesystem::path> check();

 private:
  struct Stamp {
    std::filesystem::file_time_type time{};
    std::uintmax_t size = 0;
    bool operator==(const Stamp&) const = default;
  };

  static Stamp stamp_of(const std::filesystem::path& path);

  std::filesystem::path scene_{};
  Stamp scene_stamp_{};
  std::map<std::filesystem::path, Stamp> named_{};
};

}  // namespace carom::lab
