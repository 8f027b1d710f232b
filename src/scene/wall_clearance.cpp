#include "scene/wall_clearance.hpp"

#include <algorithm>
#include <utility>

namespace carom::scene {
namespace {

using tolerance::site_clearance;

Bounds in_world(const physics::Frame& frame, const Bounds& local) {
  Bounds bounds;
  for (const double x : {local.low.x, local.high.x}) {
    for (const double y : {local.low.y, local.high.y}) bounds.include(frame.to_world({x, y}));
  }
  return bounds;
}

}  // namespace

WallClearance::WallClearance(const std::vector<Wall>& walls, const Settings& settings)
    : walls_(walls) {
  std::vector<Part> parts;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Wall& wall = walls[index];
    frames_.push_back(physics::WallMotion(wall.motion).frame_at(0));
    shifts_.push_back(physics::image_shifts(wall, physics::cell_of(settings)));
    Bounds whole;
    for (const physics::WallPart& face : physics::parts_of(wall, 0, shifts_.back())) {
      const geometry::Piece& piece = face.piece;
      if (piece.kind == geometry::PieceKind::line) {
        lines_.push_back({{}, index, face});
      } else if (piece.kind != geometry::PieceKind::vertex) {  // a face's distance has its ends
        const Bounds area = in_world(frames_.back(), bounds_of(piece));
        parts.push_back({area.grown(face.half_width), index, face});
        whole.include(area);
      }
    }
    if (wall.solid) parts.push_back({whole, index, std::nullopt});
  }
  parts_ = BoundsTree<Part>(std::move(parts));
}

bool WallClearance::blocks(const Part& part, Vec2 center, double radius,
                           const std::optional<Layers>& layers, double rounding) const {
  const Wall& wall = walls_[part.wall];
  if (layers && !layers->meets(wall.layers)) return false;
  const Vec2 local = frames_[part.wall].to_local(center);
  if (!part.face) return physics::fills(wall, shifts_[part.wall], local, radius);
  return part.face->is_for(radius) &&
         part.face->distance_to(local) <
             std::max(radius + part.face->half_width - rounding, site_clearance * rounding);
}

bool WallClearance::is_clear(Vec2 center, double radius, const std::optional<Layers>& layers,
                             double rounding) const {
  const auto in_the_way = [&](const Part& part) {
    return blocks(part, center, radius, layers, rounding);
  };
  return std::ranges::none_of(lines_, in_the_way) &&
         !parts_.any(Bounds::around(center, radius + site_clearance * rounding), in_the_way);
}

bool WallClearance::lets_through(const Layers& layers) const {
  return std::ranges::any_of(walls_, [&](const Wall& wall) { return !layers.meets(wall.layers); });
}

}  // namespace carom::scene
