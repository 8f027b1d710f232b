// Which parts of walls, or of zones, are near a place or a path.
//
// It is a stack of layers, each built once for the outlines that were edited together. A layer goes
// when all its outlines have been edited again, and layers of like size are merged (the logarithmic
// method of Bentley and Saxe, 1980). So an edit costs the building of its own parts, times a
// logarithm.
//
// Promises: it may list too much, but never misses a part, and no result depends on its layers. It
// holds only ids, so it stays valid in a copy of the world.
#pragma once

#include "engine/environment/outlines.hpp"
#include "geometry/piece_index.hpp"
#include "physics/particle.hpp"

namespace carom::engine {

class OutlineIndex {
 public:
  /// The outlines of one layer that drift with one velocity, indexed in the frame that moves with
  /// it. One with an index of its own is listed as a whole, by its first part.
  struct Drift {
    Vec2 velocity{};
    geometry::PieceIndex parts;
    geometry::PieceIndex interiors;  ///< of filled outlines, by their index; some may be gone
    geometry::Bounds clearing{};     ///< that no part ever enters
  };

  /// Takes in the outlines that have changed, or with `anew` all. The queries take the same store.
  void update(const Outlines& outlines, bool anew);

  /// The ids of the lines, which have no bounds and are in no `Drift`.
  [[nodiscard]] std::span<const std::uint32_t> endless() const { return endless_; }
  [[nodiscard]] std::span<const std::shared_ptr<const Drift>> drifts() const { return drifts_; }
  /// The parts of a driven wall that has many, in its own frame; null for other walls.
  [[nodiscard]] const geometry::PieceIndex* own_index(std::uint32_t wall) const {
    return wall < entries_.size() ? entries_[wall].own.get() : nullptr;
  }

  /// Whether a part that a search has listed ever comes into `area`, which is in the frame of its
  /// drift. Unlike the listing, this does not depend on the layers.
  [[nodiscard]] bool may_reach(const Outlines& walls, std::uint32_t id,
                               const geometry::Bounds& area) const;

  /// Whether the ball is within rounding of touching a wall.
  [[nodiscard]] bool any_near(const Outlines& walls, const physics::Particle& ball,
                              double time) const {
    const double reach = ball.radius + tolerance::doubtful * ball.position_error;
    return !walls.empty() && !clear_of(walls, ball.position, reach, time, 0) &&
           any_part_near(walls, ball, time);
  }

  /// True only if a ball that sets out on `path` at `time` touches no wall within `span`.
  [[nodiscard]] bool out_of_reach(const Outlines& walls, const geometry::Parabola& path,
                                  double radius, double position_error, double time,
                                  double span) const {
    const double way = span * (norm1(path.velocity) + span * norm1(path.acceleration));
    return span < never &&
           clear_of(walls, path.position, way + radius + tolerance::doubtful * position_error, time,
                    span);
  }

  /// Calls visit(id) for each part that may be within `margin` of the ball, perhaps more than once.
  template <class Visit>
  void for_parts_near(const Outlines& walls, const physics::Particle& ball, double time,
                      double margin, Visit visit) const {
    for (const std::uint32_t id : endless_) visit(id);
    for (const auto& drift : drifts_) {
      const Vec2 travelled = drift->velocity * time;
      const double reach = ball.radius + margin + padding(ball.position_error, travelled);
      drift->parts.query(
          geometry::Bounds::around(ball.position - travelled, reach), [&](std::uint32_t id) {
            const Outlines::Part& part = walls.part(id);
            const geometry::PieceIndex* own = part.steady ? nullptr : own_index(part.wall);
            if (own == nullptr) return static_cast<void>(visit(id));
            const physics::Frame frame = walls.motion(part.wall).frame_at(time);
            own->query(around(frame, ball.position, reach, time), visit);
          });
    }
  }

  /// Calls visit(outline) for each filled one that may hold the point, perhaps more than once.
  template <class Visit>
  void for_interiors_at(const Outlines& outlines, Vec2 point, double time, Visit visit) const {
    for (const auto& drift : drifts_) {
      const Vec2 travelled = drift->velocity * time;
      drift->interiors.query(geometry::Bounds::around(point - travelled, padding(0, travelled)),
                             [&](std::uint32_t outline) {
                               if (outlines.filled(outline)) visit(outline);
                             });
    }
  }

  /// Holds all that is within `reach` of a point, in a wall's own frame at `time`.
  static geometry::Bounds around(const physics::Frame& frame, Vec2 point, double reach,
                                 double time) {
    const double way = norm1(point) + norm1(frame.center) + norm1(frame.velocity) * time +
                       norm1(point - frame.center) * std::fabs(frame.angle);
    return geometry::Bounds::around(frame.to_local(point), reach + tolerance::drift_padding * way);
  }

  /// What to add to a search's reach for the errors of a ball, and of a frame that has `travelled`.
  static double padding(double position_error, Vec2 travelled) {
    return tolerance::doubtful * (position_error + tolerance::rounding * norm1(travelled));
  }

 private:
  struct Layer {
    std::uint64_t number = 0;
    std::vector<std::uint32_t> members{};  // some have moved on to a later layer
    std::size_t weight = 0;                // the parts of those that have not
    std::size_t drift_count = 0;
  };

  struct Entry {
    std::uint64_t layer = 0;  // its number; 0 for none
    std::uint32_t first_part = none;
    std::uint32_t part_count = 0;
    std::shared_ptr<const geometry::PieceIndex> own{};
  };

  // A quick test that no wall comes within `reach` of a point in the next `span`.
  [[nodiscard]] bool clear_of(const Outlines& walls, Vec2 point, double reach, double time,
                              double span) const {
    return std::min(std::min(point.x - clearing_.low.x, clearing_.high.x - point.x),
                    std::min(point.y - clearing_.low.y, clearing_.high.y - point.y)) > reach ||
           clear_of_layers(walls, point, reach, time, span);
  }
  [[nodiscard]] bool clear_of_layers(const Outlines& walls, Vec2 point, double reach, double time,
                                     double span) const;
  [[nodiscard]] bool clear_of_lines(const Outlines& walls, Vec2 point, double reach, double time,
                                    double span) const;
  [[nodiscard]] bool any_part_near(const Outlines& walls, const physics::Particle& ball,
                                   double time) const;

  void unlist(const Outlines& outlines, std::uint32_t outline);
  void add_layer(const Outlines& outlines, std::vector<std::uint32_t> members, bool fine);
  std::vector<std::uint32_t> take_layer(std::size_t layer);

  std::vector<Layer> layers_;                         // oldest first
  std::vector<std::shared_ptr<const Drift>> drifts_;  // layer by layer
  std::vector<std::uint32_t> endless_;
  geometry::Bounds clearing_{};  // that no wall ever enters
  Paged<Entry> entries_;         // by outline
  std::uint64_t layers_made_ = 0;
};

}  // namespace carom::engine
