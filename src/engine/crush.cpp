#include "engine/crush.hpp"

#include <numbers>

#include "geometry/chain.hpp"

namespace carom::engine {
namespace {

constexpr std::size_t most_names = 6;

template <class NameOf>
std::string list_of(const std::string& kind, std::span<const std::uint32_t> indices,
                    NameOf name_of) {
  const std::size_t shown = std::min(indices.size(), most_names);
  std::string text = "the " + kind + (indices.size() > 1 ? "s " : " ");
  for (std::size_t k = 0; k < shown; ++k) {
    if (k > 0) text += k + 1 == indices.size() ? " and " : ", ";
    text += '"' + name_of(indices[k]) + '"';
  }
  if (shown < indices.size()) text += " and " + std::to_string(indices.size() - shown) + " more";
  return text;
}

// Within its outline; `never` for a shape that is no single closed one.
double area_within(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return geometry::PeriodicBox(*box).area();
  if (const auto* circle = std::get_if<Circle>(&shape))
    return std::numbers::pi * circle->radius * circle->radius;
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || !polygon->starts.empty()) return never;
  return std::fabs(geometry::chains_of(shape).front().area());
}

// The share that balls cover of the smallest closed wall about this one, or else of the periodic
// box.
std::optional<double> area_fraction_about(const Context& context, std::uint32_t ball) {
  const WallStore& walls = context.walls();
  const std::optional<geometry::PeriodicBox>& box = context.environment.periodic_box();
  const auto holds = [&](std::uint32_t wall, std::uint32_t it) {
    const physics::Frame frame = walls.motion(wall).frame_at(context.now);
    return geometry::encloses(walls.definition(wall).shape,
                              frame.to_local(context.smooth_particle(it).position));
  };
  double area = box ? box->area() : never;
  std::uint32_t vessel = none;
  for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
    if (!walls.slots().used(wall)) continue;
    const double own = area_within(walls.definition(wall).shape);
    if (own >= area || !holds(wall, ball)) continue;
    area = own;
    vessel = wall;
  }
  if (area == never) return {};
  double covered = 0;
  for (std::uint32_t it = 0; it < context.balls.size(); ++it) {
    if (context.balls.flight(it).present() && (vessel == none || holds(vessel, it)))
      covered += std::numbers::pi * geometry::square(context.smooth_particle(it).radius);
  }
  return covered / area;
}

}  // namespace

Crush crush_of(std::vector<std::uint32_t> balls, std::vector<std::uint32_t> walls) {
  sort_unique(balls);
  sort_unique(walls);
  return {std::move(balls), std::move(walls)};
}

std::string describe(const Crush& crush, const BallStore& balls, const WallStore& walls) {
  std::string text =
      "there is no room for " +
      list_of("ball", crush.balls, [&](std::uint32_t ball) { return balls.name(ball); });
  if (!crush.walls.empty()) {
    text += " against " + list_of("wall", crush.walls,
                                  [&](std::uint32_t wall) { return walls.definition(wall).name; });
  }
  return crush.in_wrap_box ? text + " inside the wrap box" : text;
}

std::string describe_jam(const Crush& crush, const Context& context) {
  const auto grower = std::ranges::find_if(crush.balls, [&](std::uint32_t ball) {
    const std::optional<Growth>& grow = context.balls.traits(ball).definition.grow;
    return context.balls.flight(ball).present() && grow &&
           grow->to > context.smooth_particle(ball).radius;
  });
  if (grower == crush.balls.end()) return {};
  const std::optional<double> fraction = area_fraction_about(context, *grower);
  const bool stepped = fraction && context.balls.flight(*grower).clustered();
  return "; growth has jammed" +
         (fraction ? " at the area fraction " + std::to_string(*fraction) : "") +
         (stepped ? ", with the overlap that max_overlap allows" : "");
}

}  // namespace carom::engine
