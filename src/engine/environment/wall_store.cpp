#include "engine/environment/wall_store.hpp"

#include "definitions/validate.hpp"

namespace carom::engine {

Wall WallStore::completed(std::uint32_t index, Wall wall, double now) const {
  if (wall.name.empty()) {
    wall.name = index == none ? "wall" + std::to_string(slots_.added()) : definition(index).name;
  }
  definitions::validate(wall, wall.name);
  physics::image_shifts(wall, cell_);  // refuses too many
  if (!wall.motion.epoch) wall.motion.epoch = now;
  return wall;
}

std::uint32_t WallStore::define(std::uint32_t index, Wall wall, double now) {
  std::vector<Vec2> shifts = physics::image_shifts(wall, cell_);
  if (index == none) index = slots_.take();
  walls_.fit(slots_.size());
  shifts_.fit(slots_.size());
  set_outline(index, physics::parts_of(wall, index, shifts), wall.solid, wall.motion, now);
  shifts_.edit(index) = std::move(shifts);
  heated_ = heated_ || wall.temperature;
  walls_.edit(index) = std::move(wall);
  return index;
}

void WallStore::drive(std::uint32_t index, Motion motion, double now) {
  if (cell_) {  // on its new way it may need other images
    Wall wall = walls_[index];
    wall.motion = std::move(motion);
    define(index, std::move(wall), now);
    return;
  }
  set_motion(index, motion, now);
  walls_.edit(index).motion = std::move(motion);
}

void WallStore::remove(std::uint32_t index) {
  slots_.release(index);
  remove_outline(index);
  walls_.edit(index) = {};
}

void WallStore::save(snapshot::WorldState& state) const {
  state.wall_ids = slots_.saved();
  for (std::uint32_t wall = 0; wall < slots_.size(); ++wall) {
    if (slots_.used(wall)) state.walls.push_back(definition(wall));
  }
}

void WallStore::load(const snapshot::WorldState& state) {
  slots_ = Slots<Wall>(state.wall_ids);
  cell_ = physics::cell_of(state.settings);
  fit(slots_.size());
  auto next = state.walls.begin();
  for (std::uint32_t wall = 0; wall < slots_.size(); ++wall) {
    if (slots_.used(wall)) define(wall, *next++, state.time);
  }
}

}  // namespace carom::engine
