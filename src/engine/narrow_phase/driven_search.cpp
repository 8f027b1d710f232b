#include "engine/narrow_phase/driven_search.hpp"

namespace carom::engine {
namespace {

using geometry::Track;

// These only tune the speed. A search gives up after so many strides, and goes on when they have
// passed. Parts that allow no stride of this share of a window are solved. The bounds of the second
// order hold for this share.
constexpr int most_strides = 48;
constexpr double least_stride = 1.0 / 256;
constexpr double bounded_share = 1.0 / 4;

// The track in the wall's own frame, from `time` to the end of that window.
Track seen_by(const physics::WallMotion& motion, const Track& track, double time) {
  const physics::FrameSeries frame = motion.series_at(time);
  Track local = geometry::turned_back(track - frame.center, frame.turn);
  local.x.truncate(geometry::series_degree);
  local.y.truncate(geometry::series_degree);
  return geometry::moved(local, motion.pivot());
}

bool concentric(const Outlines::Part& part, const physics::WallMotion& motion) {
  return part.piece.circular() && part.piece.origin == motion.pivot() && motion.only_spins();
}

// The ball at one instant as a driven outline sees it, and how long it surely stays clear.
class Approach {
 public:
  // `span` is that of the bounds of the second order.
  Approach(const physics::WallMotion& motion, const Sweep& sweep, double time, double span)
      : ball(sweep.at(time - sweep.since)),
        frame(motion.frame_at(time)),
        local(frame.to_local(ball.position)),
        distance(length(ball.position - frame.center)),
        haste_(motion.haste_at(time)),
        left_(haste_.until - time),
        span_(std::min(span, left_)),
        growth_(std::max(sweep.growth, 0.0)),
        speed_(length(ball.velocity) + growth_ + haste_.speed),
        acceleration_(length(ball.acceleration)),
        velocity_(
            geometry::turned_back(ball.velocity - frame.velocity_at(ball.position), frame.turn)) {
    if (sweep.series != nullptr)
      acceleration_ += sweep.most_jerk() * (sweep.horizon - (time - sweep.since));
    // In a frame that turns at w, the acceleration gains the terms 2 w v and w^2 r.
    const double rate = std::fabs(frame.rate);
    const double speed = speed_ + haste_.shaking + acceleration_ * span_;
    swerve_ = acceleration_ + haste_.acceleration;
    if (rate > 0) swerve_ += rate * (2 * speed + rate * (distance + speed * span_));
  }

  [[nodiscard]] double closing_speed() const { return speed_ + std::fabs(frame.rate) * distance; }

  // For a gap in any direction. Within the answer the ball gets no farther than that from here.
  [[nodiscard]] double safe_time(double gap) const {
    return safe_time(gap, closing_speed() + std::fabs(frame.rate) * gap);
  }
  // For a gap in the distance from the centre, which no turning closes.
  [[nodiscard]] double safe_time_across(double gap) const { return safe_time(gap, speed_); }

  [[nodiscard]] double safe_time(const Outlines::Part& part, double reach) const {
    const geometry::Piece& piece = part.piece;
    const geometry::Standing at = geometry::standing(piece, local);
    if (!piece.flat() && at.distance < 0) return safe_time(part.distance_to(local) - reach);
    // The piece lies behind the tangent at its nearest point.
    Vec2 away = at.normal * at.distance;
    if (piece.flat() && at.inset < 0) away -= at.outward * at.inset;
    const double height = std::sqrt(dot(away, away));
    const double gap = (part.half_plane() ? at.distance : height) - reach;
    if (!(gap > 0))
      return piece.kind == geometry::PieceKind::arc ? safe_time(part.distance_to(local) - reach)
                                                    : 0;
    const double near =
        geometry::closing_time(gap, dot(velocity_, away) / height - growth_, -swerve_);
    return near < span_ ? near : std::max(span_, safe_time(gap));
  }

  geometry::Parabola ball;
  physics::Frame frame;
  Vec2 local;
  double distance;  // from the frame's centre

 private:
  [[nodiscard]] double safe_time(double gap, double closing) const {
    if (!(gap > 0)) return 0;
    double safe = geometry::closing_time(gap, -closing - haste_.shaking, -acceleration_);
    if (haste_.amplitude > 0 && gap > 2 * haste_.amplitude) {
      safe = std::max(safe,
                      geometry::closing_time(gap - 2 * haste_.amplitude, -closing, -acceleration_));
    }
    return std::min(safe, left_);
  }

  physics::Haste haste_;
  double left_;
  double span_;
  double growth_;
  double speed_;
  double acceleration_;
  Vec2 velocity_;      // in the outline's frame
  double swerve_ = 0;  // a bound on its acceleration there
};

// The search of one outline. A root is always found from its window's start, so that it does not
// depend on where the search began, nor on its strides.
class DrivenSearch {
 public:
  DrivenSearch(const Outlines& outlines, const OutlineIndex& index, const Sweep& sweep,
               std::span<const std::uint32_t> ids, const WindowSolver& solve)
      : outlines_(outlines),
        sweep_(sweep),
        solve_(solve),
        ids_(ids),
        any_(outlines.part(ids.front())),
        motion_(outlines.motion(any_.wall)),
        own_index_(index.own_index(any_.wall)) {}

  Hit run(double from, double limit) {
    double time = std::max(sweep_.since + from, any_.since);
    const double last = sweep_.since + limit + (limit - from) * tolerance::limit_padding;
    for (int count = 0; time <= std::min(last, begin_ + first_) && time < never; ++count) {
      if (count >= most_strides && first_ == never) return {time - sweep_.since, false};
      if (!(time < window_.end)) {
        if (first_ < never) break;
        open_window(time);
      }
      const double safe = stride(time, std::min(window_.end, last) - time);
      const double next = std::max(time + safe, std::nextafter(time, never));
      time = solved_.empty() ? next : std::min(next, window_.end);
    }
    return {begin_ - sweep_.since + first_, true};
  }

 private:
  void open_window(double time) {
    window_ = motion_.window_at(time);
    begin_ = std::max({window_.begin, sweep_.since, any_.since});
    width_ = motion_.steady_at(time) ? never : window_.end - window_.begin;
    solved_.clear();
    start_.reset();
  }

  // Lists the parts that the ball could reach within `span`. Gives how long the others are safe.
  double list_in_reach(const Approach& approach, double time, double span) {
    const double arm = outlines_.arm(any_.wall);
    const double farthest = approach.distance + arm;
    const double reach = sweep_.widest() + OutlineIndex::padding(sweep_.position_error, {});
    double gap = std::max({own_index_->clearance(approach.local) - 2 * reach,
                           approach.closing_speed() * span, tolerance::point_size * arm});
    double safe = 0;
    while (gap < farthest && (safe = approach.safe_time(gap)) < span) gap *= 2;
    in_reach_.clear();
    own_index_->query_wide(OutlineIndex::around(approach.frame, approach.ball.position,
                                                std::min(gap, farthest) + reach, time),
                           [&](std::uint32_t id) { in_reach_.push_back(id); });
    sort_unique(in_reach_);
    ids_ = in_reach_;
    return gap < farthest ? safe : never;
  }

  // Solves the parts that are about to be hit. Gives how long the others are safe.
  double stride(double time, double left) {
    const double least = std::min(least_stride * width_, left);
    const Approach approach(motion_, sweep_, time, bounded_share * width_);
    const double reach =
        sweep_.widest() + any_.half_width +
        tolerance::doubtful *
            (probe_of(any_, sweep_, approach.ball, approach.frame, time).error.position +
             tolerance::rounding * (outlines_.scale(any_.wall) +
                                    norm1(sweep_.parabola.velocity) * (time - sweep_.since)));
    const double inside = outlines_.hollow(any_.wall) - approach.distance;
    const double across = approach.safe_time_across(
        std::max(inside, approach.distance - outlines_.arm(any_.wall)) - reach + any_.half_width);
    if (across > left || (across > least && across > bounded_share * width_)) return across;

    double safe =
        own_index_ != nullptr ? list_in_reach(approach, time, std::min(4 * least, left)) : never;
    due_.clear();
    for (const std::uint32_t id : ids_) {
      const Outlines::Part& part = outlines_.part(id);
      const CachedTouch* known = find_touch(sweep_.touches, part.wall, part.number);
      if (!part.is_for(sweep_.radius) || (known != nullptr && known->supports) ||
          std::ranges::binary_search(solved_, id))
        continue;
      const double clear = approach.safe_time(part, reach);
      if (clear <= least || concentric(part, motion_)) {
        due_.emplace_back(clear, id);
      } else {
        safe = std::min(safe, clear);
      }
    }
    std::ranges::sort(due_);
    for (const auto& [clear, id] : due_) {
      if (time + clear > begin_ + first_ || clear > left) {
        safe = std::min(safe, clear);
        break;
      }
      solve(outlines_.part(id));
      solved_.push_back(id);
    }
    sort_unique(solved_);
    return std::max(safe, across);
  }

  void solve(const Outlines::Part& part) {
    const double wait = begin_ - sweep_.since;
    if (!start_)
      start_.emplace(motion_, sweep_, begin_,
                     std::min(window_.end - begin_, sweep_.horizon - wait));
    geometry::Probe probe = probe_of(part, sweep_, start_->ball, start_->frame, begin_);
    probe.error.position += tolerance::rounding * norm1(sweep_.parabola.velocity) * wait;
    first_ = std::min(first_, solve_(part, probe, *start_));
  }

  const Outlines& outlines_;
  const Sweep& sweep_;
  const WindowSolver& solve_;
  std::span<const std::uint32_t> ids_;
  const Outlines::Part& any_;
  const physics::WallMotion& motion_;
  const geometry::PieceIndex* own_index_;

  physics::Window window_{.end = -never};
  double begin_ = 0;      // of the part of the window that counts
  double width_ = never;  // `never` where its roots are those of a parabola, and so cheap
  double first_ = never;  // from `begin_`
  std::optional<DrivenWindow> start_;
  std::vector<std::uint32_t> solved_;  // in this window, ascending
  std::vector<std::uint32_t> in_reach_;
  std::vector<std::pair<double, std::uint32_t>> due_;
};

}  // namespace

DrivenWindow::DrivenWindow(const physics::WallMotion& motion, const Sweep& sweep, double from,
                           double length)
    : begin(from),
      span(length),
      ball(sweep.at(from - sweep.since)),
      frame(motion.frame_at(from)),
      motion_(motion),
      sweep_(sweep) {}

const Track& DrivenWindow::seen() {
  if (!seen_)
    seen_ = seen_by(motion_, geometry::shifted(sweep_.track(), begin - sweep_.since), begin);
  return *seen_;
}

// A round piece that turns about its own centre stays on one circle, which a parabola meets in
// closed form. That is the hit, unless it is near the piece's ends or past them.
double DrivenWindow::first_touch(const Outlines::Part& part, const geometry::Probe& probe) {
  if (concentric(part, motion_) && sweep_.series == nullptr) {
    geometry::Piece circle = part.piece;
    circle.kind = geometry::PieceKind::circle;
    const geometry::Parabola path{ball.position - frame.center + frame.pivot,
                                  ball.velocity - frame.velocity, ball.acceleration};
    const double margin = tolerance::doubtful * probe.error.position;
    const geometry::Standing at = geometry::standing(part.piece, frame.to_local(ball.position));
    if (at.inset > probe.reach + margin || std::fabs(at.distance) > probe.reach + margin) {
      const double wait = geometry::first_touch(circle, geometry::track_of(path), span, probe);
      if (wait == never) return never;
      const Vec2 there = motion_.frame_at(begin + wait).to_local(ball.at(wait));
      if (geometry::standing(part.piece, there).inset > tolerance::doubtful_end * margin)
        return wait;
    }
  }
  return geometry::first_touch(part.piece, seen(), span, probe);
}

Hit first_driven_hit(const Outlines& walls, const OutlineIndex& index, const Sweep& sweep,
                     std::span<const std::uint32_t> ids, double from, double limit,
                     const WindowSolver& solve) {
  return DrivenSearch(walls, index, sweep, ids, solve).run(from, limit);
}

}  // namespace carom::engine
