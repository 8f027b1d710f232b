// Shapes as points, and the room that a world takes.
#include <numbers>

#include "draw/world_picture.hpp"
#include "geometry/chain.hpp"

namespace carom::draw {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double most_steps = 4096;

// Chords this long stay within a tenth of a pixel of the curve.
double angle_step(double radius, std::optional<double> scale) {
  return scale ? std::fmax(std::sqrt(0.8 / std::max(radius * *scale, 4.0)), full_turn / most_steps)
               : 0.05;
}

std::vector<Vec2> points_on(const Arc& arc, std::optional<double> scale) {
  double sweep = std::min(arc.to - arc.from, full_turn);
  if (sweep < 0) sweep = std::fmod(sweep, full_turn) + full_turn;
  const int steps =
      static_cast<int>(std::fmin(sweep / angle_step(arc.radius, scale), most_steps)) + 1;
  std::vector<Vec2> points;
  for (int i = 0; i <= steps; ++i) {
    const double angle = arc.from + sweep * i / steps;
    points.push_back(arc.center + Vec2{std::cos(angle), std::sin(angle)} * arc.radius);
  }
  return points;
}

// Leaves out its start.
// NOLINTNEXTLINE(misc-no-recursion)
void add_points(const geometry::Edge& edge, std::optional<double> scale,
                std::vector<Vec2>& points) {
  if (edge.bulge == 0 || 4 * std::fabs(edge.bulge) < angle_step(edge.radius(), scale))
    return points.push_back(edge.to);
  for (const geometry::Edge& half : edge.halves()) add_points(half, scale, points);
}

}  // namespace

std::vector<std::vector<Vec2>> outlines_of(const Shape& shape, std::optional<double> scale,
                                           bool solid) {
  if (const auto* line = std::get_if<Line>(&shape)) return {{line->from, line->to}};
  if (const auto* circle = std::get_if<Circle>(&shape))
    return {points_on({circle->center, circle->radius, 0, full_turn}, scale)};
  if (const auto* arc = std::get_if<Arc>(&shape)) return {points_on(*arc, scale)};
  std::vector<geometry::Chain> chains = geometry::chains_of(shape);
  if (solid && chains.size() > 1) geometry::orient(chains, /*holes=*/true);
  std::vector<std::vector<Vec2>> all;
  for (const geometry::Chain& chain : chains) {
    all.push_back({chain.edges.front().from});
    for (const geometry::Edge& edge : chain.edges) add_points(edge, scale, all.back());
  }
  return all;
}

Shape shape_of(const Region& region) {
  return std::visit([](const auto& shape) { return Shape(shape); }, region);
}

Box bounds_of(const World& world) {
  std::optional<Rect> bounds;
  const auto include = [&](Vec2 point, double radius) {
    const Rect around = Rect{point, point}.grown(radius);
    bounds = bounds.value_or(around).with(around.low).with(around.high);
  };
  const auto include_shape = [&](const Shape& shape, const Pose& pose, double radius) {
    for (const std::vector<Vec2>& points : outlines_of(shape)) {
      for (const Vec2 point : points) include(pose.apply(point), radius);
    }
  };
  if (const std::optional<Box>& wrap = world.settings().wrap) include_shape(*wrap, {}, 0);
  for (const WallId id : world.walls()) {
    const Wall wall = world.wall(id);
    include_shape(wall.shape, world.pose(id), wall.thickness / 2);
  }
  for (const ZoneId id : world.zones())
    include_shape(shape_of(world.zone(id).region), world.pose(id), 0);
  for (const BallId id : world.balls()) {
    const Ball ball = world.ball(id);
    include(ball.position, ball.radius);
  }
  Rect all = bounds.value_or(Rect{});
  if (all.size() == Vec2{}) all = all.grown(1);
  return {all.low, all.high};
}

std::vector<Vec2> ball_images(Vec2 center, double radius, const std::optional<Box>& wrap) {
  std::vector<Vec2> images{center};
  if (!wrap) return images;
  const Rect box = rect_between(wrap->corner, wrap->opposite);
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const std::size_t count = images.size();
    const auto repeat = [&](double shift) {
      for (std::size_t i = 0; i < count; ++i) {
        Vec2 image = images[i];
        image.*axis += shift;
        images.push_back(image);
      }
    };
    if (center.*axis - radius < box.low.*axis) repeat(box.size().*axis);
    if (center.*axis + radius > box.high.*axis) repeat(-(box.size().*axis));
  }
  return images;
}

}  // namespace carom::draw
