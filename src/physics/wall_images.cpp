#include "physics/wall_images.hpp"

#include "physics/wall_motion.hpp"

namespace carom::physics {
namespace {

constexpr double most_image_parts = 4e6;

}  // namespace

bool can_repeat(const Wall& wall) {
  const WallMotion motion(wall.motion);
  return !std::holds_alternative<Line>(wall.shape) && !motion.turns() && motion.drift() == Vec2{};
}

std::vector<Vec2> image_shifts(const Wall& wall, const std::optional<Box>& cell, double reach) {
  if (!cell || !can_repeat(wall)) return {};
  const std::vector<WallPart> parts = parts_of(wall);
  geometry::Bounds own;
  for (const WallPart& part : parts) own.include(bounds_of(part.piece).grown(part.margin()));
  own = WallMotion(wall.motion).swept(own);

  const geometry::Bounds box = geometry::bounds_between(cell->corner, cell->opposite);
  const Vec2 period = box.size();
  const geometry::Bounds near =
      box.grown(Vec2{std::min(reach, period.x / 2), std::min(reach, period.y / 2)});
  const Vec2 first{std::ceil((near.low.x - own.high.x) / period.x),
                   std::ceil((near.low.y - own.high.y) / period.y)};
  const Vec2 count{std::floor((near.high.x - own.low.x) / period.x) - first.x + 1,
                   std::floor((near.high.y - own.low.y) / period.y) - first.y + 1};
  if (count.x < 1 || count.y < 1) return {};
  // Nine images are what any wall within the box may need.
  if (count.x * count.y > std::max(9.0, most_image_parts / static_cast<double>(parts.size()))) {
    throw Error("the wall \"" + wall.name +
                    "\" spans so many periods that its copies would have over 4,000,000 pieces; "
                    "with wrap_walls, give only one period of it",
                "wrap_walls");
  }
  std::vector<Vec2> shifts;
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column) {
      const Vec2 shift{(first.x + column) * period.x, (first.y + row) * period.y};
      if (shift != Vec2{}) shifts.push_back(shift);
    }
  }
  return shifts;
}

std::vector<WallPart> parts_of(const Wall& wall, std::uint32_t index,
                               std::span<const Vec2> shifts) {
  std::vector<WallPart> parts = parts_of(wall, index);
  const std::size_t own = parts.size();
  parts.reserve(own * (shifts.size() + 1));
  for (const Vec2 shift : shifts) {
    for (std::size_t k = 0; k < own; ++k) {
      WallPart image = parts[k];
      image.number = static_cast<std::uint32_t>(parts.size());
      image.piece.origin += shift;
      image.piece.scale += geometry::norm1(shift);
      parts.push_back(image);
    }
  }
  return parts;
}

}  // namespace carom::physics
