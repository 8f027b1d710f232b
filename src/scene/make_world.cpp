#include "carom/scene.hpp"
#include "scene/check_scene.hpp"
#include "scene/entry_error.hpp"
#include "scene/expand.hpp"

namespace carom {

World make_world(const Scene& scene) {
  scene::check_scene(scene);
  World world(scene.settings);
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    scene::in_entry("wall", i, [&] { world.add(scene.walls[i]); });
  }
  for (std::size_t i = 0; i < scene.zones.size(); ++i) {
    scene::in_entry("zone", i, [&] { world.add(scene.zones[i]); });
  }
  scene::for_each_ball(scene, [&](const Ball& ball) { world.add(ball); });
  world.separate();
  return world;
}

}  // namespace carom
