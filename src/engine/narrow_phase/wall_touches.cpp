#include "engine/narrow_phase/wall_touches.hpp"

#include <tuple>

#include "physics/error_bounds.hpp"

namespace carom::engine {
namespace {

using geometry::PieceKind;
using physics::WallTouch;
using tolerance::coincident;
using tolerance::deep;
using tolerance::doubtful;

// Gives the touch its side, and all that follows from it.
void face(WallTouch& touch, const geometry::Standing& at, int side, const physics::Particle& ball) {
  const geometry::Piece& piece = *touch.piece;
  touch.side = side;
  touch.gap = side * at.distance - touch.reach;
  touch.normal = geometry::turned(at.normal * side, touch.frame.turn);
  touch.inset = at.inset;
  touch.outward = geometry::turned(at.outward, touch.frame.turn);
  touch.wall_velocity = touch.frame.velocity_at(ball.position - touch.normal * ball.radius);
  const double radius = at.radius + side * touch.reach;
  if (piece.flat() || radius <= 0) return;
  touch.curvature = side / radius;
  touch.error.speed += touch.error.position / radius * norm1(ball.velocity - touch.wall_velocity);
}

// The rate at which the gap changed just before now: the wall may have turned at a keyframe.
double rate_on_arrival(const WallTouch& front, const physics::Particle& ball, double time) {
  const double rate = front.rate(ball.velocity);
  if (front.motion->steady()) return rate;
  const double begin = front.motion->window_at(time).begin;
  if (begin <= front.motion->epoch() ||
      std::fabs(rate) * (time - begin) > tolerance::face_end * front.error.position) {
    return rate;
  }
  const physics::Frame before = front.motion->frame_at(std::nextafter(begin, 0.0));
  return dot(ball.velocity - before.velocity_at(ball.position), front.normal);
}

// The side of a two-sided piece on which a point lies that is on it to within rounding.
template <class NormalOf>
int side_of_point(const WallTouch& front, const physics::Particle& ball,
                  std::span<const CachedTouch> cached, NormalOf normal_of, const Arrival& arrival,
                  double time) {
  const double rate = rate_on_arrival(front, ball, time);
  const double position_error = front.error.position;
  const int approached = rate <= 0 ? 1 : -1;
  for (const CachedTouch& known : cached) {
    if (!known.supports) continue;
    const Vec2 normal = normal_of(known);
    // Sliding along: the next tile has the same side, and a face that falls away is left behind.
    if (std::fabs(cross(normal, front.normal)) < tolerance::least_corner)
      return dot(normal, front.normal) > 0 ? 1 : -1;
    if (front.inset <= deep * position_error && dot(front.outward, normal) > 0) return -approached;
  }
  // A path that grazes a face comes from the side to which it bends.
  const double opening = front.opening(ball, arrival.acceleration);
  if (geometry::square(rate) < deep * std::fabs(opening) * position_error &&
      std::fabs(opening) * geometry::square(arrival.duration) >
          tolerance::departed * position_error) {
    return opening > 0 ? 1 : -1;
  }
  const double bending = front.curvature * length_squared(ball.velocity - front.wall_velocity);
  return geometry::square(rate) < deep * bending * position_error ? 1 : approached;
}

// A point in a hollow corner is at the end of both faces, but cannot leave over either end.
void close_hollow_corners(std::span<WallTouch> touches) {
  for (WallTouch& touch : touches) {
    const bool further_on = touch.piece->smooth && touch.inset < -deep * touch.error.position;
    if (touch.reach > 0 || touch.pointed || further_on) continue;
    const auto blocks = [&](const WallTouch& other) {
      return !other.pointed && dot(touch.outward, other.normal) < -tolerance::least_corner;
    };
    if (std::any_of(touches.begin(), touches.end(), blocks)) touch.outward = {};
  }
}

// Past its end, a face of a curve may bend round a point that is on the face before it. The point
// is on the same side of both.
void carry_sides_over_joints(std::span<WallTouch> touches, const physics::Particle& ball) {
  for (WallTouch& touch : touches) {
    if (touch.reach > 0 || !touch.piece->smooth || touch.inset >= 0 || touch.piece->front_only)
      continue;
    const auto contradicts = [&](const WallTouch& other) {
      const double bend = std::fabs(touch.curvature) + std::fabs(other.curvature);
      return other.wall == touch.wall && other.piece->smooth && other.inset >= 0 &&
             dot(other.normal, touch.normal) < 0 &&
             touch.gap + other.gap <= bend * geometry::square(touch.inset) + touch.error.position;
    };
    if (std::ranges::any_of(touches, contradicts)) {
      face(touch, geometry::standing(*touch.piece, touch.frame.to_local(ball.position)),
           -touch.side, ball);
    }
  }
}

// How deep a ball may be in a one-way wall that still holds it, as parts of its reach.
struct HeldDepth {
  double any = 0;
  double remembered = 0;
};

// On a curve, the memory of a deep or bearing touch holds for the next face too. Gives the side of
// this one that it means, or 0 if there is none, or one for each side.
int side_by_neighbour(const WallTouch& touch, const geometry::Standing& at,
                      std::span<const CachedTouch> cached) {
  if (!touch.piece->smooth) return 0;
  const Vec2 normal = geometry::turned(at.normal, touch.frame.turn);
  const auto remembers = [&](int side) {
    return static_cast<int>(std::ranges::any_of(cached, [&](const CachedTouch& it) {
      return it.wall == touch.wall && (it.sunk || it.supports) &&
             side * dot(it.normal, normal) > tolerance::neighbouring_normal;
    }));
  };
  return remembers(1) - remembers(-1);
}

// Gives the touch the face that the ball is before; false if there is none.
template <class SideOf>
bool choose_face(WallTouch& touch, const geometry::Standing& at, std::optional<HeldDepth> one_way,
                 const physics::Particle& ball, std::span<const CachedTouch> cached, double time,
                 double skin, SideOf side_of) {
  const geometry::Piece& piece = *touch.piece;
  const double position_error = touch.error.position;
  const CachedTouch* known = find_touch(cached, touch.wall, touch.part);
  int side = piece.front_only ? piece.front_side() : at.distance >= 0 ? 1 : -1;
  if (one_way) {
    // A remembered touch may be deep, as after a cluster's steps, but the memory may be old.
    const bool recent = (known != nullptr && (known->supports || known->sunk)) ||
                        side_by_neighbour(touch, at, cached) == side;
    const double deepest = recent ? one_way->remembered * touch.reach + doubtful * position_error
                                  : (known != nullptr ? doubtful : deep) * position_error;
    if (side * at.distance - touch.reach < -std::max(deepest, one_way->any * touch.reach))
      return false;
  } else if (piece.front_only) {
    if (piece.kind != PieceKind::line && side * at.distance < -deep * position_error) return false;
  } else if (touch.reach == 0 && std::fabs(at.distance) < skin &&
             side_by_neighbour(touch, at, cached) != 0) {
    side = side_by_neighbour(touch, at, cached);
  } else if (known != nullptr && std::fabs(at.distance) <= doubtful * position_error) {
    // It may have gone round the end and come back from the other side.
    WallTouch before = touch;
    face(before, at, known->side, ball);
    side = known->supports || known->lasts(time, before.rate(ball.velocity), position_error)
               ? known->side
               : -known->side;
  } else if (std::fabs(at.distance) <= position_error) {
    WallTouch front = touch;
    face(front, at, 1, ball);
    std::tie(side, touch.undecided) = side_of(front);
  }
  face(touch, at, side, ball);
  if (piece.flat()) return true;
  if (at.normal == Vec2{} || at.radius + at.distance <= position_error) {
    touch.normal = {0, 1};
    touch.undecided = true;
  }
  const bool fits_inside = at.radius - touch.reach > deep * position_error;
  if (side < 0 && (piece.kind == PieceKind::circle || piece.wide))
    touch.play = fits_inside ? piece.size - touch.reach : 0;
  if (side < 0 && !fits_inside && piece.smooth && !piece.wide) {
    // The faces beyond a tight bend bear the ball. With no vertex there, only this tells of
    // overlap.
    touch.curvature = 0;
    return at.inset >= 0 && touch.gap < -deep * position_error;
  }
  if (side < 0 && !fits_inside) {
    touch.gap = std::min(touch.gap, -tolerance::misfit_overlap * touch.reach);
    touch.curvature = 0;
    // Through an arc's opening it rests on the two ends instead.
    return piece.kind == PieceKind::circle ||
           (piece.wide && at.inset >= 0 && touch.reach > piece.size + at.distance);
  }
  return true;
}

WallTouch touch_with(const Context& context, const WallStore::Part& part,
                     const physics::Particle& ball, const physics::Frame& frame) {
  const geometry::ErrorBound error =
      physics::wall_error(part.piece, part.steady, ball.radius + part.half_width,
                          {ball.position, ball.velocity}, ball.position_error, frame, context.now);
  return {.wall = part.wall,
          .part = part.number,
          .reach = physics::reach_of(ball.radius, part.half_width, error.position),
          .error = error,
          .frame = frame,
          .piece = &part.piece,
          .motion = &context.walls().motion(part.wall),
          .kick = part.kick,
          .growth = ball.growth};
}

// A support's normal has changed since it was noted if the wall is round or turns.
Vec2 present_normal(const Context& context, const CachedTouch& known, Vec2 position) {
  const std::span<const WallStore::Part> parts = context.walls().parts_of(known.wall);
  if (known.part >= parts.size()) return known.normal;  // the wall has a new shape
  const physics::Frame frame = context.walls().motion(known.wall).frame_at(context.now);
  const geometry::Standing at =
      geometry::standing(parts[known.part].piece, frame.to_local(position));
  return geometry::turned(at.normal * known.side, frame.turn);
}

}  // namespace

void find_touches(const Context& context, std::uint32_t ball, const physics::Particle& state,
                  const TouchQuery& query, std::vector<WallTouch>& found) {
  const Traits& traits = context.balls.traits(ball);
  const std::span<const CachedTouch> cached = context.balls.touches(ball);
  const auto first = static_cast<std::ptrdiff_t>(found.size());
  const HeldDepth sunken{query.shoved || context.balls.body(ball).swollen ? 1.0 : 0.0,
                         tolerance::one_way_overlap * context.environment.inherited_overlap()};
  const auto side_of = [&](const WallTouch& front) {
    // A point that is put on a curve is on the side that bears it.
    if (front.piece->smooth && context.balls.body(ball).placed &&
        std::fabs(front.rate(state.velocity)) <= front.error.speed) {
      const double opening = front.opening(state, context.field_on(ball).gravity);
      if (opening != 0) return std::pair(opening < 0 ? 1 : -1, false);
    }
    const auto normal_of = [&](const CachedTouch& known) {
      return present_normal(context, known, state.position);
    };
    return std::pair(side_of_point(front, state, cached, normal_of, query.arrival, context.now),
                     true);
  };
  const auto consider = [&](std::uint32_t id, const physics::Frame* known) {
    const WallStore::Part& part = context.walls().part(id);
    const auto same = [&](const WallTouch& touch) { return touch.piece == &part.piece; };
    if (!traits.definition.layers.meets(part.layers) || !part.is_for(state.radius) ||
        std::any_of(found.begin() + first, found.end(), same)) {
      return;
    }
    const physics::Frame frame =
        known != nullptr ? *known : context.walls().motion(part.wall).frame_at(context.now);
    const geometry::Standing at = geometry::standing(
        part.piece, part.steady ? state.position - frame.center : frame.to_local(state.position));
    WallTouch touch = touch_with(context, part, state, frame);
    const double error = touch.error.position;
    const bool point = touch.reach == 0;
    if (at.distance > touch.reach + query.margin + coincident * error) return;
    touch.surface = physics::against_wall(traits.surface, part.surface);
    if (part.piece.kind == PieceKind::vertex && point && at.distance <= coincident * error) {
      touch.pointed = true;
      touch.wall_velocity = frame.velocity_at(state.position);
      touch.normal = normalize_or(touch.wall_velocity - state.velocity, {0, 1});
      const Vec2 front = geometry::turned(part.piece.front(), frame.turn);
      if (!part.one_way || dot(touch.normal, front) > 0) found.push_back(touch);
      return;
    }
    // Near a vertex a point must know of both faces, or it could slip between them.
    const double past = part.piece.kind == PieceKind::vertex ? 0 : query.overhang;
    if (at.inset < -(point ? coincident : tolerance::face_end) * error - past) return;
    if (!choose_face(touch, at, part.one_way ? std::optional(sunken) : std::nullopt, state, cached,
                     context.now, query.skin, side_of))
      return;
    if (touch.gap <= query.margin + (point ? coincident : 1) * error) found.push_back(touch);
  };
  for (const TouchQuery::Part& part : query.parts) consider(part.id, part.frame);
  if (query.parts.empty()) {
    context.broad_phase.walls().for_parts_near(context.walls(), state, context.now, query.margin,
                                               [&](std::uint32_t id) { consider(id, nullptr); });
  }
  if (found.end() - found.begin() - first < 2) return;
  carry_sides_over_joints({found.begin() + first, found.end()}, state);
  close_hollow_corners({found.begin() + first, found.end()});
  std::sort(found.begin() + first, found.end(), [](const WallTouch& a, const WallTouch& b) {
    return std::tuple(a.piece->kind, a.wall, a.part) < std::tuple(b.piece->kind, b.wall, b.part);
  });
}

void find_ways_out(const Context& context, std::uint32_t ball, const physics::Particle& state,
                   std::vector<WallTouch>& found) {
  const WallStore& walls = context.walls();
  const auto leave = [&](std::uint32_t wall) {
    const physics::Frame frame = walls.motion(wall).frame_at(context.now);
    const Vec2 local = frame.to_local(state.position);
    if (!context.balls.layers(ball).meets(walls.definition(wall).layers) ||
        !walls.fills(wall, local, state.radius))
      return;
    const auto [nearest, depth, out] = physics::way_out(walls.parts_of(wall), local, state.radius);
    WallTouch touch = touch_with(context, walls.parts_of(wall)[nearest->number], state, frame);
    if (depth <= deep * touch.error.position) return;  // `find_touches` finds this one
    touch.undecided = out == Vec2{};
    touch.normal = touch.undecided ? Vec2{0, 1} : geometry::turned(out, frame.turn);
    touch.gap = -depth - touch.reach;
    touch.inset = never;
    found.push_back(touch);
  };
  std::vector<std::uint32_t> around;
  context.broad_phase.walls().for_interiors_at(walls, state.position, context.now,
                                               [&](std::uint32_t wall) { around.push_back(wall); });
  sort_unique(around);
  std::ranges::for_each(around, leave);
}

bool hidden(const WallTouch& touch, std::span<const WallTouch> all) {
  if (touch.piece->kind != PieceKind::vertex && touch.curvature != 0) return false;
  const Vec2 to_ball = touch.normal * (touch.gap + touch.reach);
  return std::ranges::any_of(all, [&](const WallTouch& other) {
    const bool counts = other.piece->kind != PieceKind::vertex || &other < &touch;
    const bool moves_alike =
        other.motion->drift() == touch.motion->drift() &&
        (other.wall == touch.wall || (other.motion->steady() && touch.motion->steady()));
    if (!counts || !moves_alike) return false;
    if (touch.piece->kind != PieceKind::vertex) {
      return other.curvature == 0 && other.inset > tolerance::farthest_travel * other.reach &&
             touch.gap > other.gap + tolerance::doubtful * other.error.position &&
             norm1(touch.normal - other.normal) < tolerance::same_normal;
    }
    const double least_gap = other.gap - coincident * other.error.position;
    if (other.curvature <= 0) return dot(to_ball, other.normal) - touch.reach >= least_gap;
    return norm1(touch.normal - other.normal) < tolerance::same_normal && touch.gap >= least_gap;
  });
}

}  // namespace carom::engine
