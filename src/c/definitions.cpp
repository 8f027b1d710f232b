// Defaults, and adding, getting and setting by structs.
#include "c/convert.hpp"
#include "c/ids.hpp"
#include "c/sized.hpp"

namespace carom::c {
namespace {

template <class Definition>
using StructOf = typename Twin<Definition>::Struct;

// It points to nothing that a loan must keep.
template <class Definition>
StructOf<Definition> usual() {
  Loan none;
  StructOf<Definition> result = value_to_c(Definition{}, none);
  if constexpr (std::is_same_v<Definition, Wall>) result.shape = {};
  if constexpr (std::is_same_v<Definition, Zone>) result.region = {};
  return result;
}

template <class Definition>
carom_result give_default(StructOf<Definition>* target, std::size_t size) {
  return guarded([&] { write_sized(usual<Definition>(), target, size); });
}

template <class Definition>
Definition anew(const StructOf<Definition>* given, std::size_t size) {
  return definition_from_c<Definition>(read_sized(given, size, usual<Definition>()));
}

// Only a caller that knows too few members pays for reading what is there.
template <class Definition, class Present>
Definition replacing(const StructOf<Definition>* given, std::size_t size, const Present& present) {
  if (size == sizeof *given) return anew<Definition>(given, size);
  Loan loan;
  return definition_from_c<Definition>(read_sized(given, size, value_to_c(present(), loan)));
}

template <class Definition>
carom_result add(carom_world* handle, const StructOf<Definition>* given, std::size_t size,
                 carom_id* id) {
  return guarded([&] {
    const carom_id added = to_c(BodyId{world_of(handle).add(anew<Definition>(given, size))});
    if (id != nullptr) *id = added;
  });
}

}  // namespace
}  // namespace carom::c

using namespace carom;
using namespace carom::c;

carom_result carom_default_ball(carom_ball* ball, size_t size) {
  return give_default<Ball>(ball, size);
}

carom_result carom_default_wall(carom_wall* wall, size_t size) {
  return give_default<Wall>(wall, size);
}

carom_result carom_default_zone(carom_zone* zone, size_t size) {
  return give_default<Zone>(zone, size);
}

carom_result carom_default_settings(carom_settings* settings, size_t size) {
  return give_default<Settings>(settings, size);
}

carom_result carom_world_create(const carom_settings* settings, size_t size, carom_world** world) {
  return guarded([&] {
    not_null(world, "the place for the world");
    *world = new carom_world{settings != nullptr ? World(anew<Settings>(settings, size)) : World()};
  });
}

carom_result carom_add_ball(carom_world* world, const carom_ball* ball, size_t size, carom_id* id) {
  return add<Ball>(world, ball, size, id);
}

carom_result carom_add_wall(carom_world* world, const carom_wall* wall, size_t size, carom_id* id) {
  return add<Wall>(world, wall, size, id);
}

carom_result carom_add_zone(carom_world* world, const carom_zone* zone, size_t size, carom_id* id) {
  return add<Zone>(world, zone, size, id);
}

carom_result carom_get_ball(carom_world* world, carom_id id, carom_ball* ball, size_t size) {
  return lending(world, __func__, id, [&](const World& it, Loan& loan) {
    write_sized(value_to_c(it.ball(ball_id(it, id)), loan), ball, size);
  });
}

carom_result carom_get_wall(carom_world* world, carom_id id, carom_wall* wall, size_t size) {
  return lending(world, __func__, id, [&](const World& it, Loan& loan) {
    write_sized(value_to_c(it.wall(wall_id(it, id)), loan), wall, size);
  });
}

carom_result carom_get_zone(carom_world* world, carom_id id, carom_zone* zone, size_t size) {
  return lending(world, __func__, id, [&](const World& it, Loan& loan) {
    write_sized(value_to_c(it.zone(zone_id(it, id)), loan), zone, size);
  });
}

carom_result carom_get_settings(carom_world* world, carom_settings* settings, size_t size) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    write_sized(value_to_c(it.settings(), loan), settings, size);
  });
}

carom_result carom_set_ball(carom_world* world, carom_id id, const carom_ball* ball, size_t size) {
  return guarded([&] {
    World& it = world_of(world);
    const BallId body = ball_id(it, id);
    it.set(body, replacing<Ball>(ball, size, [&] { return it.ball(body); }));
  });
}

carom_result carom_set_wall(carom_world* world, carom_id id, const carom_wall* wall, size_t size) {
  return guarded([&] {
    World& it = world_of(world);
    const WallId body = wall_id(it, id);
    it.set(body, replacing<Wall>(wall, size, [&] { return it.wall(body); }));
  });
}

carom_result carom_set_zone(carom_world* world, carom_id id, const carom_zone* zone, size_t size) {
  return guarded([&] {
    World& it = world_of(world);
    const ZoneId body = zone_id(it, id);
    it.set(body, replacing<Zone>(zone, size, [&] { return it.zone(body); }));
  });
}

carom_result carom_set_settings(carom_world* world, const carom_settings* settings, size_t size) {
  return guarded([&] {
    World& it = world_of(world);
    it.set_settings(replacing<Settings>(settings, size, [&] { return it.settings(); }));
  });
}
