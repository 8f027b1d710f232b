// Short ways to call the C API in a test.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "carom/carom.h"

#define EXPECT_OK(call) EXPECT_EQ(call, CAROM_OK) << carom_last_error()

#define EXPECT_FAILS(call, code, words)                         \
  do {                                                          \
    EXPECT_EQ(call, code);                                      \
    EXPECT_THAT(carom_last_error(), testing::HasSubstr(words)); \
  } while (false)

namespace carom::test {

using Owned = std::unique_ptr<carom_world, decltype(&carom_world_destroy)>;

inline Owned own(carom_world* world) { return {world, carom_world_destroy}; }

inline Owned from_scene(const char* text) {
  carom_world* world = nullptr;
  EXPECT_OK(carom_world_from_scene(text, &world));
  return own(world);
}

template <class Struct>
Struct usual(carom_result (*fill)(Struct*, size_t)) {
  Struct value;
  EXPECT_OK(fill(&value, sizeof value));
  return value;
}

inline carom_id add(const Owned& world, carom_kind kind, const char* json) {
  carom_id id = 0;
  EXPECT_OK(carom_add_json(world.get(), kind, json, &id));
  return id;
}

inline nlohmann::json keys_of(const Owned& world, carom_id id) {
  const char* json = "null";
  EXPECT_OK(carom_get_json(world.get(), id, &json));
  return nlohmann::json::parse(json);
}

inline carom_state state_of(const Owned& world, carom_id ball) {
  carom_state state{};
  EXPECT_OK(carom_states(world.get(), &ball, 1, &state, sizeof state));
  return state;
}

inline carom_stop advance_to(const Owned& world, double time,
                             const carom_advance_options* options = nullptr) {
  carom_stop stop = -1;
  EXPECT_OK(carom_advance_to(world.get(), time, options, sizeof *options, &stop));
  return stop;
}

inline std::vector<carom_event> events_of(const Owned& world) {
  const carom_event* events = nullptr;
  size_t count = 0;
  EXPECT_OK(carom_events(world.get(), sizeof *events, &events, &count));
  return {events, events + count};
}

MATCHER_P2(IsAt, x, y, "") {
  *result_listener << "(" << arg.x << ", " << arg.y << ")";
  return std::abs(arg.x - x) < 1e-9 && std::abs(arg.y - y) < 1e-9;
}

}  // namespace carom::test
