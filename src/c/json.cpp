// Adding, getting and setting by JSON, through the reader and the writer of scene files.
#include <algorithm>

#include "c/handle.hpp"
#include "c/ids.hpp"
#include "io/scene/read_value.hpp"
#include "io/scene/write_value.hpp"

namespace carom::c {
namespace {

io::Table parse_keys(const char* json) {
  io::Node root = io::parse_json(not_null(json, "json"), "json");
  if (!io::Field(root).is_table()) io::Field(root, "json").expected("an object of scene keys");
  return std::get<io::Table>(std::move(root.value));
}

bool among(io::Keys keys, std::string_view key) { return std::ranges::count(keys, key) > 0; }

template <class Definition>
void refuse_keys_of_scenes(const io::Field& table) {
  using Wider = std::conditional_t<std::is_same_v<Definition, Ball>, BallEntry, Scene>;
  for (const std::string_view key : definitions::keys_of<Wider>()) {
    if (table.has(key) && !among(definitions::keys_of<Definition>(), key))
      table.require(key).fail("works only in a scene, where a world is made");
  }
}

template <class Definition>
Definition read_keys(io::Table keys) {
  constexpr bool ball = std::is_same_v<Definition, Ball>;
  constexpr bool settings = std::is_same_v<Definition, Settings>;
  // An unknown key stays even if it is null, and so is refused.
  std::erase_if(keys, [](const io::Member& member) {
    return std::holds_alternative<io::Foreign>(member.node.value) &&
           among(definitions::keys_of<Definition>(), member.key);
  });
  const io::Node root{std::move(keys)};
  const io::Field table(root, ball                               ? "ball"
                              : settings                         ? "settings"
                              : std::is_same_v<Definition, Wall> ? "wall"
                                                                 : "zone");
  try {
    if constexpr (ball || settings) refuse_keys_of_scenes<Definition>(table);
    return io::read_table<Definition>(table);
  } catch (const Error& error) {
    // The world's own errors name a key without its body.
    const std::size_t dot = error.key().find('.');
    throw Error(error.what(), dot == std::string::npos ? "" : error.key().substr(dot + 1));
  }
}

template <class Definition>
io::Table write_keys(const Definition& definition) {
  io::Table keys;
  io::write_fields(definition, keys);
  return keys;
}

// Whether giving the key `changed` ends the present value of `key`.
bool supersedes(std::string_view changed, std::string_view key) {
  static const std::vector<std::string_view> shape = definitions::shape_keys();
  if (key == changed) return true;
  if (key == "epoch") {
    return std::apply([&](const auto&... field) { return ((field.key == changed) || ...); },
                      definitions::motion_fields);
  }
  if (changed == "tolerance" || !among(shape, changed) || !among(shape, key)) return false;
  return key != "tolerance" || (changed != "outline" && changed != "ellipse");
}

template <class Definition>
Definition changed(const Definition& present, const io::Table& changes) {
  io::Table keys = write_keys(present);
  for (const io::Member& change : changes)
    std::erase_if(keys, [&](const io::Member& old) { return supersedes(change.key, old.key); });
  keys.insert(keys.end(), changes.begin(), changes.end());
  return read_keys<Definition>(std::move(keys));
}

BodyId add_by_keys(World& world, carom_kind kind, io::Table keys) {
  if (kind == CAROM_BALL) return world.add(read_keys<Ball>(std::move(keys)));
  if (kind == CAROM_WALL) return world.add(read_keys<Wall>(std::move(keys)));
  if (kind == CAROM_ZONE) return world.add(read_keys<Zone>(std::move(keys)));
  refuse_kind(kind);
}

io::Table keys_of_body(const World& world, carom_id id) {
  if (id == 0) return write_keys(world.settings());
  if (carom_kind_of(id) == CAROM_WALL) return write_keys(world.wall(wall_id(world, id)));
  if (carom_kind_of(id) == CAROM_ZONE) return write_keys(world.zone(zone_id(world, id)));
  return write_keys(world.ball(ball_id(world, id)));
}

void set_by_keys(World& world, carom_id id, const io::Table& changes) {
  if (id == 0) {
    world.set_settings(changed(world.settings(), changes));
  } else if (carom_kind_of(id) == CAROM_WALL) {
    const WallId wall = wall_id(world, id);
    world.set(wall, changed(world.wall(wall), changes));
  } else if (carom_kind_of(id) == CAROM_ZONE) {
    const ZoneId zone = zone_id(world, id);
    world.set(zone, changed(world.zone(zone), changes));
  } else {
    const BallId ball = ball_id(world, id);
    const Ball next = changed(world.ball(ball), changes);
    const bool placed = std::ranges::count(changes, "position", &io::Member::key) > 0;
    placed ? world.set(ball, next) : world.amend(ball, next);
  }
}

}  // namespace
}  // namespace carom::c

using namespace carom;
using namespace carom::c;

carom_result carom_add_json(carom_world* world, carom_kind kind, const char* json, carom_id* id) {
  return guarded([&] {
    const carom_id added = to_c(add_by_keys(world_of(world), kind, parse_keys(json)));
    if (id != nullptr) *id = added;
  });
}

carom_result carom_get_json(carom_world* world, carom_id id, const char** json) {
  return lending(world, __func__, id, [&](const World& it, Loan& loan) {
    *not_null(json, "json") = loan.keep(io::print_json(keys_of_body(it, id)));
  });
}

carom_result carom_set_json(carom_world* world, carom_id id, const char* json) {
  return guarded([&] { set_by_keys(world_of(world), id, parse_keys(json)); });
}
