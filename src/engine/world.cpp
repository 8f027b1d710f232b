#include "carom/world.hpp"

#include "definitions/rules.hpp"
#include "definitions/validate.hpp"
#include "engine/contact_list.hpp"
#include "engine/simulator.hpp"
#include "snapshot/snapshot.hpp"

namespace carom {
namespace {

using engine::none;

template <class Body>
std::uint32_t index_in(const engine::Slots<Body>& slots, Id<Body> id, const char* kind) {
  if (slots.holds(id)) return id.index;
  throw Error(std::string("this id names no ") + kind + ": it was removed, or never added");
}

std::uint32_t index_of(const engine::Simulator& simulator, BallId id) {
  return index_in(simulator.balls().slots(), id, "ball");
}
std::uint32_t index_of(const engine::Simulator& simulator, WallId id) {
  return index_in(simulator.environment().walls().slots(), id, "wall");
}
std::uint32_t index_of(const engine::Simulator& simulator, ZoneId id) {
  return index_in(simulator.environment().zones().slots(), id, "zone");
}

template <class Id>
std::optional<Id> first_named(const World& world, const std::vector<Id>& ids,
                              std::string_view name) {
  const auto found = std::ranges::find_if(ids, [&](Id id) { return world.name(id) == name; });
  return found == ids.end() ? std::nullopt : std::optional(*found);
}

void require_same_count(std::size_t ids, std::size_t values, const std::string& what) {
  if (ids == values) return;
  throw Error("there are " + std::to_string(ids) + " ids but " + std::to_string(values) + " " +
              what);
}

// The name is only made for an error.
template <class Check>
void check_ball(const engine::Simulator& simulator, std::uint32_t ball, Check check) {
  try {
    check(definitions::Rules());
  } catch (const Error&) {
    const std::string name = simulator.balls().name(ball);
    check(definitions::Rules("ball", name));
  }
}

// The motion that takes a wall or zone to `goal`, or nothing if it is held there already: a game
// asks for the same pose frame after frame, and an edit would wake all that rests there.
std::optional<Motion> motion_to(const Keyframe& goal, std::optional<Vec2> pivot,
                                const Motion& before, const Pose& pose, double now,
                                const definitions::Rules& rules) {
  if (!(goal.time >= now)) {
    throw Error("a wall or zone can only be driven to a time that is not before the world's, " +
                    definitions::to_text(now) + ", not to " + definitions::to_text(goal.time),
                "time");
  }
  Path path{.pivot = pivot.value_or(before.path ? before.path->pivot
                                                : before.rotate.value_or(Rotation{}).pivot)};
  if (before.path && before == Motion{.path = before.path, .epoch = before.epoch} &&
      !before.path->repeat && before.path->pivot == path.pivot) {
    const Keyframe& held = before.path->keys.back();
    if (held.offset == goal.offset && held.angle == goal.angle &&
        held.time <= now - before.epoch.value_or(0))
      return std::nullopt;
  }
  if (goal.time > now) path.keys.push_back({0, pose.apply(path.pivot) - path.pivot, pose.angle});
  path.keys.push_back({goal.time - now, goal.offset, goal.angle});
  Motion motion{.path = std::move(path), .epoch = now};
  definitions::validate(motion, rules);
  return motion;
}

}  // namespace

bool EventFilter::passes(const Event& event) const {
  const auto takes_part = [&](BodyId id) { return id == BodyId(event.ball) || id == event.other; };
  return (kinds.empty() || std::ranges::count(kinds, event.kind) > 0) &&
         (event.kind != EventKind::impact || event.impulse >= min_impulse) &&
         (bodies.empty() || std::ranges::any_of(bodies, takes_part));
}

std::string_view to_string(EventKind kind) {
  constexpr std::array names{"impact",   "contact", "release", "wrap",
                             "push_out", "enter",   "leave",   "absorb"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(Status status) {
  constexpr std::array names{"flying", "touching", "resting", "absorbed"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view to_string(Stop stop) {
  constexpr std::array names{"until", "paused", "interrupted", "max_impacts", "crushed", "idle"};
  return names.at(static_cast<std::size_t>(stop));
}

World::World() : World(Settings{}) {}
World::World(const Settings& settings)
    : simulator_(std::make_unique<engine::Simulator>(settings)) {}
World::World(const World& other)
    : simulator_(std::make_unique<engine::Simulator>(*other.simulator_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) {
  if (!simulator_) return *this = World(other);
  // In place, so that a world that is reset many times keeps its memory.
  if (this != &other) *simulator_ = *other.simulator_;
  return *this;
}
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

// A store may be another object after an edit, so the index comes first.
BallId World::add(const Ball& ball) {
  const std::uint32_t index = simulator_->define(none, ball);
  return simulator_->balls().slots().id(index);
}
WallId World::add(const Wall& wall) {
  const std::uint32_t index = simulator_->define(none, wall);
  return simulator_->environment().walls().slots().id(index);
}
ZoneId World::add(const Zone& zone) {
  const std::uint32_t index = simulator_->define(none, zone);
  return simulator_->environment().zones().slots().id(index);
}

void World::remove(BallId id) { simulator_->remove_ball(index_of(*simulator_, id)); }
void World::remove(WallId id) { simulator_->remove_wall(index_of(*simulator_, id)); }
void World::remove(ZoneId id) { simulator_->remove_zone(index_of(*simulator_, id)); }

void World::set(BallId id, const Ball& ball) {
  simulator_->define(index_of(*simulator_, id), ball);
}
void World::amend(BallId id, const Ball& ball) {
  simulator_->define(index_of(*simulator_, id), ball, /*revive=*/false);
}
void World::set(WallId id, const Wall& wall) {
  simulator_->define(index_of(*simulator_, id), wall);
}
void World::set(ZoneId id, const Zone& zone) {
  simulator_->define(index_of(*simulator_, id), zone);
}
void World::set_settings(const Settings& settings) { simulator_->set_settings(settings); }

void World::set_position(BallId id, Vec2 position) {
  Ball changed = ball(id);
  definitions::Rules("ball", changed.name).vector("position", position);
  if (!simulator_->balls().flight(id.index).present() || changed.position == position) return;
  changed.name.clear();
  changed.position = position;
  set(id, changed);
}

void World::set_force(BallId id, Vec2 force) {
  Ball changed = ball(id);
  definitions::Rules("ball", changed.name).vector("force", force);
  if (!simulator_->balls().flight(id.index).present() || changed.force == force) return;
  changed.name.clear();
  changed.force = force;
  set(id, changed);
}

void World::set_velocity(BallId id, Vec2 velocity) { set_velocities({&id, 1}, {&velocity, 1}); }

void World::set_velocities(std::span<const BallId> ids, std::span<const Vec2> velocities) {
  require_same_count(ids.size(), velocities.size(), "velocities");
  for (std::size_t k = 0; k < ids.size(); ++k) {
    check_ball(*simulator_, index_of(*simulator_, ids[k]),
               [&](const definitions::Rules& rules) { rules.vector("velocity", velocities[k]); });
  }
  for (std::size_t k = 0; k < ids.size(); ++k) {
    simulator_->set_motion(ids[k].index, velocities[k], simulator_->particle(ids[k].index).spin);
  }
}

void World::set_spin(BallId id, double spin) {
  Ball changed = ball(id);
  changed.spin = spin;
  definitions::validate(changed, changed.name);
  simulator_->set_motion(id.index, changed.velocity, spin);
}

void World::apply_impulse(BallId id, Vec2 impulse, std::optional<Vec2> point) {
  const std::uint32_t index = index_of(*simulator_, id);
  const physics::Particle now = simulator_->particle(index);
  const Vec2 velocity = now.velocity + impulse / now.mass;
  double spin = now.spin;
  if (point && now.radius > 0) {
    spin += cross(*point - now.position, impulse) * now.inverse_inertia /
            (now.mass * now.radius * now.radius);
  }
  check_ball(*simulator_, index, [&](const definitions::Rules& rules) {
    rules.vector("impulse", impulse);
    rules.vector("point", point.value_or(Vec2{}));
    rules.vector("velocity", velocity);
    rules.number("spin", spin);
  });
  simulator_->set_motion(index, velocity, spin);
}

void World::drive(WallId id, const Keyframe& goal, std::optional<Vec2> pivot) {
  const Wall& wall = simulator_->environment().walls().definition(index_of(*simulator_, id));
  if (auto motion = motion_to(goal, pivot, wall.motion, pose(id), time(), {"wall", wall.name})) {
    simulator_->drive_wall(id.index, std::move(*motion), goal.time);
  }
}

void World::drive(ZoneId id, const Keyframe& goal, std::optional<Vec2> pivot) {
  const Zone& zone = simulator_->environment().zones().definition(index_of(*simulator_, id));
  if (auto motion = motion_to(goal, pivot, zone.motion, pose(id), time(), {"zone", zone.name})) {
    simulator_->drive_zone(id.index, std::move(*motion), goal.time);
  }
}

Ball World::ball(BallId id) const {
  return simulator_->balls().definition(index_of(*simulator_, id), time(), settings().gravity);
}
Wall World::wall(WallId id) const {
  return simulator_->environment().walls().definition(index_of(*simulator_, id));
}
Zone World::zone(ZoneId id) const {
  return simulator_->environment().zones().definition(index_of(*simulator_, id));
}
const Settings& World::settings() const { return simulator_->environment().settings(); }

std::vector<BallId> World::balls() const { return simulator_->balls().slots().ids(); }
std::vector<WallId> World::walls() const { return simulator_->environment().walls().slots().ids(); }
std::vector<ZoneId> World::zones() const { return simulator_->environment().zones().slots().ids(); }

bool World::contains(BodyId id) const {
  const engine::Environment& environment = simulator_->environment();
  if (const auto* ball = std::get_if<BallId>(&id)) return simulator_->balls().slots().holds(*ball);
  if (const auto* wall = std::get_if<WallId>(&id)) return environment.walls().slots().holds(*wall);
  if (const auto* zone = std::get_if<ZoneId>(&id)) return environment.zones().slots().holds(*zone);
  return false;
}

std::string World::name(BodyId id) const {
  const engine::Simulator& simulator = *simulator_;
  if (const auto* departed = simulator.journal().departed(id)) return departed->name;
  if (const auto* ball = std::get_if<BallId>(&id)) {
    return simulator.balls().name(index_of(simulator, *ball));
  }
  if (const auto* wall = std::get_if<WallId>(&id)) {
    return simulator.environment().walls().definition(index_of(simulator, *wall)).name;
  }
  if (const auto* zone = std::get_if<ZoneId>(&id)) {
    return simulator.environment().zones().definition(index_of(simulator, *zone)).name;
  }
  throw Error("an empty id names no body");
}

std::uint64_t World::user_data(BodyId id) const {
  const engine::Simulator& simulator = *simulator_;
  if (const auto* departed = simulator.journal().departed(id)) return departed->user_data;
  if (const auto* ball = std::get_if<BallId>(&id)) {
    return simulator.balls().user_data(index_of(simulator, *ball));
  }
  if (const auto* wall = std::get_if<WallId>(&id)) {
    return simulator.environment().walls().definition(index_of(simulator, *wall)).user_data;
  }
  if (const auto* zone = std::get_if<ZoneId>(&id)) {
    return simulator.environment().zones().definition(index_of(simulator, *zone)).user_data;
  }
  throw Error("an empty id names no body");
}

std::optional<BallId> World::find_ball(std::string_view name) const {
  return first_named(*this, balls(), name);
}
std::optional<WallId> World::find_wall(std::string_view name) const {
  return first_named(*this, walls(), name);
}
std::optional<ZoneId> World::find_zone(std::string_view name) const {
  return first_named(*this, zones(), name);
}

BallState World::state(BallId id) const { return simulator_->state(index_of(*simulator_, id)); }
void World::read_states(std::span<const BallId> ids, std::span<BallState> states) const {
  require_same_count(ids.size(), states.size(), "states");
  std::ranges::transform(ids, states.begin(), [this](BallId id) { return state(id); });
}
Pose World::pose(ZoneId id) const {
  return simulator_->environment().zones().motion(index_of(*simulator_, id)).pose_at(time());
}
Pose World::pose(WallId id) const {
  return simulator_->environment().walls().motion(index_of(*simulator_, id)).pose_at(time());
}
double World::time() const { return simulator_->time(); }
std::uint64_t World::impacts() const { return simulator_->journal().impacts(); }
std::uint64_t World::push_outs() const { return simulator_->journal().push_outs(); }
bool World::stepped() const { return simulator_->journal().ever_stepped(); }
Energy World::energy() const {
  return simulator_->journal().energy(simulator_->balls(), time(), settings().gravity);
}

Momentum World::momentum() const {
  Momentum momentum = simulator_->momentum().totals();
  engine::VectorSum end;
  for (std::uint32_t ball = 0; ball < simulator_->balls().size(); ++ball) {
    if (!simulator_->balls().flight(ball).present()) continue;
    const physics::Particle state = simulator_->particle(ball);
    end += state.velocity * state.mass;
  }
  momentum.end = end.value();
  return momentum;
}

std::vector<Vec2> World::wall_impulses() const {
  const engine::MomentumLedger ledger = simulator_->momentum();
  std::vector<Vec2> impulses;
  for (const WallId id : walls()) impulses.push_back(ledger.impulse_on(id.index));
  return impulses;
}

std::vector<ContactForce> World::contacts() const { return engine::contacts_of(*simulator_); }

std::string World::snapshot(std::string_view note) const {
  snapshot::WorldState state = simulator_->save();
  state.note = note;
  return snapshot::write(state, engine::revision,
                         [this](snapshot::Writer& out) { simulator_->write_cache(out); });
}

World World::restore(std::string_view snapshot, std::string* note) {
  auto [state, cache] = snapshot::read(snapshot, engine::revision);
  World world;
  if (cache) world.simulator_ = std::make_unique<engine::Simulator>(state);
  if (!cache || !world.simulator_->read_cache(*cache, state)) {
    world.simulator_ = std::make_unique<engine::Simulator>(state);
    world.simulator_->resume(state);
  }
  if (note != nullptr) *note = std::move(state.note);
  return world;
}

const engine::Simulator& engine::simulator_of(const World& world) { return *world.simulator_; }
engine::Simulator& engine::simulator_of(World& world) { return *world.simulator_; }

void World::separate() { simulator_->separate(); }

Progress World::advance_to(double time, const AdvanceOptions& options) {
  if (!std::isfinite(time) || time < simulator_->time()) {
    throw Error("a world can only advance to a finite time that is not before its own, " +
                    definitions::to_text(simulator_->time()) + ", not to " +
                    definitions::to_text(time),
                "time");
  }
  return simulator_->advance_to(time, options);
}

Progress World::advance(double duration, const AdvanceOptions& options) {
  if (!(duration >= 0))
    throw Error("a duration must be 0 or more, not " + definitions::to_text(duration), "duration");
  return advance_to(time() + duration, options);
}

}  // namespace carom
