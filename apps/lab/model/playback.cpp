#include "playback.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "deadline.hpp"
#include "path_recorder.hpp"
#include "physics/wall_motion.hpp"
#include "shifted.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t most_logged = 3000;
constexpr std::size_t most_trails = 200;
constexpr std::size_t balls_in_checkpoints = 1'000'000;
constexpr Budget work_between_checkpoints{0.01};

LoggedEvent logged(const Event& event, const World& world) {
  LoggedEvent entry{event};
  if (world.contains(event.other)) entry.other = world.name(event.other);
  if (!world.contains(event.ball)) return entry;
  const Ball ball = world.ball(event.ball);
  entry.ball = world.name(event.ball);
  entry.radius = ball.radius;
  entry.mass = ball.mass;
  const auto* partner = std::get_if<BallId>(&event.other);
  const Ball other = partner != nullptr && world.contains(*partner) ? world.ball(*partner) : ball;
  entry.other_radius = other.radius;
  entry.other_mass = other.mass;
  return entry;
}

}  // namespace

// Going back means restoring a copy of the world and replaying; the engine gives the same bits.
struct Playback::State {
  struct Edit {
    double time = 0;
    std::function<void(World&)> apply;
  };

  struct Moment {
    World world;
    std::size_t edits_done = 0;
    std::uint64_t events_seen = 0;
  };

  Moment now;
  std::vector<Moment> checkpoints;
  std::vector<Edit> edits;
  std::deque<LoggedEvent> log;
  std::uint64_t revision = 0;
  std::optional<double> latest_impact;
  PathRecorder recorder;
  std::string stop_message;
  double furthest = 0;
  Budget unsaved_work{0};
  Budget checkpoint_interval = work_between_checkpoints;
  std::size_t most_checkpoints = 0;
  std::optional<double> search_start;

  void take(const Progress& progress) {
    const World& world = now.world;
    const std::size_t count = progress.events.size();
    for (std::size_t k = 0; k < count; ++k) {
      const Event& event = progress.events[k];
      recorder.note(event);
      if (event.kind == EventKind::impact) latest_impact = event.time;
      log.push_back(logged(event, world));
      if (log.size() > most_logged) log.pop_front();
    }
    now.events_seen += count;
    revision += count;
    stop_message = progress.message;
  }

  void keep_checkpoint() {
    if (unsaved_work < checkpoint_interval) return;
    unsaved_work = {};
    if (now.world.time() <= checkpoints.back().world.time()) return;
    checkpoints.push_back(now);
    if (checkpoints.size() <= most_checkpoints) return;
    std::size_t place = 0;
    std::erase_if(checkpoints, [&](const Moment&) { return place++ % 2 == 1; });
    checkpoint_interval *= 2;
  }

  // Starts from the latest known moment that is not after `time`.
  void start_towards(double time) {
    const auto after =
        std::partition_point(checkpoints.begin() + 1, checkpoints.end(),
                             [&](const Moment& m) { return m.world.time() <= time; });
    // Where the log will hold nothing from before the checkpoint, an earlier one refills it.
    auto start = after - 1;
    const std::uint64_t seen = start->events_seen;
    const bool logged = seen <= now.events_seen && now.events_seen - seen < log.size();
    while (!logged && start != checkpoints.begin() && seen > 0 && start->events_seen == seen)
      --start;
    const Moment& best = *start;
    const bool back = time < now.world.time();
    if (!back && (best.world.time() <= now.world.time() ||
                  best.events_seen - now.events_seen < most_logged)) {
      return;
    }
    const std::uint64_t undone = back ? now.events_seen - best.events_seen : log.size();
    log.resize(log.size() - std::min<std::size_t>(undone, log.size()));
    recorder.forget_after(back ? best.world.time() : -1);
    now = best;
    recorder.watch(now.world, most_trails);
    recorder.look(now.world, true);
    stop_message.clear();
    ++revision;
  }

  void settle_edit() {
    ++now.edits_done;
    recorder.watch(now.world, most_trails);
    recorder.look(now.world, true);
    take(now.world.advance(0));
  }

  enum class Step : std::uint8_t { going, arrived, stopped };

  Step step_towards(double time, std::size_t max_events) {
    const Edit* edit = now.edits_done < edits.size() ? &edits[now.edits_done] : nullptr;
    if (edit != nullptr && edit->time > time) edit = nullptr;
    const Deadline clock({});
    const Progress progress = now.world.advance_to(
        edit != nullptr ? edit->time : time, {.max_events = max_events, .max_work = slice_of_work});
    take(progress);
    unsaved_work += clock.spent();
    furthest = std::max(furthest, now.world.time());
    if (progress.stopped == Stop::paused) return Step::going;
    if (edit != nullptr && edit->time == now.world.time()) {
      recorder.look(now.world);
      edit->apply(now.world);
      settle_edit();
      return Step::going;
    }
    return progress.stopped == Stop::until ? Step::arrived : Step::stopped;
  }

  void edit(std::function<void(World&)> apply) {
    const double time = now.world.time();
    take(now.world.advance(0));
    apply(now.world);
    edits.resize(now.edits_done);
    edits.push_back({time, std::move(apply)});
    while (checkpoints.size() > 1 && checkpoints.back().world.time() >= time)
      checkpoints.pop_back();
    furthest = time;
    unsaved_work += work_between_checkpoints / 50;
    settle_edit();
  }
};

Playback::Playback(World start) : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.now.world = std::move(start);
  s.furthest = time();
  s.most_checkpoints =
      std::clamp<std::size_t>(balls_in_checkpoints / (world().balls().size() + 1), 3, 200);
  s.checkpoints.push_back(s.now);
  s.recorder.watch(world(), most_trails);
  s.recorder.look(world());
}

Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

const World& Playback::world() const { return state_->now.world; }
double Playback::furthest() const { return state_->furthest; }
const std::string& Playback::stop_message() const { return state_->stop_message; }
const std::deque<LoggedEvent>& Playback::events() const { return state_->log; }
std::uint64_t Playback::events_revision() const { return state_->revision; }

bool Playback::seek(double time, Budget budget) {
  State& s = *state_;
  const Deadline deadline(budget);
  time = std::max(time, s.checkpoints.front().world.time());
  s.search_start.reset();
  s.start_towards(time);
  State::Step step = State::Step::going;
  do {
    step = s.step_towards(time, most_logged);
    s.keep_checkpoint();
  } while (step == State::Step::going && !deadline.passed());
  s.recorder.look(world());
  return step == State::Step::arrived;
}

Playback::Search Playback::seek_next_impact(double limit, Budget budget) {
  State& s = *state_;
  const Deadline deadline(budget);
  const double start = s.search_start.value_or(time());
  const double furthest_before = s.furthest;
  s.search_start.reset();
  s.latest_impact.reset();
  State::Step step = limit < time() ? State::Step::arrived : State::Step::going;
  while (step == State::Step::going && !s.latest_impact) {
    step = s.step_towards(limit, 1);
    if (step == State::Step::going && !s.latest_impact && deadline.passed()) {
      s.search_start = start;
      return Search::unfinished;
    }
  }
  s.recorder.look(world());
  if (s.latest_impact) return Search::found;
  if (step == State::Step::arrived) {
    seek(start, Budget::max());
    s.furthest = std::max(start, furthest_before);
  }
  return Search::none;
}

BallId Playback::add(const Ball& ball) {
  state_->edit([ball](World& world) { world.add(ball); });
  return world().balls().back();
}

WallId Playback::add(const Wall& wall) {
  state_->edit([wall](World& world) { world.add(wall); });
  return world().walls().back();
}

ZoneId Playback::add(const Zone& zone) {
  state_->edit([zone](World& world) { world.add(zone); });
  return world().zones().back();
}

void Playback::set(BallId id, const Ball& ball) {
  state_->edit([id, ball](World& world) { world.set(id, ball); });
}

void Playback::amend(BallId id, const Ball& ball) {
  state_->edit([id, ball](World& world) { world.amend(id, ball); });
}

void Playback::set(WallId id, const Wall& wall) {
  Wall timed = wall;
  if (!timed.motion.epoch) timed.motion.epoch = world().wall(id).motion.epoch;
  state_->edit([id, timed](World& world) { world.set(id, timed); });
}

void Playback::set(ZoneId id, const Zone& zone) {
  state_->edit([id, zone](World& world) { world.set(id, zone); });
}

void Playback::set_settings(const Settings& settings) {
  state_->edit([settings](World& world) { world.set_settings(settings); });
}

void Playback::remove(BodyId id) {
  state_->edit([id](World& world) {
    if (const auto* ball = std::get_if<BallId>(&id)) world.remove(*ball);
    if (const auto* wall = std::get_if<WallId>(&id)) world.remove(*wall);
    if (const auto* zone = std::get_if<ZoneId>(&id)) world.remove(*zone);
  });
}

Wall Playback::drag(WallId id, const Wall& wall, Vec2 offset, double duration) {
  Wall result = shifted(wall, offset);
  Wall moving = result;
  const Motion present = world().wall(id).motion;
  const double age = time() - wall.motion.epoch.value_or(present.epoch.value_or(0));
  if (!wall.motion.path && age >= 0 && age + duration > age) {
    // It sets out from wherever the move before this one has got it.
    const Vec2 behind =
        physics::WallMotion({.path = present.path, .epoch = present.epoch}).pose_at(time()).offset;
    moving.motion.path = Path{.keys = {{age, behind - offset}, {age + duration}}};
  }
  set(id, moving);
  return result;
}

std::vector<BallPath> Playback::trails(double span, std::size_t most_balls) const {
  return state_->recorder.paths(time() - span, most_balls);
}

std::vector<BallPath> Playback::predict(double span, std::size_t most_balls, Budget budget) const {
  constexpr int looks = 100;
  const Deadline deadline(budget);
  World future = world();
  PathRecorder recorder;
  recorder.watch(future, most_balls);
  recorder.look(future);
  for (int look = 1; look <= looks;) {
    const Progress progress =
        future.advance_to(time() + span * look / looks, {.max_work = slice_of_work});
    for (const Event& event : progress.events) recorder.note(event);
    recorder.look(future);
    if (progress.stopped == Stop::until) ++look;
    if (!progress.message.empty() || deadline.passed()) break;
  }
  return recorder.paths(time(), most_balls);
}

}  // namespace carom::lab
