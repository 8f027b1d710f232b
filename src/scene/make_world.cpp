#include "scene/make_world.hpp"

#include <charconv>

#include "scene/check_scene.hpp"
#include "scene/entry_error.hpp"
#include "scene/expand.hpp"
#include "scene/names.hpp"

namespace carom {
namespace {

/// A world's key "ball.N" counts balls; a scene's counts entries, which may hold many.
std::string key_by_entry(const Scene& scene, const std::string& key) {
  constexpr std::string_view prefix = "ball.";
  if (!key.starts_with(prefix)) return key;
  std::uint64_t ball = 0;
  std::from_chars(key.data() + prefix.size(), key.data() + key.size(), ball);
  for (std::size_t index = 0; index < scene.balls.size(); ++index) {
    const std::uint64_t count = scene::count_of(scene.balls[index]);
    if (ball < count) return scene::entry_key("ball", index);
    ball -= count;
  }
  return {};
}

}  // namespace

World scene::world_without_balls(const Scene& scene) {
  World world(scene.settings);
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    scene::in_entry("wall", i, [&] { world.add(scene.walls[i]); });
  }
  for (std::size_t i = 0; i < scene.zones.size(); ++i) {
    scene::in_entry("zone", i, [&] { world.add(scene.zones[i]); });
  }
  world.separate();  // builds the indexes, which copies then need not
  return world;
}

void scene::add_balls(const Scene& scene, World& world) {
  scene::for_each_ball(scene, [&](const Ball& ball) { world.add(ball); });
  try {
    world.separate();
  } catch (const Error& error) {
    throw Error(error.what(), key_by_entry(scene, error.key()));
  }
}

World make_world(const Scene& scene) {
  scene::check_world(scene);
  World world = scene::world_without_balls(scene);
  scene::add_balls(scene, world);
  return world;
}

}  // namespace carom
