// When a ball first meets an outline that turns, shakes or follows keyframes.
//
// Far from its parts the search strides on bounds of the closing speed and acceleration. Near them
// it finds the roots of the gap's series, one window of the outline's motion at a time.
#pragma once

#include <functional>

#include "engine/narrow_phase/sweep.hpp"
#include "physics/error_bounds.hpp"

namespace carom::engine {

struct Hit {
  double wait = never;
  bool certain = true;  ///< otherwise the search only got this far
};

/// A stretch of time from `begin` on the clock, and how things are at its start.
class DrivenWindow {
 public:
  DrivenWindow(const physics::WallMotion& motion, const Sweep& sweep, double from, double length);

  /// The ball's centre in the outline's own frame.
  const geometry::Track& seen();
  /// The time within the window, or `never`.
  double first_touch(const Outlines::Part& part, const geometry::Probe& probe);

  double begin;
  double span;
  geometry::Parabola ball;
  physics::Frame frame;

 private:
  const physics::WallMotion& motion_;
  const Sweep& sweep_;
  std::optional<geometry::Track> seen_;
};

/// Gives the time within the window at which the ball meets the part, or `never`.
using WindowSolver = std::function<double(const Outlines::Part&, geometry::Probe, DrivenWindow&)>;

inline geometry::Probe probe_of(const Outlines::Part& part, const Sweep& sweep,
                                const geometry::Parabola& ball, const physics::Frame& frame,
                                double time) {
  const CachedTouch* known = find_touch(sweep.touches, part.wall, part.number);
  const geometry::ErrorBound error =
      physics::wall_error(part.piece, part.steady, sweep.radius + part.half_width, ball,
                          sweep.position_error, frame, time);
  return {physics::reach_of(sweep.radius + sweep.growth * (time - sweep.since), part.half_width,
                            error.position),
          error,
          known != nullptr ? known->side : 0,
          part.one_way,
          0,
          sweep.growth,
          sweep.sunk};
}

/// Between the waits `from` and `limit`, among parts of one outline. If that has an index of its
/// own, any part stands for all.
Hit first_driven_hit(const Outlines& walls, const OutlineIndex& index, const Sweep& sweep,
                     std::span<const std::uint32_t> ids, double from, double limit,
                     const WindowSolver& solve);

/// Calls visit(ids) for the parts of each outline among these.
template <class Visit>
void for_each_outline(const Outlines& outlines, std::vector<std::uint32_t>& ids, Visit visit) {
  sort_unique(ids);
  for (auto first = ids.begin(); first != ids.end();) {
    const auto end = std::find_if(first, ids.end(), [&](std::uint32_t id) {
      return outlines.part(id).wall != outlines.part(*first).wall;
    });
    visit(std::span<const std::uint32_t>(first, end));
    first = end;
  }
}

}  // namespace carom::engine
