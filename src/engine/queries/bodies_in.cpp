#include "carom/queries.hpp"
#include "definitions/validate_shape.hpp"
#include "engine/queries/lookup.hpp"

namespace carom {
namespace {

using geometry::Piece;

// Unlike a zone's, this circle may be a point.
const Region& checked(const Region& shape) {
  const definitions::Rules rules;
  try {
    const auto* circle = std::get_if<Circle>(&shape);
    if (circle == nullptr) {
      definitions::validate_region(rules, shape);
    } else {
      rules.vector("circle.center", circle->center);
      rules.amount("circle.radius", circle->radius);
    }
    return shape;
  } catch (const Error& error) {
    throw Error(std::string("bodies_in: ") + error.what(), error.key());
  }
}

// A region, and what reaches into it.
class Area {
 public:
  explicit Area(const Region& region) : shape_(geometry::shape_of(checked(region))) {
    if (const auto* circle = std::get_if<Circle>(&shape_)) {
      bounds_ = geometry::Bounds::around(circle->center, circle->radius);
      return;
    }
    edges_ = geometry::pieces_of(shape_);
    std::erase_if(edges_, [](const Piece& it) { return it.kind == geometry::PieceKind::vertex; });
    for (const Piece& edge : edges_) bounds_.include(bounds_of(edge));
  }

  [[nodiscard]] const geometry::Bounds& bounds() const { return bounds_; }
  [[nodiscard]] Vec2 some_point() const {
    const auto* circle = std::get_if<Circle>(&shape_);
    return circle != nullptr ? circle->center : edges_.front().origin;
  }

  [[nodiscard]] bool meets(Vec2 center, double radius) const {
    if (const auto* circle = std::get_if<Circle>(&shape_)) {
      return length(center - circle->center) <= circle->radius + radius;
    }
    return bounds_.grown(radius).meets({center, center}) &&
           (geometry::encloses(shape_, center) ||
            std::ranges::any_of(
                edges_, [&](const Piece& edge) { return distance_to(edge, center) <= radius; }));
  }

  // Either it lies within, or a point that goes round the region's edge touches it.
  [[nodiscard]] bool meets(const physics::WallPart& part, const physics::Frame& frame) const {
    if (const auto* circle = std::get_if<Circle>(&shape_)) {
      return part.distance_to(frame.to_local(circle->center)) <= circle->radius + part.half_width;
    }
    Piece piece = part.piece;
    const Vec2 toward = piece.kind == geometry::PieceKind::circle ? Vec2{1, 0} : piece.first;
    if (geometry::encloses(shape_, frame.to_world(piece.origin + toward * piece.size))) return true;
    piece.front_only = piece.size == 0;
    return std::ranges::any_of(edges_, [&](const Piece& edge) {
      const geometry::Parabola path{frame.to_local(edge.origin),
                                    geometry::turned_back(edge.first, frame.turn)};
      const double error = tolerance::rounding * (edge.scale + piece.scale);
      return part.distance_to(path.position) <= part.half_width + error ||
             geometry::first_touch(piece, path, {part.half_width, {error}}, edge.size) <= edge.size;
    });
  }

 private:
  Shape shape_;
  std::vector<Piece> edges_;  // none for a circle
  geometry::Bounds bounds_;
};

template <class Body>
void append(std::vector<BodyId>& all, std::vector<std::uint32_t> found,
            const engine::Slots<Body>& slots) {
  engine::sort_unique(found);
  std::ranges::sort(found, {}, [&](std::uint32_t index) { return slots.serial(index); });
  for (const std::uint32_t index : found) all.emplace_back(slots.id(index));
}

// `holds` tells whether a filled outline holds a point of its own frame.
template <class Holds>
std::vector<std::uint32_t> outlines_in(const Area& area, const engine::Outlines& outlines,
                                       const engine::OutlineIndex& index,
                                       std::optional<Layers> layers, double now, Holds holds) {
  const auto counts = [&](const physics::WallPart& part) {
    return engine::Outlines::in_use(part) && (!layers || layers->meets(part.layers));
  };
  std::vector<std::uint32_t> found = engine::interiors_at(outlines, index, area.some_point(), now);
  std::erase_if(found, [&](std::uint32_t outline) {
    return !counts(outlines.parts_of(outline).front()) ||
           !holds(outline, outlines.motion(outline).frame_at(now).to_local(area.some_point()));
  });
  engine::for_parts_in(outlines, index, area.bounds(), now, [&](const physics::WallPart& part) {
    if (!counts(part) || part.meets == physics::WallPart::Meets::points ||
        (!found.empty() && found.back() == part.wall))
      return;
    if (area.meets(part, outlines.motion(part.wall).frame_at(now))) found.push_back(part.wall);
  });
  return found;
}

}  // namespace

std::vector<BodyId> bodies_in(const World& world, const Region& region,
                              std::optional<Layers> layers) {
  const Area area(region);
  const engine::Simulator& simulator = engine::simulator_of(world);
  const engine::WallStore& walls = simulator.environment().walls();
  const engine::ZoneStore& zones = simulator.environment().zones();

  std::vector<std::uint32_t> balls;
  const auto try_ball = [&](std::uint32_t ball) {
    const physics::Particle state = simulator.particle(ball);
    if ((!layers || layers->meets(simulator.balls().layers(ball))) &&
        area.meets(state.position, state.radius))
      balls.push_back(ball);
  };
  engine::for_unindexed_balls(simulator, try_ball);
  engine::for_indexed_balls(simulator, area.bounds(), try_ball);

  std::vector<BodyId> all;
  append(all, std::move(balls), simulator.balls().slots());
  append(all,
         outlines_in(area, walls, simulator.broad_phase().walls(), layers, world.time(),
                     [&](std::uint32_t wall, Vec2 point) { return walls.fills(wall, point, 0); }),
         walls.slots());
  append(all,
         outlines_in(area, zones, simulator.broad_phase().zones(), {}, world.time(),
                     [&](std::uint32_t zone, Vec2 point) {
                       return geometry::encloses(zones.shape(zone), point);
                     }),
         zones.slots());
  return all;
}

}  // namespace carom
