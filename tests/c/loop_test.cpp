// A game's calls, against closed forms.
#include <array>
#include <string>

#include "support.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

// A mass of 2 at (3, 0) meets one of 1 at (-3, 0) when the gap of 6 has closed, at time 1.
struct HeadOn : testing::Test {
  Owned world = from_scene("");
  carom_id heavy = add(world, CAROM_BALL, R"({"name": "heavy", "radius": 0.5, "mass": 2,
      "velocity": [3, 0], "restitution": 0.5, "user_data": 7})");
  carom_id light = add(world, CAROM_BALL, R"({"radius": 0.5, "position": [7, 0],
      "velocity": [-3, 0], "layers": [0, 1]})");
};

// The impulse is (1 + e) * reduced mass * closing speed = 1.5 * 2/3 * 6.
TEST_F(HeadOn, TheEventTellsOfBothBalls) {
  EXPECT_OK(carom_advance(world.get(), 2, nullptr, 0, nullptr));
  const std::vector<carom_event> events = events_of(world);
  ASSERT_EQ(events.size(), 1U);
  const carom_event& event = events[0];
  const bool of_heavy = event.ball == heavy;
  EXPECT_EQ(event.kind, CAROM_IMPACT);
  EXPECT_EQ(event.other, of_heavy ? light : heavy);
  EXPECT_NEAR(event.time, 1, 1e-12);
  EXPECT_NEAR(event.impulse, 6, 1e-12);
  EXPECT_THAT(event.point, IsAt(3.5, 0));
  EXPECT_THAT(event.normal, IsAt(of_heavy ? -1 : 1, 0));
  EXPECT_THAT(event.position, IsAt(of_heavy ? 3 : 4, 0));
  EXPECT_THAT(event.velocity_before, IsAt(of_heavy ? 3 : -3, 0));
  EXPECT_THAT(event.other_velocity_before, IsAt(of_heavy ? -3 : 3, 0));
  EXPECT_THAT(event.velocity, IsAt(of_heavy ? 0 : 3, 0));
  EXPECT_THAT(event.other_velocity, IsAt(of_heavy ? 3 : 0, 0));
  EXPECT_EQ(carom_time(world.get()), 2);
  EXPECT_EQ(carom_impacts(world.get()), 1U);
}

TEST_F(HeadOn, StatesAndLedgersFollow) {
  advance_to(world, 2);
  const std::array balls{heavy, light};
  std::array<carom_state, 2> states;
  EXPECT_OK(carom_states(world.get(), balls.data(), 2, states.data(), sizeof states[0]));
  EXPECT_THAT(states[0].position, IsAt(3, 0));
  EXPECT_THAT(states[1].position, IsAt(7, 0));
  EXPECT_NEAR(states[1].kinetic_energy, 4.5, 1e-12);

  carom_energy energy;
  EXPECT_OK(carom_get_energy(world.get(), &energy, sizeof energy));
  EXPECT_NEAR(energy.start, 13.5, 1e-12);
  EXPECT_NEAR(energy.lost, 9, 1e-12);
  carom_momentum momentum;
  EXPECT_OK(carom_get_momentum(world.get(), &momentum, sizeof momentum));
  EXPECT_THAT(momentum.end, IsAt(3, 0));
}

TEST_F(HeadOn, OptionsPauseAndFilter) {
  const auto outcome = [&](const auto& change) {
    carom_advance_options options = usual(carom_default_advance_options);
    change(options);
    carom_world* copy = nullptr;
    EXPECT_OK(carom_world_copy(world.get(), &copy));
    const Owned owned = own(copy);
    const carom_stop stop = advance_to(owned, 2, &options);
    return std::pair(stop, static_cast<int>(events_of(owned).size()));
  };
  using Outcome = std::pair<carom_stop, int>;
  const carom_id bystander = add(world, CAROM_BALL, R"({"radius": 0, "position": [0, 9]})");
  EXPECT_EQ(outcome([](auto& it) { it.max_events = 1; }), Outcome(CAROM_STOP_PAUSED, 1));
  EXPECT_EQ(outcome([](auto& it) { it.until_idle = 1; }), Outcome(CAROM_STOP_IDLE, 1));
  EXPECT_EQ(outcome([](auto& it) { it.events = 0; }).second, 0);
  EXPECT_EQ(outcome([](auto& it) { it.kinds = 1 << CAROM_IMPACT; }).second, 1);
  EXPECT_EQ(outcome([](auto& it) { it.kinds = 1 << CAROM_LEAVE; }).second, 0);
  EXPECT_EQ(outcome([](auto& it) { it.min_impulse = 6.1; }).second, 0);
  EXPECT_EQ(outcome([&](auto& it) { it.bodies = &light, it.body_count = 1; }).second, 1);
  EXPECT_EQ(outcome([&](auto& it) { it.bodies = &bystander, it.body_count = 1; }).second, 0);
}

TEST_F(HeadOn, BodiesAreFoundAndRemoved) {
  carom_id found = 0;
  EXPECT_OK(carom_find(world.get(), CAROM_BALL, "heavy", &found));
  EXPECT_EQ(found, heavy);
  EXPECT_EQ(carom_kind_of(found), CAROM_BALL);
  EXPECT_OK(carom_find(world.get(), CAROM_WALL, "heavy", &found));
  EXPECT_EQ(found, 0U);
  std::uint64_t data = 0;
  EXPECT_OK(carom_user_data(world.get(), heavy, &data));
  EXPECT_EQ(data, 7U);

  const carom_id* ids = nullptr;
  size_t count = 0;
  const char* name = nullptr;
  EXPECT_OK(carom_bodies(world.get(), CAROM_BALL, &ids, &count));
  EXPECT_OK(carom_name(world.get(), light, &name));
  EXPECT_OK(carom_remove(world.get(), heavy));
  EXPECT_FALSE(carom_contains(world.get(), heavy));
  EXPECT_TRUE(carom_contains(world.get(), light));
  // What was lent outlives other calls.
  EXPECT_THAT(std::vector(ids, ids + count), ElementsAre(heavy, light));
  EXPECT_STREQ(name, "ball1");
}

// An impulse of 2 at the rim of a disc of inertia 2 * 0.5^2 / 2 adds a spin of 4.
TEST_F(HeadOn, SettersAct) {
  const carom_vec2 rim{0.5, 5};
  EXPECT_OK(carom_set_position(world.get(), heavy, {0, 5}));
  EXPECT_OK(carom_set_velocity(world.get(), heavy, {1, 0}));
  EXPECT_OK(carom_set_spin(world.get(), heavy, 1));
  EXPECT_OK(carom_set_force(world.get(), heavy, {4, 0}));
  EXPECT_OK(carom_apply_impulse(world.get(), heavy, {0, 2}, &rim));
  const carom_vec2 down{0, -1};
  EXPECT_OK(carom_set_velocities(world.get(), &light, &down, 1));
  advance_to(world, 1);
  EXPECT_THAT(state_of(world, heavy).position, IsAt(2, 6));
  EXPECT_NEAR(state_of(world, heavy).angle, 5, 1e-9);
  EXPECT_THAT(state_of(world, light).position, IsAt(7, -1));
}

TEST_F(HeadOn, QueriesLookAhead) {
  carom_cast_options ray = usual(carom_default_cast_options);
  ray.direction = {2, 0};
  ray.radius = 0.5;
  ray.ignore = heavy;
  carom_hit hit;
  EXPECT_OK(carom_cast(world.get(), &ray, sizeof ray, &hit, sizeof hit));
  EXPECT_EQ(hit.body, light);
  EXPECT_NEAR(hit.distance, 6, 1e-12);
  EXPECT_THAT(hit.point, IsAt(6.5, 0));
  ray.distance = 5;
  EXPECT_OK(carom_cast(world.get(), &ray, sizeof ray, &hit, sizeof hit));
  EXPECT_EQ(hit.body, 0U);

  carom_shape region{};
  region.kind = CAROM_CIRCLE;
  region.radius = 10;
  const carom_layers second{1, 2};
  const carom_id* ids = nullptr;
  size_t count = 0;
  EXPECT_OK(carom_bodies_in(world.get(), &region, &second, &ids, &count));
  EXPECT_THAT(std::vector(ids, ids + count), ElementsAre(light));

  carom_predict_options ahead = usual(carom_default_predict_options);
  ahead.duration = 3;
  carom_forecast forecast;
  EXPECT_OK(carom_predict(world.get(), light, &ahead, sizeof ahead, &forecast, sizeof forecast,
                          sizeof(carom_event)));
  ASSERT_EQ(forecast.event_count, 1U);
  ASSERT_EQ(forecast.point_count, 3U);
  EXPECT_NEAR(forecast.events[0].impulse, 6, 1e-12);
  EXPECT_THAT(forecast.path[2], IsAt(10, 0));
  EXPECT_EQ(forecast.times[2], 3);
}

TEST_F(HeadOn, ASnapshotKeepsIdsAndANoteOfAnyBytes) {
  const carom_bytes note{"a\0b", 3};
  carom_bytes snapshot;
  carom_bytes read;
  carom_world* restored = nullptr;
  EXPECT_OK(carom_snapshot(world.get(), &note, &snapshot));
  EXPECT_OK(carom_world_restore(&snapshot, &restored, &read));
  const Owned owned = own(restored);
  EXPECT_EQ(std::string(static_cast<const char*>(read.data), read.size), std::string("a\0b", 3));
  advance_to(owned, 2);
  EXPECT_THAT(state_of(owned, light).velocity, IsAt(3, 0));
}

// The wall rises at 1, and leaves no room under the ceiling at time 1.
TEST(Loop, ADrivenWallCrushes) {
  const Owned world = from_scene("wall = [{line = [[1, 2], [0, 2]]}]");
  const carom_id piston = add(world, CAROM_WALL, R"({"line": [[0, 0], [1, 0]]})");
  const carom_id ball =
      add(world, CAROM_BALL, R"({"radius": 0.5, "position": [0, 1], "restitution": 0})");
  const carom_keyframe goal{2, {0, 2}, 0};
  EXPECT_OK(carom_drive(world.get(), piston, &goal, nullptr));
  EXPECT_EQ(advance_to(world, 2), CAROM_STOP_CRUSHED);
  EXPECT_NEAR(carom_time(world.get()), 1, 1e-6);
  const char* message = nullptr;
  const carom_id* crushed = nullptr;
  size_t count = 0;
  EXPECT_OK(carom_stop_cause(world.get(), &message, &crushed, &count));
  EXPECT_THAT(message, testing::HasSubstr("ball0"));
  ASSERT_EQ(count, 3U);
  EXPECT_EQ(crushed[0], ball);
}

TEST(Loop, AFloorBearsTheWeight) {
  const Owned world = from_scene(R"({"gravity": [0, -10], "wall": [{"line": [[0, 0], [1, 0]]}]})");
  const carom_id ball = add(world, CAROM_BALL, R"({"radius": 1, "position": [0, 1], "mass": 2})");
  advance_to(world, 3);
  EXPECT_EQ(state_of(world, ball).status, CAROM_RESTING);
  const carom_contact* contacts = nullptr;
  const carom_vec2* impulses = nullptr;
  size_t count = 0;
  EXPECT_OK(carom_contacts(world.get(), sizeof *contacts, &contacts, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_EQ(contacts[0].ball, ball);
  EXPECT_THAT(contacts[0].force, IsAt(0, 20));
  EXPECT_OK(carom_wall_impulses(world.get(), &impulses, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_THAT(impulses[0], IsAt(0, -60));
}

}  // namespace
}  // namespace carom::test
