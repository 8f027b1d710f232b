// The kinds of random scene that properties are tried on. None has lasting contact between balls.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/random_scene.hpp"

namespace carom::test {

struct Family {
  std::string name;
  Features features;
};

inline std::vector<Family> families() {
  return {
      {"elastic", {.points = true, .one_way = true}},
      {"equal sizes", {.balls = 40, .duration = 3, .mixed_sizes = false}},
      {"falling", {.gravity = true, .points = true, .one_way = true}},
      {"falling through one another", {.gravity = true, .points = true, .ball_collisions = false}},
      {"open", {.enclosure = false, .gravity = true, .points = true}},
      {"inelastic and rough", {.inelastic = true, .friction = true, .points = true}},
      {"pinball",
       {.gravity = true, .points = true, .one_way = true, .kicks = true, .moving_walls = true}},
      {"zones", {.gravity = true, .points = true, .zones = true}},
      {"wrap", {.wrap = true, .gravity = true, .points = true, .one_way = true, .zones = true}},
      {"rough wrap",
       {.wrap = true, .inelastic = true, .friction = true, .kicks = true, .moving_walls = true}},
  };
}

/// Calls `check(scene, seed)` for each seed, up to the first that fails.
template <class Check>
void for_each_scene(const Features& features, std::uint64_t seeds, const Check& check) {
  for (std::uint64_t seed = 0; seed < seed_count(seeds) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(random_scene(seed, features), seed);
  }
}

template <class Check>
void for_each_scene(std::uint64_t seeds, const Check& check) {
  for (const Family& family : families()) {
    SCOPED_TRACE("family: " + family.name);
    for_each_scene(family.features, seeds, check);
  }
}

inline double end_of(const Scene& scene) { return scene.until.value_or(0); }

}  // namespace carom::test
