#include "file_entries.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "io/text/text.hpp"

namespace carom::lab {
namespace {

template <class Value>
const Value* member_as(const io::Node& table, std::string_view key) {
  const io::Node* member = io::find_member(table, key);
  return member != nullptr ? std::get_if<Value>(&member->value) : nullptr;
}

template <class Body>
std::vector<Body> bodies_from(std::size_t entry, const std::vector<std::size_t>& origins,
                              const std::vector<Body>& bodies) {
  const auto [first, last] = std::equal_range(origins.begin(), origins.end(), entry);
  return {bodies.begin() + (first - origins.begin()), bodies.begin() + (last - origins.begin())};
}

template <class Body>
bool stands_at(const std::vector<Body>& run, const std::vector<Body>& bodies, std::size_t first) {
  return first + run.size() <= bodies.size() &&
         std::equal(run.begin(), run.end(), bodies.begin() + static_cast<std::ptrdiff_t>(first));
}

}  // namespace

bool is_json(const std::filesystem::path& path, std::string_view text) {
  const std::optional<SceneFormat> format = io::format_of(path);
  return format ? format == SceneFormat::json : io::trim(text).starts_with('{');
}

FileEntries entries_in(const std::filesystem::path& path, std::string_view text) {
  // This spares most big scenes a second parse. An escape could spell either key.
  const auto lacks = [text](std::string_view part) { return text.find(part) == std::string::npos; };
  if (lacks("svg") && lacks("csv") && lacks("\\")) return {};

  const io::Node root =
      (is_json(path, text) ? io::parse_json : io::parse_toml)(text, path.string());
  FileEntries entries;
  for (const bool drawing : {false, true}) {
    const FileEntry blank{.drawing = drawing, .folder = absolute(path).parent_path()};
    const auto* list = member_as<io::List>(root, blank.kind());
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
      const auto* name = member_as<std::string>((*list)[i], blank.file_key());
      if (name == nullptr) continue;
      FileEntry& entry = entries.emplace_back(blank);
      entry.index = i;
      entry.keys = std::get<io::Table>((*list)[i].value);
      entry.file = entry.folder / *name;
    }
  }
  return entries;
}

FileEntries with_bodies(FileEntries entries, const io::SceneFile& file) {
  std::size_t opened = 0;  // in the entries' order: tables, then drawings
  for (FileEntry& entry : entries) {
    entry.file = absolute(file.imports().at(opened++));
    if (entry.drawing) {
      entry.walls = bodies_from(entry.index, file.origins().walls, file.scene().walls);
    } else {
      entry.balls = bodies_from(entry.index, file.origins().balls, file.scene().balls);
    }
  }
  return entries;
}

bool IntactEntry::is_in(const Scene& scene) const {
  return entry->drawing ? stands_at(entry->walls, scene.walls, first)
                        : stands_at(entry->balls, scene.balls, first);
}

// Edits keep the order of the bodies, so each entry is looked for after the one before it.
std::vector<IntactEntry> intact_entries(const FileEntries& entries, const Scene& scene) {
  std::vector<IntactEntry> intact;
  std::size_t next_ball = 0;
  std::size_t next_wall = 0;
  for (const FileEntry& entry : entries) {
    std::size_t& next = entry.drawing ? next_wall : next_ball;
    const std::size_t count = entry.drawing ? scene.walls.size() : scene.balls.size();
    for (IntactEntry tried{&entry, next}; tried.first + entry.size() <= count; ++tried.first) {
      if (!tried.is_in(scene)) continue;
      intact.push_back(tried);
      next = tried.first + entry.size();
      break;
    }
  }
  return intact;
}

}  // namespace carom::lab
