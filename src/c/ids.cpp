#include "c/ids.hpp"

#include <array>
#include <string>

namespace carom::c {
namespace {

constexpr unsigned kind_bits = 2;
constexpr unsigned generation_shift = 32;

template <class Body>
carom_id packed(Id<Body> id, carom_id kind) {
  return carom_id{id.generation} << generation_shift | carom_id{id.index} << kind_bits | kind;
}

template <class AnyId>
AnyId unpacked(carom_id id) {
  return {static_cast<std::uint32_t>(id) >> kind_bits,
          static_cast<std::uint32_t>(id >> generation_shift)};
}

template <class AnyId>
AnyId only(const World& world, carom_id id, const char* wanted) {
  AnyId typed;
  with_body<AnyId>(world, id, wanted, [&](AnyId found) { typed = found; });
  return typed;
}

}  // namespace

carom_id to_c(const BodyId& body) {
  if (const auto* ball = std::get_if<BallId>(&body)) return packed(*ball, CAROM_BALL);
  if (const auto* wall = std::get_if<WallId>(&body)) return packed(*wall, CAROM_WALL);
  if (const auto* zone = std::get_if<ZoneId>(&body)) return packed(*zone, CAROM_ZONE);
  return 0;
}

BodyId body_of(carom_id id) {
  switch (carom_kind_of(id)) {
    case CAROM_BALL:
      return unpacked<BallId>(id);
    case CAROM_WALL:
      return unpacked<WallId>(id);
    case CAROM_ZONE:
      return unpacked<ZoneId>(id);
    default:
      return {};
  }
}

void refuse_id(const World& world, carom_id id, const char* wanted) {
  constexpr std::array kinds{"body", "ball", "wall", "zone"};
  const std::string kind = kinds.at(static_cast<std::size_t>(carom_kind_of(id)));
  const BodyId body = body_of(id);
  throw Misuse(world.contains(body)
                   ? "this id names the " + kind + " \"" + world.name(body) + "\", not " + wanted
                   : "this id names no " + kind + ": it was removed, or never added",
               CAROM_BAD_ID);
}

void refuse_kind(carom_kind kind) {
  throw Misuse("kind must be CAROM_BALL, CAROM_WALL or CAROM_ZONE, not " + std::to_string(kind));
}

BallId ball_id(const World& world, carom_id id) { return only<BallId>(world, id, "a ball"); }
WallId wall_id(const World& world, carom_id id) { return only<WallId>(world, id, "a wall"); }
ZoneId zone_id(const World& world, carom_id id) { return only<ZoneId>(world, id, "a zone"); }

std::vector<BallId> ball_ids(const World& world, const carom_id* ids, std::size_t count) {
  std::vector<BallId> balls(array_of(ids, count, "balls").size());
  for (std::size_t k = 0; k < count; ++k) {
    balls[k] = unpacked<BallId>(ids[k]);
    if (carom_kind_of(ids[k]) != CAROM_BALL || !world.contains(balls[k]))
      refuse_id(world, ids[k], "a ball");
  }
  return balls;
}

}  // namespace carom::c

carom_kind carom_kind_of(carom_id id) {
  return static_cast<carom_kind>(id % (1U << carom::c::kind_bits));
}
