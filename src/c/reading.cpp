// The present state of a world and its bodies.
#include <limits>

#include "c/ids.hpp"
#include "c/results.hpp"
#include "c/shapes.hpp"

using namespace carom;
using namespace carom::c;

namespace {

// A removed body may still be known, and only the world can tell.
template <class Value>
Value ask_about(const World& world, carom_id id, Value (World::*ask)(BodyId) const) {
  try {
    return (world.*ask)(body_of(id));
  } catch (const Error&) {
    refuse_id(world, id, "a body");
  }
}

template <class AnyId>
carom_id id_or_none(std::optional<AnyId> id) {
  return id ? to_c(BodyId{*id}) : 0;
}

carom_id find_named(const World& world, carom_kind kind, std::string_view name) {
  if (kind == CAROM_BALL) return id_or_none(world.find_ball(name));
  if (kind == CAROM_WALL) return id_or_none(world.find_wall(name));
  if (kind == CAROM_ZONE) return id_or_none(world.find_zone(name));
  refuse_kind(kind);
}

std::vector<carom_id> all_of_kind(const World& world, carom_kind kind) {
  if (kind == CAROM_BALL) return to_c(world.balls());
  if (kind == CAROM_WALL) return to_c(world.walls());
  if (kind == CAROM_ZONE) return to_c(world.zones());
  refuse_kind(kind);
}

}  // namespace

double carom_time(const carom_world* world) {
  return world != nullptr ? world->world.time() : std::numeric_limits<double>::quiet_NaN();
}

uint64_t carom_impacts(const carom_world* world) {
  return world != nullptr ? world->world.impacts() : 0;
}

carom_bool carom_contains(const carom_world* world, carom_id id) {
  return world != nullptr && world->world.contains(body_of(id));
}

carom_result carom_bodies(carom_world* world, carom_kind kind, const carom_id** ids,
                          size_t* count) {
  const carom_id subject = static_cast<carom_id>(kind) << 32U;  // no body has this id
  return lending(world, __func__, subject, [&](const World& it, Loan& loan) {
    lend_list(loan, all_of_kind(it, kind), ids, count);
  });
}

carom_result carom_find(const carom_world* world, carom_kind kind, const char* name, carom_id* id) {
  return guarded(
      [&] { *not_null(id, "id") = find_named(world_of(world), kind, not_null(name, "name")); });
}

carom_result carom_name(carom_world* world, carom_id id, const char** name) {
  return lending(world, __func__, id, [&](const World& it, Loan& loan) {
    *not_null(name, "name") = loan.keep(ask_about(it, id, &World::name));
  });
}

carom_result carom_user_data(const carom_world* world, carom_id id, uint64_t* user_data) {
  return guarded([&] {
    *not_null(user_data, "user_data") = ask_about(world_of(world), id, &World::user_data);
  });
}

carom_result carom_states(const carom_world* world, const carom_id* balls, size_t count,
                          carom_state* states, size_t size) {
  return guarded([&] {
    const World& it = world_of(world);
    const std::vector<BallId> ids = ball_ids(it, balls, count);
    for (std::size_t k = 0; k < count; ++k) write_sized(to_c(it.state(ids[k])), states, size, k);
  });
}

carom_result carom_get_pose(const carom_world* world, carom_id id, carom_pose* pose) {
  return guarded([&] {
    const World& it = world_of(world);
    with_body<WallId, ZoneId>(it, id, "a wall or zone",
                              [&](auto body) { *not_null(pose, "pose") = to_c(it.pose(body)); });
  });
}

carom_result carom_get_energy(const carom_world* world, carom_energy* energy, size_t size) {
  return guarded([&] { write_sized(to_c(world_of(world).energy()), energy, size); });
}

carom_result carom_get_momentum(const carom_world* world, carom_momentum* momentum, size_t size) {
  return guarded([&] { write_sized(to_c(world_of(world).momentum()), momentum, size); });
}

carom_result carom_wall_impulses(carom_world* world, const carom_vec2** impulses, size_t* count) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    lend_list(loan, to_c(it.wall_impulses()), impulses, count);
  });
}

carom_result carom_contacts(carom_world* world, size_t size, const carom_contact** contacts,
                            size_t* count) {
  return lending(world, __func__, [&](const World& it, Loan& loan) {
    not_null(count, "count");
    const std::vector<ContactForce> all = it.contacts();
    *not_null(contacts, "contacts") = lend_sized<carom_contact>(loan, all, size);
    *count = all.size();
  });
}
