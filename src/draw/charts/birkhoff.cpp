#include "draw/charts/birkhoff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "geometry/chain.hpp"
#include "io/text/text.hpp"
#include "scene/names.hpp"

namespace carom::draw {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

double within_a_turn(double angle) { return angle - full_turn * std::floor(angle / full_turn); }

double length_of(const geometry::Edge& edge) {
  return edge.bulge == 0 ? length(edge.to - edge.from)
                         : 4 * std::atan(std::fabs(edge.bulge)) * edge.radius();
}

struct Tracer {
  Boundary::Part& part;

  void operator()(const Line& /*line*/) const {
    throw Error(
        fmt::format("a section needs walls with a length, and {} is an endless line; make it a "
                    "segment, or name another wall in [ensemble.record]",
                    io::excerpt(part.name)));
  }
  void operator()(const auto& points) const { follow(points); }
  void operator()(const Box& box) const {
    const auto [left, right] = std::minmax(box.corner.x, box.opposite.x);
    const auto [bottom, top] = std::minmax(box.corner.y, box.opposite.y);
    follow(Box{{left, bottom}, {right, top}});
  }
  void operator()(const Circle& circle) const {
    (*this)(Arc{circle.center, circle.radius, 0, full_turn});
  }
  void operator()(const Arc& arc) const {
    const double angle = within_a_turn(arc.to - arc.from);
    part.arc = arc;
    part.length = arc.radius * (angle > 0 && arc.to - arc.from < full_turn ? angle : full_turn);
  }

  void follow(const Shape& shape) const {
    for (const geometry::Chain& chain : geometry::chains_of(shape))
      part.edges.insert(part.edges.end(), chain.edges.begin(), chain.edges.end());
    for (const geometry::Edge& edge : part.edges) {
      part.edge_starts.push_back(part.length);
      part.length += length_of(edge);
    }
  }
};

void check_not_varied(const Scene& scene, const std::string& name) {
  constexpr std::array<std::string_view, 6> harmless{
      "restitution",        "friction", "tangential_restitution",
      "rolling_resistance", "kick",     "thickness"};
  const std::string prefix = "wall." + name + ".";
  for (const Vary& vary : scene.ensemble.value().vary) {
    if (!vary.key.starts_with(prefix)) continue;
    if (std::ranges::count(harmless, vary.key.substr(prefix.size())) > 0) continue;
    throw Error(fmt::format("a section needs the same walls in every run, and {} varies",
                            io::excerpt(vary.key)));
  }
}

struct Foot {
  double along = 0;
  Vec2 direction{};
};

Foot foot_on(const Arc& arc, double span, Vec2 point) {
  const Vec2 arm = point - arc.center;
  double along = arc.radius * within_a_turn(std::atan2(arm.y, arm.x) - arc.from);
  if (along > span) along = along - span < arc.radius * full_turn - along ? span : 0;
  return {along, perp(arm)};
}

Foot foot_on(const geometry::Edge& edge, Vec2 point) {
  const Vec2 tangent = edge.tangents()[0];
  const Vec2 seen = geometry::turned_back(point - edge.from, tangent);
  const double span = length_of(edge);
  if (edge.bulge == 0) return {std::clamp(seen.x, 0.0, span), tangent};
  const double sense = edge.bulge > 0 ? 1 : -1;
  const double radius = edge.radius();
  // From the arc's middle, so that a point past either end goes to that end.
  const double middle = span / radius / 2;
  const double angle =
      middle +
      std::clamp(std::remainder(std::atan2(seen.x, radius - sense * seen.y) - middle, full_turn),
                 -middle, middle);
  return {angle * radius, geometry::turned(tangent, geometry::unit_at(sense * angle))};
}

Foot foot_on(const Boundary::Part& part, Vec2 point) {
  if (part.arc) return foot_on(*part.arc, part.length, point);
  std::size_t nearest = 0;
  double least = geometry::never;
  for (std::size_t k = 0; k < part.edges.size(); ++k) {
    // No point of an edge is farther from its start than its length.
    const double end = k + 1 < part.edges.size() ? part.edge_starts[k + 1] : part.length;
    if (length_squared(point - part.edges[k].from) >
        geometry::square(least + end - part.edge_starts[k]))
      continue;
    const double distance = part.edges[k].distance_to(point);
    if (distance < least) {
      least = distance;
      nearest = k;
    }
  }
  const Foot foot = foot_on(part.edges[nearest], point);
  return {part.edge_starts[nearest] + foot.along, foot.direction};
}

}  // namespace

Boundary::Boundary(const Scene& scene, const std::string& only) {
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const Wall& wall = scene.walls[i];
    const std::string name = scene::name_or_numbered(wall.name, "wall", i);
    if (!only.empty() && name != only) continue;
    check_not_varied(scene, name);
    Part part{.name = name, .start = length_, .motion = physics::WallMotion(wall.motion)};
    std::visit(Tracer{part}, wall.shape);
    length_ += part.length;
    places_.emplace(name, parts_.size());
    parts_.push_back(std::move(part));
  }
  if (parts_.empty()) throw Error("a section needs [ensemble.record] to select a wall");
}

std::optional<Vec2> Boundary::coordinates(const Hit& hit) const {
  const auto found = places_.find(hit.other);
  if (found == places_.end()) return std::nullopt;
  const Part& part = parts_[found->second];
  const physics::Frame frame = part.motion.frame_at(hit.time);
  const Vec2 point = frame.to_local(hit.position);
  const Foot foot = foot_on(part, point);
  const Vec2 tangent = perp(hit.normal);
  const double sense = dot(tangent, geometry::turned(foot.direction, frame.turn)) < 0 ? -1 : 1;
  const Vec2 leaving = normalize_or(hit.velocity - frame.velocity_at(hit.position), {});
  return Vec2{part.start + foot.along, std::clamp(sense * dot(leaving, tangent), -1.0, 1.0)};
}

}  // namespace carom::draw
