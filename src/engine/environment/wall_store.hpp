// Owns the walls: their ids and definitions, and with those their outlines.
#pragma once

#include "engine/environment/outlines.hpp"
#include "engine/slots.hpp"
#include "physics/wall_images.hpp"

namespace carom::engine {

class WallStore : public Outlines {
 public:
  /// With its name and epoch filled in, as the wall `index` would have it; `none` for a new one.
  /// Throws `Error` if it is not valid.
  [[nodiscard]] Wall completed(std::uint32_t index, Wall wall, double now) const;
  /// Takes a completed wall, and gives its index.
  std::uint32_t define(std::uint32_t index, Wall wall, double now);
  /// Takes a valid motion that has a path and an epoch.
  void drive(std::uint32_t index, Motion motion, double now);
  void remove(std::uint32_t index);
  /// The box with which walls repeat from their next `define` on.
  void set_cell(const std::optional<Box>& cell) { cell_ = cell; }

  [[nodiscard]] const Slots<Wall>& slots() const { return slots_; }
  [[nodiscard]] const Wall& definition(std::uint32_t wall) const { return walls_[wall]; }
  /// As `physics::fills`, with the wall's images.
  [[nodiscard]] bool fills(std::uint32_t wall, Vec2 center, double radius) const {
    return physics::fills(walls_[wall], shifts_[wall], center, radius);
  }
  /// Null for a wall that has none. It costs no look at the wall until any has had one.
  [[nodiscard]] const double* temperature(std::uint32_t wall) const {
    return heated_ && walls_[wall].temperature ? &*walls_[wall].temperature : nullptr;
  }
  [[nodiscard]] bool any_heated() const { return heated_; }

  void save(snapshot::WorldState& state) const;
  void load(const snapshot::WorldState& state);

 private:
  Slots<Wall> slots_;
  Paged<Wall> walls_;
  Paged<std::vector<Vec2>> shifts_;  // of each wall's images
  std::optional<Box> cell_;
  bool heated_ = false;
};

}  // namespace carom::engine
