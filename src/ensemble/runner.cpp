#include "ensemble/runner.hpp"

#include <algorithm>
#include <limits>

#include "definitions/rules.hpp"
#include "ensemble/stretch.hpp"
#include "geometry/periodic_box.hpp"
#include "scene/make_world.hpp"

namespace carom::ensemble {
namespace {

// Bounds the events that are held. It is the same with and without them, so that they cannot
// change when a run is given up.
constexpr std::uint64_t slice = 1000;

constexpr Vec2 nowhere{std::numeric_limits<double>::quiet_NaN(),
                       std::numeric_limits<double>::quiet_NaN()};

Vec2 unwrapped_place(const World& world, BallId ball) {
  const BallState state = world.state(ball);
  const auto box = geometry::PeriodicBox::of(world.settings());
  return box ? box->unwrapped(state.position, state.wraps) : state.position;
}

// Decides when a run without `until` would never end.
class Watchdog {
 public:
  Watchdog(const Settings& settings, std::size_t balls)
      : limit_(patience * std::max<std::uint64_t>(1, balls / 100)),
        counts_impacts_(!settings.max_impacts) {}

  bool gives_up(std::uint64_t work, std::uint64_t impacts) {
    quiet_work_ = impacts == impacts_ ? quiet_work_ + work : 0;
    impacts_ = impacts;
    return quiet_work_ >= limit_ || (counts_impacts_ && impacts >= limit_);
  }

 private:
  std::uint64_t limit_;
  bool counts_impacts_;
  std::uint64_t quiet_work_ = 0;
  std::uint64_t impacts_ = 0;
};

}  // namespace

Runner::Runner(const Scene& scene, const EnsembleOptions& options)
    : member_(scene),
      tracker_(scene, options),
      endings_(scene),
      needs_events_(tracker_.listens() || scene.settings.on_crush == OnCrush::absorb ||
                    std::ranges::any_of(scene.zones, &Zone::absorb)) {
  if (options.stretch) stretch_after_ = scene.ensemble->record ? scene.ensemble->record->skip : 0;
}

bool Runner::run(std::uint64_t index, Run& run, const std::atomic<bool>* cancel) {
  member_.become(index);
  run.index = index;
  run.values.assign(member_.values().begin(), member_.values().end());
  run.time = 0;
  run.impacts = 0;
  run.message.clear();
  run.position = run.velocity = run.displacement = nowhere;
  run.energy = nowhere.x;
  run.vectorised = false;
  run.stretch = {};
  tracker_.start(scene(), run);
  try {
    build_world();
  } catch (const Error& error) {
    endings_.end_by(run, Run::Cause::invalid);
    run.message = error.what();
    return true;
  }
  std::optional<World> start;
  if (stretch_after_) start = world_;
  const Vec2 origin = balls_.empty() ? Vec2{} : unwrapped_place(world_, balls_.front());
  if (!play(run, cancel)) return false;

  run.time = world_.time();
  run.impacts = world_.impacts();
  run.energy = world_.energy().end + 0.0;
  if (!balls_.empty()) {
    const BallState first = world_.state(balls_.front());
    run.position = first.position + Vec2{};  // -0 becomes 0
    run.velocity = first.velocity + Vec2{};
    run.displacement = unwrapped_place(world_, balls_.front()) - origin + Vec2{};
  }
  if (!start) return true;
  const std::optional<Stretch> stretch = measure_stretch(*start, run.time, *stretch_after_, cancel);
  run.stretch = stretch.value_or(Stretch{});
  return stretch.has_value();
}

void Runner::build_world() {
  member_.check();
  if (member_.varies_surroundings()) {
    world_ = scene::world_without_balls(scene());
  } else {
    if (!surroundings_) surroundings_ = scene::world_without_balls(scene());
    world_ = *surroundings_;
  }
  scene::add_balls(scene(), world_);
  balls_ = world_.balls();
  radii_.clear();
  if (!tracker_.listens()) return;
  for (const BallId ball : balls_) radii_.push_back(world_.ball(ball).radius);
}

bool Runner::play(Run& run, const std::atomic<bool>* cancel) {
  const std::optional<double> until = scene().until;
  AdvanceOptions options{
      .events = needs_events_, .max_work = slice, .cancel = cancel, .until_idle = true};
  // An event lacks the second ball's spin, so the world must pause to be asked for it.
  const bool pauses = tracker_.records_a_ball();
  if (pauses) options.max_events = 1;
  Watchdog watchdog(scene().settings, balls_.size());
  double end = until.value_or(definitions::Rules::largest);
  for (;;) {
    Progress progress = advance(end, options);
    if (progress.stopped == Stop::interrupted) return false;
    if (progress.stopped == Stop::paused) {
      const std::uint64_t work = pauses && !progress.events.empty() ? 1 : slice;
      // The instant is seen to its end, as it is by a plain run up to that time.
      if (!until && watchdog.gives_up(work, world_.impacts())) end = world_.time();
    } else if (progress.stopped == Stop::idle && until) {
      if (has_settled(run)) return true;
      options.until_idle = false;
    } else {
      name_ending(progress, run);
      return true;
    }
  }
}

Progress Runner::advance(double time, const AdvanceOptions& options) {
  Progress progress = world_.advance_to(time, options);
  const bool listens = tracker_.listens();
  for (const Event& event : progress.events) {
    if (event.kind == EventKind::absorb) last_absorber_ = event.other;
    if (event.kind == EventKind::impact && listens) note_impact(event);
  }
  return progress;
}

void Runner::note_impact(const Event& event) {
  Impact first{event.time,     event.ball.index, 0,           event.position, event.velocity_before,
               event.velocity, event.spin,       event.normal};
  if (const auto* wall = std::get_if<WallId>(&event.other)) {
    first.wall = wall->index;
    return tracker_.hit_wall(first);
  }
  const auto other = std::get<BallId>(event.other);
  Impact second{.time = event.time,
                .ball = other.index,
                .position = event.point - radii_[other.index] * event.normal,
                .velocity_before = event.other_velocity_before,
                .velocity = event.other_velocity,
                .normal = -event.normal};
  if (tracker_.records_a_ball()) {
    const BallState state = world_.state(other);
    second.position = state.position;
    second.spin = state.spin;
  }
  tracker_.hit_ball(first, second);
}

bool Runner::has_settled(Run& run) const {
  bool all_absorbed = !balls_.empty();
  for (const BallId ball : balls_) {
    const Status status = world_.state(ball).status;
    if (status != Status::absorbed && status != Status::resting) return false;
    all_absorbed = all_absorbed && status == Status::absorbed;
  }
  if (const auto* zone = std::get_if<ZoneId>(&last_absorber_); all_absorbed && zone != nullptr) {
    endings_.end_in_zone(run, zone->index);
  } else {
    endings_.end_by(run, all_absorbed ? Run::Cause::crushed : Run::Cause::resting);
  }
  return true;
}

void Runner::name_ending(Progress& progress, Run& run) const {
  if (progress.stopped == Stop::max_impacts) {
    endings_.end_by(run, Run::Cause::max_impacts);
  } else if (progress.stopped == Stop::crushed) {
    endings_.end_by(run, Run::Cause::crushed);
    run.message = std::move(progress.message);
  } else if (!has_settled(run)) {
    endings_.end_by(run, scene().until ? Run::Cause::until : Run::Cause::escaped);
  }
}

}  // namespace carom::ensemble
