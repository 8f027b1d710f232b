#include "scene_writer.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "io/files/output_file.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/text/text.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

io::Table keys_for(const FileEntry& entry, const std::filesystem::path& path) {
  io::Table keys = entry.keys;
  auto& name = std::get<std::string>(
      std::ranges::find(keys, entry.file_key(), &io::Member::key)->node.value);
  if (!path_holds(entry, path)) {
    // Links among the folders are resolved, as ".." would; a link to the file itself stays.
    const auto between = proximate(entry.file.parent_path(), absolute(path).parent_path());
    name = (between / entry.file.filename()).lexically_normal().generic_string();
  }
  return keys;
}

io::List& list_in(io::Table& root, std::string_view kind) {
  const auto found = std::ranges::find(root, kind, &io::Member::key);
  if (found != root.end()) return std::get<io::List>(found->node.value);
  root.push_back({std::string(kind), {io::List{}}});
  return std::get<io::List>(root.back().node.value);
}

// Puts the entries of one kind in place of their bodies, and gives each body's entry.
std::vector<std::size_t> fold(io::List& list, std::string_view kind,
                              const std::vector<IntactEntry>& entries,
                              const std::filesystem::path& path) {
  io::List folded;
  std::vector<std::size_t> origins;
  const auto add = [&](io::Node node, std::size_t bodies) {
    origins.resize(origins.size() + bodies, folded.size());
    folded.push_back(std::move(node));
  };
  for (const auto& [entry, first] : entries) {
    if (entry->kind() != kind) continue;
    while (origins.size() < first) add(std::move(list[origins.size()]), 1);
    add({keys_for(*entry, path)}, entry->size());
  }
  while (origins.size() < list.size()) add(std::move(list[origins.size()]), 1);
  list = std::move(folded);
  return origins;
}

std::optional<Scene> load_text(const std::filesystem::path& path, const std::string& text) {
  try {
    return io::SceneFile(path, text).scene();
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Those of `entries` that a file with all of them would not give back as the scene has them.
std::vector<IntactEntry> failing(const Scene& scene, std::vector<IntactEntry> entries,
                                 const std::filesystem::path& path, bool json) {
  if (entries.empty()) return {};
  const auto loaded = load_text(path, write_with_entries(scene, entries, path, json).text);
  if (loaded && loaded->balls.size() == scene.balls.size() &&
      loaded->walls.size() == scene.walls.size()) {
    std::erase_if(entries, [&](const IntactEntry& one) { return one.is_in(*loaded); });
  }
  return entries;
}

enum class FileState : std::uint8_t { same, changed, unreadable };

// The entry is loaded alone, so the names of walls, which depend on the others, do not count.
FileState state_of(const FileEntry& entry, const std::filesystem::path& path, bool json) {
  const io::Table root{{std::string(entry.kind()), {io::List{io::Node{keys_for(entry, path)}}}}};
  std::optional<Scene> alone = load_text(path, json ? io::print_json(root) : io::print_toml(root));
  if (!alone) return FileState::unreadable;
  for (std::size_t i = 0; i < std::min(alone->walls.size(), entry.walls.size()); ++i) {
    alone->walls[i].name = entry.walls[i].name;
  }
  return alone->walls == entry.walls && alone->balls == entry.balls ? FileState::same
                                                                    : FileState::changed;
}

}  // namespace

bool path_holds(const FileEntry& entry, const std::filesystem::path& path) {
  const auto name = std::ranges::find(entry.keys, entry.file_key(), &io::Member::key);
  return std::filesystem::path(std::get<std::string>(name->node.value)).is_absolute() ||
         io::same_file(entry.folder, absolute(path).parent_path());
}

WrittenScene write_with_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                                const std::filesystem::path& path, bool json) {
  io::Table root = io::write_scene(scene);
  io::Origins origins;
  origins.balls = fold(list_in(root, "ball"), "ball", entries, path);
  origins.walls = fold(list_in(root, "wall"), "wall", entries, path);
  std::erase_if(root, [](const io::Member& member) {
    return (member.key == "ball" || member.key == "wall") &&
           std::get<io::List>(member.node.value).empty();
  });
  return {json ? io::print_json(root) : io::print_toml(root), std::move(origins)};
}

CheckedEntries check_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                             const std::filesystem::path& path, bool json, bool undone) {
  CheckedEntries checked{entries, {}, {}};
  if (failing(scene, entries, path, json).empty()) return checked;
  const auto name = [](const IntactEntry& one) {
    return io::printable(one.entry->file.filename().string());
  };
  const auto drop = [&](const IntactEntry& one) {
    std::erase(checked.kept, one);
    checked.notes.push_back(
        tr("The entry for {} was saved as plain {}s: it would now give other bodies or names than "
           "the scene has.",
           name(one), tr(one.entry->kind())));
  };
  std::vector<IntactEntry> same;
  for (const IntactEntry& one : entries) {
    const FileState state = state_of(*one.entry, path, json);
    if (state == FileState::same) {
      same.push_back(one);
    } else if (state == FileState::changed && undone) {
      drop(one);
    } else {
      checked.waiting.push_back(one);
      checked.notes.push_back(state == FileState::changed
                                  ? tr("The entry for {} was kept, but that file has changed, and "
                                       "now gives other bodies.",
                                       name(one))
                                  : tr("The entry for {} was kept, but that file is missing or "
                                       "does not load; the scene will not open until it does.",
                                       name(one)));
    }
  }
  // Names pass from one entry to the next, so those that are left are tried again.
  while (true) {
    const std::vector<IntactEntry> renamed = failing(scene, same, path, json);
    if (renamed.empty()) return checked;
    for (const IntactEntry& one : renamed) {
      std::erase(same, one);
      drop(one);
    }
  }
}

}  // namespace carom::lab
