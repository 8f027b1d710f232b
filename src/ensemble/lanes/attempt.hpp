// The run that one lane is trying.
#pragma once

#include "ensemble/lanes/rows.hpp"
#include "ensemble/member.hpp"
#include "ensemble/tracker.hpp"
#include "geometry/periodic_box.hpp"
#include "physics/particle.hpp"
#include "scene/endings.hpp"

namespace carom::ensemble {

/// Owns what the vector code need not know of a run: its material, its limits, its tracker and how
/// it ends. Only `finish` marks the run as done, so an attempt can be dropped at any time.
class Attempt {
 public:
  explicit Attempt(Tracker tracker) : tracker_(std::move(tracker)) {}

  /// Begins the run that `member` stands at, and writes its spin and limits to the rows. `run` must
  /// last until the next call.
  void start(Rows& rows, std::size_t lane, const Member& member, const Ball& ball, Run& run);

  /// Writes to the rows what the law needs to know of the part that the ball meets next.
  void prepare_event(Rows& rows, std::size_t lane, const Part& part) const {
    const physics::Surface surface = physics::against_wall(surface_, part.surface);
    Bodies& bodies = rows.bodies;
    bodies.restitution[lane] = surface.restitution;
    bodies.friction[lane] = surface.friction;
    bodies.tangential_restitution[lane] = surface.tangential_restitution;
    bodies.kick[lane] = part.kick;
    put(bodies.wall_velocity, lane, part.drift);
    bodies.bounces[lane] = part.role == Part::Role::wall ? 1 : 0;
  }

  /// Tells the tracker of the impact that the lane has just taken.
  void report_impact(const Rows& rows, std::size_t lane, const Part& wall);
  /// False once the ball has crossed so many edges without an impact that it may never stop.
  bool count_crossing(const Rows& rows, std::size_t lane);
  void count_wraps(Vec2 laps) {
    wraps_[0] += static_cast<std::int64_t>(laps.x);
    wraps_[1] += static_cast<std::int64_t>(laps.y);
  }
  /// Notes that the zone with this index has taken the ball.
  void absorb(std::uint32_t zone) { absorber_ = zone; }

  /// Fills in the run and marks it `vectorised`, unless the engine has to say how it ends.
  void finish(const Rows& rows, std::size_t lane, const scene::EndingNames& endings);

 private:
  Run* run_ = nullptr;
  Tracker tracker_;
  physics::Surface surface_{};
  physics::Particle start_{};
  std::optional<geometry::PeriodicBox> box_;
  std::array<std::int64_t, 2> wraps_{};
  double most_impacts_ = 0;
  bool gives_up_ = false;  // at that count, which is not the scene's
  double impacts_left_at_crossing_ = 0;
  std::uint32_t crossings_ = 0;  // since the last impact
  std::optional<std::uint32_t> absorber_;
};

}  // namespace carom::ensemble
