#include "snapshot/world_state.hpp"

#include <algorithm>
#include <cmath>

#include "definitions/validate.hpp"
#include "geometry/measure.hpp"
#include "snapshot/bytes.hpp"

namespace carom::snapshot {
namespace {

using geometry::norm1;

// Gives the number of slots in use.
std::size_t check_ids(const Ids& ids) {
  require(ids.slots.size() < geometry::none, "an id");
  std::vector<bool> freed(ids.slots.size());
  for (const std::uint32_t index : ids.free) {
    require(index < ids.slots.size() && !ids.used(index) && !freed[index], "an id");
    freed[index] = true;
  }
  return static_cast<std::size_t>(std::ranges::count_if(
      ids.slots, [](const Ids::Slot& slot) { return slot.generation % 2 == 1; }));
}

template <class Definition>
void check_definitions(const Ids& ids, const std::vector<Definition>& all) {
  require(check_ids(ids) == all.size(), "the number of walls or zones");
  for (const Definition& definition : all) definitions::validate(definition, definition.name);
}

void check_balls(const WorldState& state) {
  check_ids(state.ball_ids);
  require(state.balls.size() == state.ball_ids.slots.size(), "the number of balls");
  for (Ball kind : state.ball_kinds) {
    kind.radius = 1;  // each ball has its own
    definitions::validate(kind, kind.name);
  }
  for (std::uint32_t index = 0; const BallRecord& ball : state.balls) {
    require(ball.kind < state.ball_kinds.size() && ball.activity <= Activity::asleep &&
                (state.ball_ids.used(index++) || ball.activity == Activity::out),
            "a ball");
    require(ball.time >= 0 && ball.time <= state.time, "a ball's time");
    require(std::isfinite(norm1(ball.position) + norm1(ball.velocity) + ball.spin + ball.radius +
                          ball.mass + ball.position_error + ball.angle + norm1(ball.force)) &&
                ball.radius >= 0 && ball.mass > 0 && ball.position_error >= 0,
            "a ball's state");
    // Past this, the squares of its place and its speed overflow.
    constexpr double farthest = 1e153;
    const double age = ball.activity == Activity::out ? 0 : state.time - ball.time;
    const double gained =
        ball.activity == Activity::flying ? norm1(state.settings.gravity) * age : 0;
    const double speed = norm1(ball.velocity) + gained;
    require(norm1(ball.position) + ball.radius + ball.position_error + speed * (1 + age) < farthest,
            "a ball's place");
  }
}

void check_relations(const WorldState& state) {
  const auto all_name_balls = [&](const auto& list) {
    return std::ranges::all_of(list, [&](const auto& it) { return state.ball_ids.used(it.ball); });
  };
  require(all_name_balls(state.wraps) && all_name_balls(state.zone_entries) &&
              all_name_balls(state.touches) && all_name_balls(state.leanings) &&
              all_name_balls(state.loads),
          "a list of balls");
  for (const ZoneEntry* last = nullptr; const ZoneEntry& entry : state.zone_entries) {
    require(state.zone_ids.used(entry.zone) &&
                (last == nullptr ||
                 std::pair(last->ball, last->zone) < std::pair(entry.ball, entry.zone)),
            "a ball's zone");
    last = &entry;
  }
  for (const WallTouch& touch : state.touches) {
    require((touch.supports ? state.wall_ids.used(touch.wall)
                            : touch.wall < state.wall_ids.slots.size()) &&
                std::isfinite(norm1(touch.normal) + touch.time),
            "a ball's wall");
  }
  for (const Load& load : state.loads) {
    require(std::isfinite(load.normal_force + load.friction + load.rolling_resistance +
                          norm1(load.normal)) &&
                load.normal_force >= 0,
            "a force");
  }
  if (!state.crush) return;
  for (const std::uint32_t ball : state.crush->balls) require(state.ball_ids.used(ball), "a crush");
  for (const std::uint32_t wall : state.crush->walls) require(state.wall_ids.used(wall), "a crush");
}

}  // namespace

void check(const WorldState& state) {
  require(state.time >= 0 && std::isfinite(state.time), "the time");
  require(std::isfinite(state.start + state.from_walls + state.from_moves + state.lost),
          "the ledger");
  require(!state.momentum || state.momentum->wall_impulses.size() == state.wall_ids.slots.size(),
          "the walls' impulses");
  definitions::validate(state.settings);
  check_definitions(state.wall_ids, state.walls);
  check_definitions(state.zone_ids, state.zones);
  check_balls(state);
  check_relations(state);
  for (const Event& event : state.events) require(event.kind <= EventKind::absorb, "an event");
}

}  // namespace carom::snapshot
