#include "scene/wall_clearance.hpp"

#include <algorithm>
#include <utility>

namespace carom::scene {
namespace {

// In roundings: far enough from a wall that the engine cannot doubt which side a point is on.
constexpr double least_distance = 1024;

Bounds in_world(const physics::Frame& frame, const Bounds& local) {
  Bounds bounds;
  for (const double x : {local.low.x, local.high.x}) {
    for (const double y : {local.low.y, local.high.y}) bounds.include(frame.to_world({x, y}));
  }
  return bounds;
}

}  // namespace

WallClearance::WallClearance(const std::vector<Wall>& walls) : walls_(walls) {
  std::vector<Part> parts;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Wall& wall = walls[index];
    frames_.push_back(physics::WallMotion(wall.motion).frame_at(0));
    Bounds whole;
    for (const geometry::Piece& piece : geometry::pieces_of(wall.shape)) {
      if (piece.kind == geometry::PieceKind::line) {
        lines_.push_back({{}, index, piece});
      } else if (piece.kind != geometry::PieceKind::vertex) {  // a face's distance has its ends
        const Bounds area = in_world(frames_.back(), bounds_of(piece));
        parts.push_back({area.grown(wall.thickness / 2), index, piece});
        whole.include(area);
      }
    }
    if (wall.solid) parts.push_back({whole, index, std::nullopt});
  }
  parts_ = BoundsTree<Part>(std::move(parts));
}

bool WallClearance::blocks(const Part& part, Vec2 center, double radius, double rounding) const {
  const Wall& wall = walls_[part.wall];
  const Vec2 local = frames_[part.wall].to_local(center);
  if (!part.piece) return geometry::encloses(wall.shape, local);
  const bool solid_behind = part.piece->kind == geometry::PieceKind::line && !wall.one_way;
  const double distance =
      solid_behind ? standing(*part.piece, local).distance : distance_to(*part.piece, local);
  return distance < std::max(radius + wall.thickness / 2 - rounding, least_distance * rounding);
}

bool WallClearance::is_clear(Vec2 center, double radius, double rounding) const {
  const auto in_the_way = [&](const Part& part) { return blocks(part, center, radius, rounding); };
  return std::ranges::none_of(lines_, in_the_way) &&
         !parts_.any(Bounds::around(center, radius + least_distance * rounding), in_the_way);
}

}  // namespace carom::scene
