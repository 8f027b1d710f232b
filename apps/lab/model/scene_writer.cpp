#include "scene_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "io/files/output_file.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/text/text.hpp"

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

// The printer takes keys as they are, but a drawing's names may hold spaces and dots.
void quote_keys(io::Node& node) {
  constexpr std::string_view bare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  if (auto* list = std::get_if<io::List>(&node.value)) std::ranges::for_each(*list, quote_keys);
  auto* table = std::get_if<io::Table>(&node.value);
  if (table == nullptr) return;
  for (io::Member& member : *table) {
    if (member.key.empty() || member.key.find_first_not_of(bare) != std::string::npos) {
      member.key = io::print_toml_value({member.key});
    }
    quote_keys(member.node);
  }
}

// Takes `set` out of a wall, and gives it as sections, so that each key has a line for its comment.
std::string take_set(io::Table& wall) {
  const auto set = std::ranges::find(wall, "set", &io::Member::key);
  if (set == wall.end()) return {};
  std::string text;
  for (const io::Member& shape : std::get<io::Table>(set->node.value)) {
    text += fmt::format("\n[wall.set.{}]\n", shape.key);
    for (const io::Member& member : std::get<io::Table>(shape.node.value)) {
      text += fmt::format("{} = {}\n", member.key, io::print_toml_value(member.node));
    }
  }
  wall.erase(set);
  return text;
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
                              const std::filesystem::path& path, bool json) {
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
    if (!json) quote_keys(folded.back());
  }
  while (origins.size() < list.size()) add(std::move(list[origins.size()]), 1);
  list = std::move(folded);
  return origins;
}

std::string toml_with_sets(const io::Table& root, const std::vector<std::string>& sets) {
  const std::string plain = io::print_toml(root);
  std::string text;
  std::size_t done = 0;
  for (const std::string& set : sets) {
    const std::size_t blank = plain.find("\n\n", plain.find("\n[[wall]]\n", done));
    const std::size_t end = blank == std::string::npos ? plain.size() : blank + 1;
    text += plain.substr(done, end - done) + set;
    done = end;
  }
  return text + plain.substr(done);
}

// Why a file with these entries would not give back the scene.
std::optional<std::string> fault_of(const Scene& scene, const std::vector<IntactEntry>& entries,
                                    const std::filesystem::path& path, bool json) {
  try {
    const io::SceneFile file(path, write_with_entries(scene, entries, path, json).text);
    const Scene& loaded = file.scene();
    if (loaded.balls.size() == scene.balls.size() && loaded.walls.size() == scene.walls.size() &&
        std::ranges::all_of(entries, [&](const IntactEntry& one) { return one.is_in(loaded); })) {
      return std::nullopt;
    }
    return "it would now give other bodies or names than the scene has";
  } catch (const Error&) {
    return "the file is missing, or no longer loads with the entry's keys";
  }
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
  origins.balls = fold(list_in(root, "ball"), "ball", entries, path, json);
  origins.walls = fold(list_in(root, "wall"), "wall", entries, path, json);
  std::vector<std::string> sets;
  if (!json) {
    for (io::Node& wall : list_in(root, "wall")) {
      sets.push_back(take_set(std::get<io::Table>(wall.value)));
    }
  }
  std::erase_if(root, [](const io::Member& member) {
    return (member.key == "ball" || member.key == "wall") &&
           std::get<io::List>(member.node.value).empty();
  });
  return {json ? io::print_json(root) : toml_with_sets(root, sets), std::move(origins)};
}

CheckedEntries check_entries(const Scene& scene, const std::vector<IntactEntry>& entries,
                             const std::filesystem::path& path, bool json) {
  if (entries.empty() || !fault_of(scene, entries, path, json)) return {entries, {}};
  // Names pass from one entry to the next, so each is tried together with the good ones.
  CheckedEntries checked;
  for (const IntactEntry& tried : entries) {
    checked.good.push_back(tried);
    const std::optional<std::string> fault = fault_of(scene, checked.good, path, json);
    if (!fault) continue;
    checked.good.pop_back();
    checked.notes.push_back(io::printable(
        fmt::format("The entry for {} was saved as plain {}s: {}.",
                    tried.entry->file.filename().string(), tried.entry->kind(), *fault)));
  }
  return checked;
}

}  // namespace carom::lab
