#include "disk_watch.hpp"

#include <utility>

#include "io/files/input_file.hpp"
#include "io/text/decode.hpp"

namespace carom::lab {

DiskWatch::Stamp DiskWatch::stamp_of(const std::filesystem::path& path) {
  std::error_code missing;
  const Stamp stamp{std::filesystem::last_write_time(path, missing),
                    std::filesystem::file_size(path, missing)};
  return missing ? Stamp{} : stamp;
}

DiskWatch::DiskWatch(const std::filesystem::path& scene)
    : scene_(absolute(scene)), scene_stamp_(stamp_of(scene)) {}

void DiskWatch::add(const FileEntries& entries) {
  for (const FileEntry& entry : entries) add(entry);
}

void DiskWatch::add(const FileEntry& entry, bool seen) {
  named_.try_emplace(entry.file, seen ? stamp_of(entry.file) : Stamp{});
}

std::optional<std::filesystem::path> DiskWatch::check() {
  std::optional<std::filesystem::path> changed;
  for (auto& [path, known] : named_) {
    const Stamp stamp = stamp_of(path);
    if (std::exchange(known, stamp) != stamp) changed = path;
  }
  const Stamp stamp = stamp_of(scene_);
  // An editor that saves by renaming leaves no file for a moment.
  if (stamp == Stamp{} || std::exchange(scene_stamp_, stamp) == stamp) return changed;
  try {
    // It may now name a file that is yet to be written, and will load only then.
    add(entries_in(scene_, io::decode_text(io::read_file(scene_), scene_.string())));
  } catch (const Error&) {
    // Loading it will tell the user.
  }
  return scene_;
}

}  // namespace carom::lab
