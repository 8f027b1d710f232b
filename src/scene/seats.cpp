#include "scene/seats.hpp"

#include "curves/source.hpp"
#include "geometry/chain.hpp"
#include "physics/wall_motion.hpp"
#include "physics/wall_parts.hpp"
#include "scene/bounds_tree.hpp"

namespace carom::scene {
namespace {

struct Placed {
  Bounds area;
  Start start;
};

// How near to its curves a ball must start; nothing for a shape without any. Unless it is `sure`
// that the shape still follows its source, which is slow to tell, this is only a bound.
std::optional<double> stray_of(const Shape& shape, bool sure) {
  return std::visit(
      [&]<class List>(const List& list) -> std::optional<double> {
        if constexpr (requires { list.bulges; }) {
          if (list.bulges.empty()) return std::nullopt;
          Bounds bounds;
          for (const Vec2 point : list.points) bounds.include(point);
          const double size = std::max(bounds.size().x, bounds.size().y);
          const double least = tolerance::curve_seat * size;
          const double stated = list.source ? list.source->tolerance.value_or(0) : 0;
          if (stated <= least || (sure && curves::true_source(shape) == nullptr)) return least;
          return std::min(stated, tolerance::curve_joint * size);
        }
        return std::nullopt;
      },
      shape);
}

std::optional<Seat> seat_on(const geometry::Piece& piece, const Wall& wall,
                            const physics::Frame& frame, double stray, const Start& start,
                            Vec2 gravity) {
  const Ball& ball = *start.ball;
  const geometry::Standing at = geometry::standing(piece, frame.to_local(ball.position));
  const double reach = ball.radius + wall.thickness / 2;
  const Vec2 outward = geometry::turned(at.normal, frame.turn);
  const Vec2 relative = start.velocity - frame.velocity_at(ball.position);
  const Vec2 pull =
      gravity + ball.force / ball.mass - frame.acceleration_at(ball.position, start.velocity);
  const double rate = dot(relative, outward);
  for (const int side : {1, -1}) {
    const double gap = side * at.distance - reach;
    const double radius = at.radius + side * reach;
    const double opening =
        side * (dot(pull, outward) + geometry::square(cross(outward, relative)) / radius);
    // Directions are off too, by about as much as would make a hop of a few tolerances.
    if (at.inset >= 0 && radius > 0 && std::fabs(gap) <= stray &&
        !(wall.one_way && side != piece.front_side()) && opening < 0 &&
        rate * rate <= -2 * opening * tolerance::seat_hop * stray) {
      return Seat{ball.position - outward * (side * gap), start.velocity - outward * rate};
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_curves(const Scene& scene) {
  return std::ranges::any_of(scene.walls, [](const Wall& wall) {
    const auto* polygon = std::get_if<Polygon>(&wall.shape);
    const auto* polyline = std::get_if<Polyline>(&wall.shape);
    return (polygon != nullptr && !polygon->bulges.empty()) ||
           (polyline != nullptr && !polyline->bulges.empty());
  });
}

// The balls are indexed and not the arcs, since an ensemble asks anew for each run of one ball.
std::map<std::size_t, Seat> find_seats(const Scene& scene, const std::vector<Start>& starts) {
  std::vector<Placed> all;
  all.reserve(starts.size());
  for (const Start& start : starts)
    all.push_back({Bounds::around(start.ball->position, start.ball->radius), start});
  const BoundsTree<Placed> balls(std::move(all));
  std::map<std::size_t, Seat> seats;
  for (const Wall& wall : scene.walls) {
    const std::optional<double> stray = stray_of(wall.shape, false);
    if (!stray) continue;
    std::optional<double> sure;
    const physics::Frame frame = physics::WallMotion(wall.motion).frame_at(0);
    const auto try_edge = [&](const geometry::Edge& edge, bool /*first*/) {
      if (edge.bulge == 0) return;
      const Bounds near =
          geometry::Edge{frame.to_world(edge.from), frame.to_world(edge.to), edge.bulge}
              .bounds()
              .grown(wall.thickness / 2 + *stray);
      static_cast<void>(balls.any(near, [&](const Placed& it) {
        const Ball& ball = *it.start.ball;
        if (!ball.layers.meets(wall.layers) || seats.contains(it.start.entry)) return false;
        const geometry::Piece arc =
            geometry::pieces_of(Polyline{{edge.from, edge.to}, {edge.bulge}}).front();
        std::optional<geometry::Piece> ellipse =
            ball.radius == 0 ? physics::ellipse_for_points(wall) : std::nullopt;
        if (ellipse) ellipse->hollow = true;
        const auto seat_within = [&](double near_enough) {
          return seat_on(ellipse.value_or(arc), wall, frame, near_enough, it.start,
                         scene.settings.gravity);
        };
        if (!seat_within(*stray)) return false;
        if (!sure) sure = stray_of(wall.shape, true);
        if (const auto seat = seat_within(sure.value_or(0))) seats.emplace(it.start.entry, *seat);
        return false;
      }));
    };
    if (const auto* polygon = std::get_if<Polygon>(&wall.shape))
      geometry::for_each_edge(*polygon, try_edge);
    if (const auto* line = std::get_if<Polyline>(&wall.shape))
      geometry::for_each_edge(*line, try_edge);
  }
  return seats;
}

}  // namespace carom::scene
