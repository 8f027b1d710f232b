#include "io/scene/read_bodies.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "io/scene/read_value.hpp"
#include "io/scene/unique_names.hpp"
#include "scene/names.hpp"

namespace carom::io {
namespace {

void check_launch(const Field& table) {
  for (const auto& [key, rival] :
       {std::pair{"speed", "velocity"}, {"radius_range", "radius"}, {"density", "mass"}}) {
    if (table.has(key) && table.has(rival)) {
      table.require(key).fail(fmt::format("conflicts with {}; give only one", rival));
    }
  }
  if (table.has("heading") && !table.has("speed")) {
    table.require("heading").fail("goes with speed, in place of velocity");
  }
}

BallEntry read_ball(const Field& table) {
  table.allow(definitions::keys_of<BallEntry>());
  BallEntry entry;
  constexpr auto placements = std::to_array<std::string_view>({"position", "count"});
  if (table.one_of(placements) == "count") {
    read_fields(table, entry.scatter.emplace(), /*whole=*/true);
  } else {
    for (const std::string_view key : definitions::keys_of<Scatter>()) {
      if (table.has(key)) table.require(key).fail("goes with count, in place of position");
    }
  }
  check_launch(table);
  // The radius is an entry's only required key.
  read_fields(table, entry, /*whole=*/!table.has("radius_range"));
  return entry;
}

bool names_a_file(const Field& entry, std::string_view key, const Imports* imports) {
  if (!entry.has(key)) return false;
  if (imports == nullptr) {
    entry.require(key).fail("names another file, which only a scene loaded from a file may do");
  }
  return true;
}

}  // namespace

void read_properties(const Field& table, BallEntry& entry) {
  check_launch(table);
  read_fields(table, entry, /*whole=*/false);
}

void read_properties(const Field& table, Wall& wall) { read_fields(table, wall, /*whole=*/false); }

std::vector<BallEntry> read_balls(const std::vector<Field>& entries, Imports* imports,
                                  Origins& origins) {
  std::vector<BallEntry> balls;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (names_a_file(entries[i], "csv", imports)) {
      imports->add_csv(entries[i], balls);
    } else {
      balls.push_back(read_ball(entries[i]));
    }
    origins.balls.resize(balls.size(), i);
  }
  return balls;
}

std::vector<Wall> read_walls(const std::vector<Field>& entries, Imports* imports,
                             Origins& origins) {
  std::vector<Wall> walls;
  std::vector<DrawnWall> drawn;
  UniqueNames names;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (names_a_file(entries[i], "svg", imports)) {
      const std::size_t before = drawn.size();
      imports->add_svg(entries[i], drawn);
      for (std::size_t k = before; k < drawn.size(); ++k) walls.push_back(std::move(drawn[k].wall));
    } else {
      walls.push_back(read_table<Wall>(entries[i]));
      names.take(scene::name_or_numbered(walls.back().name, "wall", walls.size() - 1));
    }
    origins.walls.resize(walls.size(), i);
  }
  // Last, so that the plain walls keep their names.
  auto next = drawn.begin();
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (!entries[origins.walls[i]].has("svg")) continue;
    const std::string wanted = std::exchange(walls[i].name, names.take(walls[i].name));
    for (std::size_t k = (next++)->sections; k > 1; --k)
      origins.sections.emplace(names.take(wanted), walls[i].name);
  }
  return walls;
}

void Origins::resolve_sections(Ensemble& ensemble) const {
  if (ensemble.record && sections.contains(ensemble.record->other))
    ensemble.record->other = sections.at(ensemble.record->other);
  constexpr std::string_view kind = "wall.";
  for (Vary& vary : ensemble.vary) {
    if (!vary.key.starts_with(kind)) continue;
    // A name may have dots of its own.
    for (std::size_t end = kind.size(); (end = vary.key.find('.', end + 1)) != std::string::npos;) {
      const auto found =
          sections.find(std::string_view(vary.key).substr(kind.size(), end - kind.size()));
      if (found == sections.end()) continue;
      vary.key.replace(kind.size(), end - kind.size(), found->second);
      break;
    }
  }
}

std::string Origins::key_in_file(const std::string& key) const {
  const bool ball = key.starts_with("ball.");
  if (!ball && !key.starts_with("wall.")) return key;
  const std::vector<std::size_t>& entry_of = ball ? balls : walls;
  const std::string_view kind = std::string_view(key).substr(0, key.find('.') + 1);
  std::size_t body = entry_of.size();
  const char* const rest =
      std::from_chars(key.data() + kind.size(), key.data() + key.size(), body).ptr;
  return body < entry_of.size() ? fmt::format("{}{}{}", kind, entry_of[body], rest) : key;
}

}  // namespace carom::io
