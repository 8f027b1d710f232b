// A carom_id holds, from its lowest bit up: the kind in 2 bits, the index in 30, the generation.
// Games store ids beside snapshots, so this must not change.
#pragma once

#include <vector>

#include "c/guard.hpp"
#include "carom/world.hpp"

namespace carom::c {

carom_id to_c(const BodyId& body);
BodyId body_of(carom_id id);

template <class AnyId>
std::vector<carom_id> to_c(const std::vector<AnyId>& bodies) {
  std::vector<carom_id> ids;
  ids.reserve(bodies.size());
  for (const AnyId& body : bodies) ids.push_back(to_c(BodyId{body}));
  return ids;
}

/// `wanted` is such as "a ball".
[[noreturn]] void refuse_id(const World& world, carom_id id, const char* wanted);
[[noreturn]] void refuse_kind(carom_kind kind);

/// Calls visit(typed id), if the id is of one of these types and its body exists.
template <class... Ids, class Visit>
void with_body(const World& world, carom_id id, const char* wanted, const Visit& visit) {
  const BodyId body = body_of(id);
  const bool found =
      world.contains(body) &&
      ((std::holds_alternative<Ids>(body) && (visit(std::get<Ids>(body)), true)) || ...);
  if (!found) refuse_id(world, id, wanted);
}

/// These throw unless the world has such a body.
BallId ball_id(const World& world, carom_id id);
WallId wall_id(const World& world, carom_id id);
ZoneId zone_id(const World& world, carom_id id);
std::vector<BallId> ball_ids(const World& world, const carom_id* ids, std::size_t count);

}  // namespace carom::c
