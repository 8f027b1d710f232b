// Scenes from text, and all of their runs in a list.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "carom/ensemble.hpp"
#include "carom/io.hpp"

namespace carom::test {

/// Within a test, `Run` names a function of GoogleTest.
using Row = Run;

inline Scene toml(const std::string& text) { return parse_scene(text, SceneFormat::toml, "file"); }

inline std::vector<Row> rows_of(const Scene& scene, const EnsembleOptions& options = {}) {
  std::vector<Row> rows;
  run_ensemble(
      scene, [&](const Row& row) { rows.push_back(row); }, options);
  return rows;
}

inline Scene sinai_table(std::uint64_t count, std::uint64_t impacts) {
  Scene scene = toml(R"(
    ball = [{count = 1, layout = "random", region = [[0, 0], [1, 1]], radius = 0, speed = 1}]
    wall = [{box = [[0, 0], [1, 1]]},
            {name = "disc", circle = {center = [0.5, 0.5], radius = 0.25}, solid = true}])");
  scene.ensemble = {.count = count, .seed = 1, .max_impacts = impacts};
  return scene;
}

}  // namespace carom::test
