// Owns the zones: their ids and definitions, and with those their outlines, which have no vertices.
#pragma once

#include "engine/environment/outlines.hpp"
#include "engine/slots.hpp"
#include "physics/force_field.hpp"

namespace carom::engine {

/// Its edits are as those of `WallStore`.
class ZoneStore : public Outlines {
 public:
  [[nodiscard]] Zone completed(std::uint32_t index, Zone zone, double now) const;
  std::uint32_t define(std::uint32_t index, Zone zone, double now);
  void drive(std::uint32_t index, Motion motion, double now);
  void remove(std::uint32_t index);

  [[nodiscard]] const Slots<Zone>& slots() const { return slots_; }
  [[nodiscard]] const Zone& definition(std::uint32_t zone) const { return zones_[zone]; }
  /// In its own frame.
  [[nodiscard]] const Shape& shape(std::uint32_t zone) const { return shapes_[zone]; }
  [[nodiscard]] bool holds(std::uint32_t zone, Vec2 point, double time) const {
    return geometry::encloses(shapes_[zone], motion(zone).frame_at(time).to_local(point));
  }

  /// Whether it does more to a ball than tell of it.
  [[nodiscard]] bool acts(std::uint32_t zone) const { return physics::acts(zones_[zone]); }
  /// Overrides `field` with what the zones `inside` state. The one that was added last wins.
  void apply(std::span<const std::uint32_t> inside, physics::ForceField& field) const;

  void save(snapshot::WorldState& state) const;
  void load(const snapshot::WorldState& state);

 private:
  Slots<Zone> slots_;
  Paged<Zone> zones_;
  Paged<Shape> shapes_;
};

}  // namespace carom::engine
