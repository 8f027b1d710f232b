#include "stage.hpp"

#include <system_error>
#include <thread>

#include "scene/names.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr std::uint64_t most_balls_built_at_once = 300;

/// What can be shown of a scene that cannot start, so that it can be mended.
World world_as_stated(const Scene& scene) {
  try {
    World world(scene.settings);
    for (const Wall& wall : scene.walls) world.add(wall);
    for (const Zone& zone : scene.zones) world.add(zone);
    for (const BallEntry& entry : scene.balls) {
      if (!entry.scatter) world.add(entry.ball);
    }
    return world;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void Stage::restart() {
  const auto build = [scene = scene()] { return make_world(scene); };
  building_ = std::async(std::launch::deferred, build);
  start_problem_.clear();
  std::uint64_t count = 0;
  for (const BallEntry& entry : scene().balls) count += scene::count_of(entry);
  if (count <= most_balls_built_at_once) {
    finish_loading(true);
    return;
  }
  take_world({});
  try {
    std::packaged_task<World()> task(build);
    std::future<World> built = task.get_future();
    // Detached, so that opening another scene need not wait for this one.
    std::thread(std::move(task)).detach();
    building_ = std::move(built);
  } catch (const std::system_error&) {
    // A browser gives no threads. There the next tick builds it, once "loading" has been shown.
  }
}

void Stage::finish_loading(bool wait) {
  if (!loading()) return;
  if (!wait && building_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
  try {
    take_world(building_.get());
  } catch (const std::exception& error) {
    start_problem_ = error.what();
    take_world(world_as_stated(scene()));
  }
}

void Stage::take_world(World world) {
  walls_ = world.walls();
  walls_.resize(scene().walls.size());
  zones_ = world.zones();
  zones_.resize(scene().zones.size());
  const std::vector<BallId> ids = world.balls();
  balls_.clear();
  std::size_t next = 0;
  for (const BallEntry& entry : scene().balls) {
    std::vector<BallId>& group = balls_.emplace_back();
    const bool placed = !entry.scatter || start_problem_.empty();
    while (placed && group.size() < scene::count_of(entry) && next < ids.size()) {
      group.push_back(ids[next++]);
    }
    if (group.empty()) group.emplace_back();
  }
  playback_ = Playback(std::move(world));
  last_edit_ = 0;
  ++revision_.run;
}

std::string Stage::problem() const {
  if (!start_problem_.empty()) return tr("The scene cannot start: {}", start_problem_);
  const std::string& cause = playback_.stop_message();
  return cause.empty() ? cause : tr("The run has stopped: {}", cause);
}

}  // namespace carom::lab
