#include "io/scene/wrap_doubts.hpp"

#include <fmt/format.h>

#include "geometry/periodic_box.hpp"
#include "io/text/text.hpp"
#include "physics/wall_images.hpp"
#include "physics/wall_motion.hpp"
#include "scene/entry_error.hpp"
#include "scene/names.hpp"

namespace carom::io {
namespace {

using geometry::Bounds;

// A wall that is meant to end on an edge may miss it by the rounding of a typed number.
constexpr double edge_slack = 1e-6;

bool holds(const Bounds& outer, const Bounds& inner) {
  return outer.meets({inner.low, inner.low}) && outer.meets({inner.high, inner.high});
}

// A face along a whole period looks the same from both sides of the edge.
bool spans_a_period(const Bounds& face, const Bounds& box) {
  return (face.size().y == 0 && face.low.x <= box.low.x && face.high.x >= box.high.x) ||
         (face.size().x == 0 && face.low.y <= box.low.y && face.high.y >= box.high.y);
}

bool crosses_an_edge(const Wall& wall, const Bounds& box) {
  const physics::WallMotion motion(wall.motion);
  const Vec2 slack = box.size() * edge_slack;
  bool inside = false;
  bool outside = false;
  for (const geometry::Piece& piece : geometry::pieces_of(wall.shape)) {
    if (piece.kind == geometry::PieceKind::line || piece.kind == geometry::PieceKind::vertex)
      continue;
    if (!motion.turns() && spans_a_period(bounds_of(piece), box.grown(-slack))) continue;
    const Bounds range = motion.swept(bounds_of(piece));
    inside = inside || box.grown(-slack).meets(range);
    outside = outside || !holds(box.grown(slack), range);
  }
  return inside && outside;
}

// Whether a ball of this radius could meet one of the images that the wall cannot have.
bool lacks_images(const Wall& wall, const Bounds& box, double radius) {
  if (std::holds_alternative<Line>(wall.shape) || physics::can_repeat(wall)) return false;
  const physics::WallMotion motion(wall.motion);
  const auto nears_an_edge = [&](const geometry::Piece& piece) {
    return !holds(box, motion.swept(bounds_of(piece)).grown(radius + wall.thickness / 2));
  };
  return motion.drift() != Vec2{} ||
         std::ranges::any_of(geometry::pieces_of(wall.shape), nears_an_edge);
}

}  // namespace

std::optional<Error> doubt_about_wrap(const Scene& scene) {
  const auto box = geometry::PeriodicBox::of(scene.settings);
  if (!box) return {};
  double radius = 0;
  for (const BallEntry& entry : scene.balls) {
    radius =
        std::max({radius, scene::largest_radius(entry), entry.ball.grow.value_or(Growth{}).to});
  }
  const bool repeats = scene.settings.wrap_walls;
  const auto is_cut = [&](const Wall& wall) {
    return repeats ? lacks_images(wall, box->bounds(), radius)
                   : crosses_an_edge(wall, box->bounds());
  };
  const auto first = std::ranges::find_if(scene.walls, is_cut);
  if (first == scene.walls.end()) return {};
  const auto index = static_cast<std::size_t>(first - scene.walls.begin());
  const std::string name = excerpt(scene::name_or_numbered(first->name, "wall", index));
  const auto more = std::count_if(first + 1, scene.walls.end(), is_cut);
  const char* const complaint =
      repeats ? "turns or drifts, so wrap_walls does not repeat it, and balls meet it on one side "
                "of the periodic box's edge only"
              : "lies across an edge of the periodic box, and balls meet it on one side only; set "
                "wrap_walls = true to repeat it";
  return Error(fmt::format("the wall {} {}{}", name, complaint,
                           more > 0 ? fmt::format(" ({} more like it)", more) : ""),
               scene::entry_key("wall", index));
}

}  // namespace carom::io
