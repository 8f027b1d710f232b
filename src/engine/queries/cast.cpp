#include "carom/queries.hpp"
#include "definitions/rules.hpp"
#include "engine/queries/lookup.hpp"

namespace carom {
namespace {

using engine::OutlineIndex;
using geometry::Bounds;
using geometry::never;
using geometry::norm1;
using geometry::Piece;
using geometry::PieceKind;

// Among the balls a cast goes on by this many cells at a time.
constexpr double cells_per_stride = 3;

// Takes bodies one by one, and keeps the first hit. The cast's direction has length 1, so its time
// is its distance.
class Caster {
 public:
  Caster(const World& world, const Cast& cast)
      : simulator_(engine::simulator_of(world)),
        walls_(simulator_.environment().walls()),
        index_(simulator_.broad_phase().walls()),
        now_(world.time()),
        cast_(cast),
        limit_(cast.distance) {}

  std::optional<CastHit> run() {
    start_in_solids();
    search_walls();
    search_balls();
    return first_;
  }

 private:
  [[nodiscard]] Vec2 at(double distance) const { return cast_.from + cast_.direction * distance; }

  [[nodiscard]] bool heeds(const physics::WallPart& part) const {
    return cast_.layers.meets(part.layers) && BodyId(walls_.slots().id(part.wall)) != cast_.ignore;
  }

  [[nodiscard]] geometry::Parabola seen_from(const physics::Frame& frame) const {
    return {frame.to_local(cast_.from), geometry::turned_back(cast_.direction, frame.turn)};
  }

  // The normal is against the cast's direction. Nothing if the cast only grazes the piece.
  [[nodiscard]] std::optional<CastHit> hit_on(const physics::WallPart& part,
                                              const physics::Frame& frame, BodyId body) const {
    const Piece& piece = part.piece;
    const geometry::Parabola path = seen_from(frame);
    const double position_error =
        tolerance::rounding *
            (norm1(cast_.from) + norm1(frame.center) + piece.scale + cast_.radius) +
        (piece.smooth ? piece.wobble * (cast_.radius + part.half_width) : 0);
    const double angle_error = tolerance::normal_rounding + piece.wobble;
    const double distance = geometry::first_touch(
        piece, path,
        {cast_.radius + part.half_width, {position_error, angle_error}, 0, part.one_way});
    if (distance == never || distance > limit_) return std::nullopt;
    const Vec2 normal =
        normalize_or(geometry::standing(piece, path.at(distance)).normal, -path.velocity);
    const double approach = -dot(normal, path.velocity);
    if (std::fabs(approach) <= angle_error) return std::nullopt;
    return hit_at(distance, geometry::turned(approach > 0 ? normal : -normal, frame.turn), body);
  }

  [[nodiscard]] CastHit hit_at(double distance, Vec2 normal, BodyId body) const {
    return {body, distance, at(distance), at(distance) - normal * cast_.radius, normal};
  }

  // Of hits at one distance, a wall's comes before a ball's, and then the lesser id.
  void keep(const CastHit& hit) {
    const auto rank = [](const CastHit& it) {
      return std::tuple(it.distance, std::holds_alternative<BallId>(it.body), it.body);
    };
    if (first_ && rank(*first_) <= rank(hit)) return;
    first_ = hit;
    limit_ = hit.distance;
  }

  // A ball that has sunk a little into a floor passes its joints, as it does when it rolls.
  [[nodiscard]] bool in_a_face(const CastHit& hit, double half_width) const {
    bool found = false;
    const Vec2 vertex = hit.position - hit.normal * (cast_.radius + half_width);
    const auto covers = [&](const physics::WallPart& face) {
      if (found || !face.piece.flat() || !heeds(face)) return;
      const physics::Frame frame = walls_.motion(face.wall).frame_at(now_);
      const geometry::Standing ball = geometry::standing(face.piece, frame.to_local(hit.position));
      const double side = ball.distance > 0 ? 1 : -1;
      const double error =
          tolerance::doubtful * tolerance::rounding * (face.piece.scale + norm1(hit.position));
      const double height = side * geometry::standing(face.piece, frame.to_local(vertex)).distance +
                            half_width - face.half_width;
      found = ball.inset >= -error && side * ball.distance > (cast_.radius + face.half_width) / 2 &&
              side * ball.distance <= cast_.radius + face.half_width + error && height <= error;
    };
    engine::for_parts_in(walls_, index_, Bounds::around(hit.position, cast_.radius), now_, covers);
    return found;
  }

  void try_part(const physics::WallPart& part) {
    if (!heeds(part) || !part.is_for(cast_.radius)) return;
    const std::optional<CastHit> hit =
        hit_on(part, walls_.motion(part.wall).frame_at(now_), walls_.slots().id(part.wall));
    if (hit && !(part.piece.kind == PieceKind::vertex && in_a_face(*hit, part.half_width)))
      keep(*hit);
  }

  void try_ball(std::uint32_t ball) {
    const engine::BallStore& balls = simulator_.balls();
    const BodyId id = balls.slots().id(ball);
    if (id == cast_.ignore || !cast_.layers.meets(balls.layers(ball))) return;
    const physics::Particle other = simulator_.particle(ball);
    const Piece center{.kind = PieceKind::vertex,
                       .front_only = true,
                       .origin = other.position,
                       .scale = norm1(other.position)};
    if (const std::optional<CastHit> hit = hit_on({center, other.radius}, {}, id)) keep(*hit);
  }

  // Further in is away from the nearest way out.
  void start_in_solids() {
    for (const std::uint32_t wall : engine::interiors_at(walls_, index_, cast_.from, now_)) {
      const physics::Frame frame = walls_.motion(wall).frame_at(now_);
      const Vec2 local = frame.to_local(cast_.from);
      if (!heeds(walls_.parts_of(wall).front()) || !walls_.fills(wall, local, cast_.radius))
        continue;
      const Vec2 out = geometry::turned(
          physics::way_out(walls_.parts_of(wall), local, cast_.radius).normal, frame.turn);
      if (dot(out, cast_.direction) < 0) keep(hit_at(0, out, walls_.slots().id(wall)));
    }
  }

  void search_walls() {
    engine::for_unindexed_parts(walls_, index_, [&](const auto& part) { try_part(part); });
    const auto try_id = [&](std::uint32_t id) { try_part(walls_.part(id)); };
    for (const auto& drift : index_.drifts()) {
      const Vec2 travelled = drift->velocity * now_;
      const double reach =
          cast_.radius + OutlineIndex::padding(tolerance::rounding * norm1(cast_.from), travelled);
      drift->parts.walk(
          {cast_.from - travelled, cast_.direction}, reach, 0, limit_, [&](std::uint32_t id) {
            const std::uint32_t wall = walls_.part(id).wall;
            const geometry::PieceIndex* own = index_.own_index(wall);
            if (own == nullptr) return try_id(id);
            own->walk(seen_from(walls_.motion(wall).frame_at(now_)), reach, 0, limit_, try_id);
          });
    }
  }

  // Outside the grid, and once it has cost as much as a look at every ball, the strides double.
  void search_balls() {
    const auto visit = [&](std::uint32_t ball) { try_ball(ball); };
    engine::for_unindexed_balls(simulator_, visit);
    if (!engine::has_grid(simulator_)) return;
    const engine::BallGrid& grid = simulator_.broad_phase().grid();
    const auto [cells, cell] = grid.extent();
    const Vec2 origin = simulator_.broad_phase().frame().at(now_).position;
    const double least = cells_per_stride * cell + cast_.radius;
    const double gone = length(cells.center() + origin - cast_.from) + length(cells.size());
    double stride = least;
    std::size_t count = 0;
    for (double begin = 0;; ++count) {
      const Vec2 here = at(begin) - origin;
      stride = count < grid.size() && cells.grown(2 * stride).meets({here, here})
                   ? std::max(least, stride / 2)
                   : 2 * stride;
      const double end = std::min(begin < gone ? begin + stride : tolerance::boundless, limit_);
      engine::for_indexed_balls(
          simulator_, geometry::bounds_between(at(begin), at(end)).grown(cast_.radius), visit);
      if (end >= limit_ || begin >= gone) return;
      begin = end;
    }
  }

  const engine::Simulator& simulator_;
  const engine::WallStore& walls_;
  const OutlineIndex& index_;
  double now_;
  Cast cast_;
  double limit_;
  std::optional<CastHit> first_;
};

}  // namespace

std::optional<CastHit> cast(const World& world, const Cast& ball) {
  const std::optional<Vec2> direction = normalize(ball.direction);
  if (!direction) throw Error("a cast's direction must be finite and not zero", "direction");
  if (!(ball.distance >= 0)) throw Error("a cast's distance must be 0 or more", "distance");
  if (!std::isfinite(norm1(ball.from))) throw Error("a cast must start at a finite place", "from");
  if (!definitions::Rule::amount.allows(ball.radius)) {
    throw Error("a cast's radius must be from 0 to 1e50, not " + definitions::to_text(ball.radius),
                "radius");
  }
  Cast unit = ball;
  unit.direction = *direction;
  return Caster(world, unit).run();
}

}  // namespace carom
