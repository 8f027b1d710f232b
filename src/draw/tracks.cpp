#include "draw/tracks.hpp"

#include <algorithm>
#include <unordered_map>

#include "draw/rect.hpp"

namespace carom::draw {
namespace {

constexpr double least_samples = 600;
constexpr std::size_t most_work = 10'000'000;
constexpr std::size_t events_per_slice = 256;
constexpr double radians_per_sample = 0.15;

// Short enough for the chords of parabolas and of the walls' motions.
double sample_step(const World& world, double until, double tolerance) {
  double acceleration = length(world.settings().gravity);
  for (const ZoneId id : world.zones()) {
    acceleration = std::max(acceleration, length(world.zone(id).gravity.value_or(Vec2{})));
  }
  double rate = 0;
  for (const WallId id : world.walls()) {
    const Motion motion = world.wall(id).motion;
    if (motion.oscillate) rate = std::max(rate, std::fabs(motion.oscillate->angular_frequency));
    if (motion.rotate) rate = std::max(rate, std::fabs(motion.rotate->rate));
    if (motion.path && motion.path->repeat && motion.path->keys.size() > 1) {
      rate = std::max(rate, 10 / motion.path->keys.back().time);
    }
  }
  double step = (until - world.time()) / least_samples;
  if (acceleration > 0) step = std::min(step, std::sqrt(8 * tolerance / acceleration));
  return rate > 0 ? std::min(step, radians_per_sample / rate) : step;
}

// Where a ball left the box, given where it came back in.
Vec2 before_wrap(const Event& event, const Box& wrap) {
  const Rect box = rect_between(wrap.corner, wrap.opposite);
  Vec2 before = event.position;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double size = box.size().*axis;
    const double entry = event.velocity.*axis > 0 ? box.low.*axis : box.high.*axis;
    if (event.velocity.*axis != 0 && std::fabs(before.*axis - entry) < 1e-7 * size) {
      before.*axis += std::copysign(size, event.velocity.*axis);
    }
  }
  return before;
}

class Recorder {
 public:
  Recorder(const World& world, std::size_t most_balls) : world_(world) {
    tracks.start = world.time();
    for (const BallId id : world.balls()) {
      if (tracks.balls.size() == most_balls) break;
      if (world.state(id).status == Status::absorbed) continue;
      places_[id.index] = tracks.balls.size();
      tracks.balls.push_back({.id = id});
    }
    steady_.resize(tracks.balls.size());
    for (const WallId id : world.walls()) {
      const Motion motion = world.wall(id).motion;
      if (motion != Motion{.epoch = motion.epoch}) tracks.walls.push_back({.id = id});
    }
  }

  void sample() {
    tracks.end = world_.time();
    for (std::size_t i = 0; i < tracks.balls.size(); ++i) {
      BallTrack& track = tracks.balls[i];
      const BallState state = world_.state(track.id);
      if (track.absorbed) continue;
      // A steady ball needs only its latest sample.
      if (steady_[i] == state.velocity) {
        track.points.pop_back();
        --points;
      }
      steady_[i] = track.points.empty() ? std::nullopt : std::optional(state.velocity);
      add(track, {tracks.end, state.position});
    }
    for (WallTrack& track : tracks.walls) {
      const Pose pose = world_.pose(track.id);
      track.poses.push_back({tracks.end, pose.offset, pose.angle});
      ++points;
    }
  }

  void note(const Event& event) {
    if (const auto* other = std::get_if<BallId>(&event.other)) {
      // By a `release` the other ball may be anywhere.
      if (BallTrack* track = disturb(*other);
          track != nullptr && event.kind != EventKind::release) {
        add(*track, {event.time, event.point - event.normal * world_.ball(*other).radius});
      }
    }
    BallTrack* track = disturb(event.ball);
    if (track == nullptr) return;
    const bool wraps = event.kind == EventKind::wrap;
    if (wraps && track->points.back().time < event.time) {
      add(*track, {event.time, before_wrap(event, *world_.settings().wrap)});
    }
    add(*track, {event.time, event.position, wraps});
    if (event.kind == EventKind::absorb) track->absorbed = event.time;
  }

  Tracks tracks;
  std::size_t points = 0;

 private:
  BallTrack* disturb(BallId id) {
    const auto found = places_.find(id.index);
    if (found == places_.end()) return nullptr;
    steady_[found->second].reset();
    return &tracks.balls[found->second];
  }

  void add(BallTrack& track, const TrackPoint& point) {
    track.points.push_back(point);
    ++points;
  }

  const World& world_;
  std::unordered_map<std::uint32_t, std::size_t> places_;
  std::vector<std::optional<Vec2>> steady_;  // the velocity at a last point that may be dropped
};

}  // namespace

Tracks record_tracks(World world, double until, const TrackLimits& limits) {
  const double start = world.time();
  const double step = sample_step(world, until, limits.tolerance);
  Recorder recorder(world, limits.balls);
  recorder.sample();
  double samples = 1;
  for (std::size_t work = 0; recorder.points < limits.points && work < most_work;) {
    const Progress progress =
        world.advance_to(std::min(start + samples * step, until), {.max_events = events_per_slice});
    for (const Event& event : progress.events) recorder.note(event);
    work += 1 + 2 * progress.events.size();
    if (progress.stopped == Stop::paused) continue;
    if (progress.stopped != Stop::until || world.time() == until) break;
    recorder.sample();
    work += recorder.tracks.balls.size();
    ++samples;
  }
  recorder.sample();
  return std::move(recorder.tracks);
}

}  // namespace carom::draw
