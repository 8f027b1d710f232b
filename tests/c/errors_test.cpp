// Bad input gets a code and a message that names the cause.
#include <cmath>
#include <string>
#include <thread>

#include "support.hpp"

namespace carom::test {
namespace {

struct Errors : testing::Test {
  Owned owned = from_scene("");
  carom_world* world = owned.get();
  carom_id ball = add(owned, CAROM_BALL, R"({"radius": 1})");
};

TEST_F(Errors, NullPointers) {
  constexpr carom_result bad = CAROM_BAD_ARGUMENT;
  const carom_bytes missing{nullptr, 9};
  EXPECT_FAILS(carom_advance(nullptr, 1, nullptr, 0, nullptr), bad, "world must not be null");
  EXPECT_FAILS(carom_name(nullptr, ball, nullptr), bad, "world must not be null");
  EXPECT_FAILS(carom_name(world, ball, nullptr), bad, "name must not be null");
  EXPECT_FAILS(carom_add_ball(world, nullptr, sizeof(carom_ball), nullptr), bad, "carom_ball");
  EXPECT_FAILS(carom_world_from_scene(nullptr, &world), bad, "text must not be null");
  EXPECT_FAILS(carom_world_create(nullptr, 0, nullptr), bad, "place for the world");
  EXPECT_FAILS(carom_world_restore(&missing, &world, nullptr), bad, "snapshot->data");
  EXPECT_FAILS(carom_set_velocities(world, &ball, nullptr, 1), bad, "velocities");
  EXPECT_FAILS(carom_states(world, &ball, 1, nullptr, sizeof(carom_state)), bad, "carom_state");
  EXPECT_OK(carom_states(world, nullptr, 0, nullptr, sizeof(carom_state)));
  EXPECT_TRUE(std::isnan(carom_time(nullptr)));
  EXPECT_FALSE(carom_contains(nullptr, ball));
}

TEST_F(Errors, StaleIdsAndThoseOfAnotherKind) {
  carom_pose pose;
  const char* name = nullptr;
  EXPECT_FAILS(carom_get_pose(world, ball, &pose), CAROM_BAD_ID, "ball \"ball0\", not a wall");
  EXPECT_OK(carom_remove(world, ball));
  add(owned, CAROM_BALL, R"({"radius": 1})");  // may take the same slot
  for (const carom_id id : {ball, carom_id{0}, ~carom_id{0}}) {
    EXPECT_FAILS(carom_set_spin(world, id, 1), CAROM_BAD_ID, "removed, or never added");
    EXPECT_FAILS(carom_remove(world, id), CAROM_BAD_ID, "removed, or never added");
    EXPECT_FAILS(carom_name(world, id, &name), CAROM_BAD_ID, "removed, or never added");
  }
}

TEST_F(Errors, BadValuesNameTheirKeyAndChangeNothing) {
  const nlohmann::json before = keys_of(owned, ball);
  carom_ball bad = usual(carom_default_ball);
  bad.restitution = std::nan("");
  EXPECT_FAILS(carom_set_ball(world, ball, &bad, sizeof bad), CAROM_BAD_VALUE, "from 0 to 1");
  EXPECT_STREQ(carom_last_error_key(), "restitution");
  bad = usual(carom_default_ball);
  bad.grow.to = 2;
  EXPECT_FAILS(carom_set_ball(world, ball, &bad, sizeof bad), CAROM_BAD_VALUE,
               "grow.rate is missing");
  EXPECT_FAILS(carom_set_json(world, ball, R"({"mas": null})"), CAROM_BAD_VALUE, "\"mass\"");
  EXPECT_FAILS(carom_set_json(world, ball, R"({"mass": "x"})"), CAROM_BAD_VALUE, "number");
  EXPECT_STREQ(carom_last_error_key(), "mass");
  EXPECT_FAILS(carom_set_json(world, ball, R"({"count": 2})"), CAROM_BAD_VALUE, "only in a scene");
  EXPECT_FAILS(carom_set_json(world, ball, "[]"), CAROM_BAD_VALUE, "an object");
  EXPECT_FAILS(carom_advance(world, -1, nullptr, 0, nullptr), CAROM_BAD_VALUE, "duration");
  EXPECT_EQ(keys_of(owned, ball), before);
}

TEST_F(Errors, StructsOfZerosAndUnknownConstants) {
  const carom_wall wall = usual(carom_default_wall);
  EXPECT_FAILS(carom_add_wall(world, &wall, sizeof wall, nullptr), CAROM_BAD_ARGUMENT, "kind");
  EXPECT_FAILS(carom_add_json(world, 4, "{}", nullptr), CAROM_BAD_ARGUMENT, "not 4");
  carom_settings settings = usual(carom_default_settings);
  settings.on_crush = 2;
  EXPECT_FAILS(carom_set_settings(world, &settings, sizeof settings), CAROM_BAD_ARGUMENT,
               "on_crush");
  const carom_advance_options zeros{};
  EXPECT_FAILS(carom_advance(world, 1, &zeros, sizeof zeros, nullptr), CAROM_BAD_VALUE, "threads");
}

TEST_F(Errors, BadScenesAndSnapshotsMakeNoWorld) {
  carom_world* made = nullptr;
  EXPECT_FAILS(carom_world_from_scene("\n\ngravity = 1", &made), CAROM_BAD_VALUE, "scene:3");
  carom_bytes snapshot;
  EXPECT_OK(carom_snapshot(world, nullptr, &snapshot));
  --snapshot.size;
  EXPECT_FAILS(carom_world_restore(&snapshot, &made, nullptr), CAROM_BAD_VALUE, "snapshot");
  EXPECT_EQ(made, nullptr);
}

TEST_F(Errors, ALongMessageIsCutBetweenCharacters) {
  for (std::string name : {"", "x", "xx"}) {
    for (int k = 0; k < 1000; ++k) name += "\xe7\x8e\x89";
    carom_pose pose;
    const nlohmann::json keys{{"name", name}, {"radius", 0}};
    EXPECT_EQ(carom_get_pose(world, add(owned, CAROM_BALL, keys.dump().c_str()), &pose),
              CAROM_BAD_ID);
    EXPECT_THAT(carom_last_error(), testing::EndsWith("\xe7\x8e\x89"));
  }
}

TEST_F(Errors, EachThreadHasItsOwnMessage) {
  EXPECT_EQ(carom_remove(world, 0), CAROM_BAD_ID);
  std::thread([] { EXPECT_FAILS(carom_remove(nullptr, 0), CAROM_BAD_ARGUMENT, "null"); }).join();
  EXPECT_THAT(carom_last_error(), testing::HasSubstr("names no body"));
}

}  // namespace
}  // namespace carom::test
