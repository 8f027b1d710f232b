#include "engine/clusters/wall_constraints.hpp"

namespace carom::engine {
namespace {

using geometry::Bounds;
using physics::WallTouch;

// A ball that is past the end of a face is stopped by the vertex first, unless it can be on the
// face within the step: in a hollow corner, or if it will pass the vertex. `overlap` is the deepest
// that is allowed.
void drop_faces_passed(std::vector<WallTouch>& touches, Vec2 velocity, double step,
                       double overlap) {
  const auto is_face = [](const WallTouch& touch) {
    return touch.piece->kind != geometry::PieceKind::vertex;
  };
  const auto passed = [&](const WallTouch& touch) {
    return is_face(touch) && touch.inset < -tolerance::coincident * touch.error.position;
  };
  for (std::size_t k = touches.size(); k-- > 0;) {
    const WallTouch& touch = touches[k];
    if (!passed(touch)) continue;
    const Vec2 to_end = touch.outward * touch.inset - touch.normal * (touch.gap + touch.reach);
    const auto buries_end = [&](const WallTouch& other) {
      return is_face(other) && !passed(other) &&
             (touch.outward == Vec2{} ||
              dot(touch.outward, other.normal) < -tolerance::least_corner) &&
             dot(to_end, other.normal) + other.gap + touch.reach <=
                 tolerance::resting_overlap * overlap;
    };
    const bool comes_on = dot(velocity - touch.wall_velocity, touch.outward) * step < touch.inset;
    if (touch.gap < -overlap || !(comes_on || std::ranges::any_of(touches, buries_end))) {
      touches.erase(touches.begin() + static_cast<std::ptrdiff_t>(k));
    }
  }
}

// A smooth joint has no vertex to slow a ball that comes up to it. Seen from a way s off, the face
// beyond is s^2 / 2 times the change of curvature out of line, and counts only if that is within
// `overlap`. Gives the time to get that near, or past the joint by as much.
double time_to_bend(std::span<const WallTouch> touches, const physics::Particle& ball,
                    double overlap) {
  double time = never;
  for (const WallTouch& touch : touches) {
    if (touch.piece->kind == geometry::PieceKind::ellipse) {  // its curvature changes all along
      time = std::min(time, std::sqrt(overlap / std::fabs(touch.curvature)) /
                                length(ball.velocity - touch.wall_velocity));
    }
    const double approach = -dot(ball.velocity - touch.wall_velocity, touch.outward);
    if (!touch.piece->smooth || touch.inset >= 0 || approach <= 0) continue;
    const auto bears = [&](const WallTouch& it) {
      return it.wall == touch.wall && it.inset >= 0 && dot(it.normal, touch.normal) > 0;
    };
    const auto own = std::ranges::find_if(touches, bears);
    const double near = std::sqrt(
        overlap / std::fabs(touch.curvature - (own != touches.end() ? own->curvature : 0)));
    // The line through an arc's end runs through its centre.
    const double way =
        touch.piece->flat()
            ? -touch.inset
            : dot(ball.position - touch.frame.to_world(touch.piece->origin), touch.outward);
    time = std::min(time, std::max(way - near / 2, near) / approach);
  }
  return time;
}

void remember_touches(const Context& context, std::uint32_t ball,
                      std::span<const WallTouch> touches) {
  context.balls.edit_touches(ball, [&](std::vector<CachedTouch>& all) {
    all.clear();
    for (const WallTouch& touch : touches) {
      all.push_back({touch.wall, touch.part, touch.side, false, touch.normal, context.now, true});
    }
  });
}

// The centre of a flat arc is far out, and its way in a step tells little of the surface's.
bool has_near_center(const WallTouch& touch, Vec2 ball) {
  const geometry::Piece& piece = *touch.piece;
  if (piece.kind != geometry::PieceKind::arc) return piece.kind != geometry::PieceKind::ellipse;
  return length(piece.origin - touch.frame.pivot) <=
         2 * (length(ball - touch.frame.center) + touch.reach);
}

// Holds the piece where it is now.
Bounds place_of(const geometry::Piece& piece, const physics::Frame& frame) {
  if (piece.kind == geometry::PieceKind::line) return Bounds::around({}, tolerance::boundless);
  if (piece.kind == geometry::PieceKind::arc) {
    const Bounds own = bounds_of(piece);
    return Bounds::around(frame.to_world(own.center()), length(own.size()) / 2);
  }
  const Vec2 origin = frame.to_world(piece.origin);
  if (!piece.flat()) return Bounds::around(origin, piece.size);
  return geometry::bounds_between(origin, frame.to_world(piece.origin + piece.first * piece.size));
}

}  // namespace

void WallConstraints::list_candidates(const Context& context, const physics::StepProblem& problem,
                                      const DiscGrid& grid, const NearbyWalls& nearby,
                                      double margin, double step) {
  candidates_.clear();
  for (const NearbyWalls::Wall& wall : nearby.walls()) {
    const double own_margin = margin + wall.speed * step;
    for (const std::uint32_t id : nearby.parts_of(wall)) {
      const WallStore::Part& part = context.walls().part(id);
      const double reach =
          own_margin + part.half_width + tolerance::index_padding * part.piece.scale;
      const auto test = [&](std::span<const DiscGrid::Disc> run) {
        for (const DiscGrid::Disc& disc : run) {
          if (disc.image) continue;
          const double distance = part.distance_to(wall.frame.to_local(disc.center));
          if (distance > reach + disc.radius) continue;
          const physics::SolverBody& body = problem.bodies[disc.body];
          if (distance > reach + body.size + body.ball.position_error) continue;
          candidates_.push_back({disc.body, {id, &wall.frame}, own_margin});
        }
      };
      grid.for_runs(place_of(part.piece, wall.frame).grown(reach + grid.largest_radius()), test);
    }
  }
  std::ranges::sort(candidates_, {},
                    [](const Candidate& it) { return std::uint64_t{it.body} << 32U | it.part.id; });
}

void WallConstraints::find(const Context& context, const physics::StepProblem& problem,
                           std::span<const std::uint32_t> balls, const DiscGrid& grid,
                           const NearbyWalls& nearby, double margin, double step) {
  list_candidates(context, problem, grid, nearby, margin, step);
  touches_.clear();
  body_of_touch_.clear();
  time_to_bend_ = never;
  auto next = candidates_.begin();
  for (std::uint32_t body = 0; body < balls.size(); ++body) {
    if (next == candidates_.end() || next->body != body) {
      context.balls.forget_touches(balls[body]);
      continue;
    }
    const physics::SolverBody& own = problem.bodies[body];
    double reach = 0;
    parts_.clear();
    for (; next != candidates_.end() && next->body == body; ++next) {
      parts_.push_back(next->part);
      reach = std::max(reach, next->margin + tolerance::point_skin * own.size);
    }
    own_.clear();
    find_touches(context, balls[body], own.ball,
                 {.margin = reach,
                  .overhang = reach,
                  .parts = parts_,
                  .skin = tolerance::point_skin * own.size},
                 own_);
    time_to_bend_ =
        std::min(time_to_bend_, time_to_bend(own_, own.ball, problem.max_overlap * own.size));
    drop_faces_passed(own_, own.ball.velocity, step, problem.max_overlap * own.size);
    remember_touches(context, balls[body], own_);
    for (const WallTouch& touch : own_) {
      if (touch.pointed || hidden(touch, own_)) continue;
      touches_.push_back(touch);
      body_of_touch_.push_back(body);
    }
  }
}

double WallConstraints::longest_step(const physics::StepProblem& problem, double travel) const {
  double step = time_to_bend_;
  for (std::size_t k = 0; k < touches_.size(); ++k) {
    const double approach = -touches_[k].rate(problem.bodies[body_of_touch_[k]].ball.velocity);
    if (approach > 0)
      step = std::min(step, std::max(travel, touches_[k].gap - travel / 2) / approach);
    if (touches_[k].growth > 0 && touches_[k].play > 0)
      step = std::min(step, touches_[k].play / touches_[k].growth);
  }
  return step;
}

std::optional<Crush> WallConstraints::find_pinch(const physics::StepProblem& problem,
                                                 std::span<const std::uint32_t> balls) const {
  const auto pinches = [&](std::size_t k) {
    const physics::SolverBody& body = problem.bodies[body_of_touch_[k]];
    return body.ball.radius == 0 && touches_[k].gap < tolerance::pinched_skin * body.size;
  };
  for (std::size_t k = 0; k < touches_.size(); ++k) {
    if (touches_[k].play == 0) return crush_of({balls[body_of_touch_[k]]}, {touches_[k].wall});
    if (!pinches(k)) continue;
    for (std::size_t j = k + 1; j < touches_.size() && body_of_touch_[j] == body_of_touch_[k];
         ++j) {
      const WallTouch& one = touches_[k];
      const WallTouch& other = touches_[j];
      if (pinches(j) && dot(one.normal, other.normal) <= tolerance::pinched_cosine - 1 &&
          dot(one.wall_velocity - other.wall_velocity, one.normal) > 0) {
        return crush_of({balls[body_of_touch_[k]]}, {one.wall, other.wall});
      }
    }
  }
  return {};
}

const physics::Frame& WallConstraints::end_frame(const WallTouch& touch, double end) {
  for (const auto& [wall, frame] : end_frames_) {
    if (wall == touch.wall) return frame;
  }
  return end_frames_.emplace_back(touch.wall, touch.motion->frame_at(end)).second;
}

void WallConstraints::add(const Context& context, physics::StepProblem& problem) {
  // Just short of the step's end, where a path may jump.
  const double end = std::nextafter(context.now + problem.step, context.now);
  const double span = std::max(end - context.now, problem.step / 2);
  end_frames_.clear();
  for (std::size_t k = 0; k < touches_.size(); ++k) {
    const WallTouch& touch = touches_[k];
    const physics::SolverBody& body = problem.bodies[body_of_touch_[k]];
    const Vec2 center = body.ball.position;
    Vec2 normal = touch.normal;
    // Turning a round piece about its centre moves only its surface.
    const bool round = touch.curvature != 0 && has_near_center(touch, center);
    const Vec2 anchor = round ? touch.frame.to_world(touch.piece->origin) : center;
    Vec2 carried = touch.wall_velocity;  // the wall's velocity at that anchor
    if (!touch.motion->steady_at(context.now)) {
      const physics::Frame& later = end_frame(touch, end);
      carried = (later.to_world(touch.frame.to_local(anchor)) - anchor) / span;
      if (!round) {
        normal = geometry::turned(geometry::turned_back(normal, touch.frame.turn), later.turn);
      }
    }
    const double lever = dot(center - anchor, touch.normal) - body.ball.radius;
    const bool point = touch.reach == 0 || body.ball.radius == 0;
    double gap = touch.gap - (point ? tolerance::point_skin * body.size : 0);
    const Vec2 way = (body.ball.velocity - carried) * problem.step;
    const double slide = cross(normal, way);
    if (touch.curvature > 0 && gap > 0) {
      const double reach = 1 / touch.curvature;
      const Vec2 apart = normal * (reach + gap);
      normal = meeting_normal(apart, way, reach);
      gap = dot(apart, normal) - reach;
    } else if (touch.curvature < 0) {
      normal = normalize_or(normal + perp(normal) * (touch.curvature * slide / 2), normal);
    }
    const auto number = static_cast<std::uint32_t>(k);
    problem.constraints[k] = {body_of_touch_[k],
                              static_cast<std::uint32_t>(problem.bodies.size() + k), normal, gap,
                              body.size};
    problem.walls.push_back({touch.wall, touch.part, number,
                             carried + perp(normal) * (touch.frame.rate * lever), touch.frame.rate,
                             touch.curvature, slide / problem.step, body.ball.velocity,
                             touch.surface, touch.kick, touch.inset});
  }
}

}  // namespace carom::engine
