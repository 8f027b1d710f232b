// Owns all that balls move in but cannot change: settings, walls, zones and the periodic box.
//
// Promises: it changes only by edits and by the passing of jumps. The other parts get it as a
// constant.
#pragma once

#include "engine/ball_store.hpp"
#include "engine/environment/wall_store.hpp"
#include "engine/environment/zone_store.hpp"
#include "geometry/periodic_box.hpp"

namespace carom::engine {

class Environment {
 public:
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Vec2 gravity() const { return settings_.gravity; }
  [[nodiscard]] const std::optional<geometry::PeriodicBox>& periodic_box() const { return box_; }
  [[nodiscard]] std::uint64_t most_impacts() const {
    return settings_.max_impacts.value_or(std::numeric_limits<std::uint64_t>::max());
  }
  /// The part of its radius by which a ball that has been stepped may overlap and not be pushed
  /// out.
  [[nodiscard]] double inherited_overlap() const {
    return tolerance::inherited_overlap * settings_.max_overlap;
  }
  /// They must be valid.
  void set_settings(const Settings& settings);

  [[nodiscard]] const WallStore& walls() const { return *walls_; }
  [[nodiscard]] const ZoneStore& zones() const { return *zones_; }
  /// These end all references into the store.
  [[nodiscard]] WallStore& edit_walls() { return walls_.edit(); }
  [[nodiscard]] ZoneStore& edit_zones() { return zones_.edit(); }

  /// Whether an edit of a wall or zone has not yet been settled.
  [[nodiscard]] bool changed() const {
    return !walls_->changed().empty() || !zones_->changed().empty();
  }
  /// When any path next starts over from another pose, or `never`.
  [[nodiscard]] double next_jump() const {
    return std::min(walls_->next_jump(), zones_->next_jump());
  }

  /// What to add to a position for its image nearest to a point that is `apart` from it.
  [[nodiscard]] Vec2 image_shift(Vec2 apart) const {
    return box_ ? box_->image_shift(apart) : Vec2{};
  }

  /// What acts on the ball in the zones that it is in.
  [[nodiscard]] physics::ForceField field_on(const BallStore& balls, std::uint32_t ball) const {
    physics::ForceField field =
        physics::field_on(balls.traits(ball).definition, balls.body(ball).mass, settings_);
    if (!zones_->empty()) zones_->apply(balls.zones(ball), field);
    field.gravity += balls.thrust(ball);
    return field;
  }

  void save(snapshot::WorldState& state) const;
  void load(const snapshot::WorldState& state);
  void write_cache(snapshot::Writer& out) const;
  void read_cache(snapshot::Reader& in);
  void validate(const BallStore& balls, double now) const;

 private:
  Settings settings_;
  std::optional<geometry::PeriodicBox> box_;
  Shared<WallStore> walls_;
  Shared<ZoneStore> zones_;
};

}  // namespace carom::engine
