#include "engine/ball_store.hpp"

#include "engine/invariant.hpp"

namespace carom::engine {
namespace {

// Keeps a count of wraps far from overflow, even for a ball put absurdly far out.
constexpr double most_laps = 1e15;

std::shared_ptr<const Traits> traits_of(const Ball& kind) {
  return std::make_shared<const Traits>(Traits{kind, physics::surface_of(kind.material)});
}

snapshot::Activity activity_of(Mode mode) {
  using enum snapshot::Activity;
  constexpr std::array by_mode{flying, out, stepped, stepped, forced, asleep};
  return by_mode[static_cast<std::size_t>(mode)];
}

void save_memory(const Extras& extras, std::uint32_t ball, snapshot::WorldState& state) {
  const auto [x, y] = extras.wraps;
  if (x != 0 || y != 0) state.wraps.push_back({ball, x, y});
  for (const std::uint32_t zone : extras.zones) state.zone_entries.push_back({ball, zone});
  for (const CachedTouch& touch : extras.touches) {
    state.touches.push_back({ball, touch.wall, touch.part, touch.side < 0, touch.supports,
                             touch.sunk, touch.normal, touch.since});
  }
}

}  // namespace

void BallStore::resize() {
  flights_.resize(size());
  bodies_.resize(size());
  particulars_.resize(size());
  extras_.resize(size());
  traits_.resize(size());
}

void BallStore::reserve(std::size_t balls) {
  flights_.reserve(balls);
  bodies_.reserve(balls);
  particulars_.reserve(balls);
  extras_.reserve(balls);
  traits_.reserve(balls);
}

std::uint32_t BallStore::add() {
  const std::uint32_t ball = slots_.take();
  resize();
  traits_[ball].reset();
  bodies_[ball].was_stepped = 0;
  return ball;
}

void BallStore::set_traits(std::uint32_t ball, std::shared_ptr<const Traits> traits) {
  layered_ = layered_ || traits->definition.layers != Layers{};
  growing_ = growing_ || traits->definition.grow;
  bodies_[ball].restitution = traits->surface.restitution;
  bodies_[ball].rough = traits->surface.friction > 0 || traits->surface.falloff > 0 ? 1 : 0;
  traits_[ball] = std::move(traits);
}

void BallStore::define(std::uint32_t ball, const Ball& definition, double time, bool moved) {
  Flight& own = flights_[ball];
  Ball kind = definition;
  kind.position = kind.velocity = kind.force = {};
  kind.spin = kind.radius = kind.angle = 0;
  kind.user_data = 0;
  kind.mass = 1;
  if (kind.name.empty() && traits_[ball]) kind.name = traits(ball).definition.name;
  if (!latest_traits_ || latest_traits_->definition != kind) latest_traits_ = traits_of(kind);
  set_traits(ball, latest_traits_);
  Body& body = bodies_[ball];
  if (moved || definition.radius > own.radius) {
    body.placed = 1;
    body.swollen = moved ? 0 : 1;
  }
  own.radius = definition.radius;
  body.mass = definition.mass;
  body.stalls = 0;
  launch(ball,
         {.position = definition.position,
          .velocity = definition.velocity,
          .spin = definition.spin,
          .position_error = moved ? 0 : own.position_error},
         time);
  particulars_[ball] = {.angle = definition.angle, .user_data = definition.user_data};
  set_force(ball, definition.force);
}

void BallStore::remove(std::uint32_t ball) {
  assert(!flights_[ball].present());
  forget_touches(ball);
  extras_[ball] = {};
  slots_.release(ball);
}

Ball BallStore::definition(std::uint32_t ball, double time, Vec2 gravity) const {
  const physics::Particle now = particle(ball, time, gravity);
  Ball whole = traits(ball).definition;
  if (whole.name.empty()) whole.name = name(ball);
  whole.position = now.position;
  whole.velocity = now.velocity;
  whole.spin = now.spin;
  whole.radius = now.radius;
  if (whole.grow && whole.grow->to == now.radius) whole.grow.reset();
  whole.mass = now.mass;
  whole.angle = angle(ball, time);
  whole.force = force(ball);
  whole.user_data = user_data(ball);
  return whole;
}

std::string BallStore::name(std::uint32_t ball) const {
  const std::string& given = traits(ball).definition.name;
  return given.empty() ? "ball" + std::to_string(slots_.serial(ball)) : given;
}

void BallStore::grow(std::uint32_t ball, physics::Particle& state, double wait, double time) const {
  const double rate = growth(ball);
  if (rate == 0) return;
  const double to = traits(ball).definition.grow->to;
  const double error =
      geometry::position_error_of(std::max(to, state.radius), time, std::fabs(rate));
  state.radius += rate * wait;
  state.growth = rate;
  state.position_error = std::max(state.position_error, error);
  if ((rate > 0 ? to - state.radius : state.radius - to) > error) return;
  state.radius = to;
  state.growth = 0;
}

void BallStore::end_trajectory(std::uint32_t ball, double radius) {
  flights_[ball].radius = radius;
  const Mode mode = flights_[ball].mode;
  if (mode == Mode::asleep) {
    extras_[ball].get()->trajectory.terms[0] = {flights_[ball].position, bodies_[ball].spin};
  } else {
    change_mode(ball, mode, mode == Mode::stepped ? Mode::enlisted : Mode::flying);
  }
}

void BallStore::take_out(std::uint32_t ball) {
  change_mode(ball, flights_[ball].mode, Mode::absorbed);
  ++flights_[ball].version;
}

physics::Trajectory& BallStore::constrain(std::uint32_t ball, Vec2 extra_gravity) {
  change_mode(ball, Mode::flying, Mode::constrained);
  Extras& more = extras_[ball].need();
  more.extra_gravity = extra_gravity;
  more.growth_power = 0;
  return more.trajectory;
}

void BallStore::enlist(std::uint32_t ball, std::uint32_t island) {
  if (islands_.size() < size()) islands_.resize(size());
  islands_[ball] = island;
  change_mode(ball, flights_[ball].mode == Mode::asleep ? Mode::asleep : Mode::flying,
              Mode::enlisted);
  extras_[ball].need();
  bodies_[ball].was_stepped = 1;
  bodies_[ball].stalls = 0;
}

physics::Trajectory& BallStore::begin_step(std::uint32_t ball, Vec2 extra_gravity,
                                           Vec2 acceleration, double growth_power) {
  change_mode(ball, Mode::enlisted, Mode::stepped);
  give_history(ball);
  Extras& more = *extras_[ball].get();
  more.extra_gravity = extra_gravity;
  more.step_acceleration = acceleration;
  more.growth_power = growth_power;
  return more.trajectory;
}

physics::Trajectory& BallStore::put_to_sleep(std::uint32_t ball, Vec2 extra_gravity) {
  change_mode(ball, Mode::enlisted, Mode::asleep);
  give_history(ball);
  Extras& more = *extras_[ball].get();
  more.extra_gravity = extra_gravity;
  more.growth_power = 0;
  more.trajectory.terms = {{flights_[ball].position, bodies_[ball].spin}, {}, {}};
  more.trajectory.horizon = never;
  return more.trajectory;
}

void BallStore::rebase_step(std::uint32_t ball, const physics::Particle& state, double wait,
                            double time) {
  Flight& own = flights_[ball];
  assert(own.mode == Mode::stepped);
  particulars_[ball].angle = angle(ball, time);
  own.position = state.position;
  own.velocity = state.velocity;
  own.since = time;
  own.position_error = state.position_error;
  const double widening = (state.radius - own.radius) * (state.radius + own.radius) / 2;
  own.radius = state.radius;
  bodies_[ball].spin = state.spin;
  physics::Trajectory& path = extras_[ball].get()->trajectory;
  path.terms[0] = {state.position, state.spin};
  path.terms[1].position += path.terms[2].position * (2 * wait);
  path.terms[1].lost += path.terms[2].lost * (2 * wait);
  path.horizon = std::max(path.horizon - wait, 0.0);
  if (widening == 0) return;
  // The step's change of spin was paid for at the radius that it began with.
  const double more = widening * path.terms[1].spin / state.inverse_inertia;
  path.terms[1].lost -= 2 * more * state.spin;
  path.terms[2].lost -= more * path.terms[1].spin;
}

bool BallStore::supported(std::uint32_t ball) const {
  return std::ranges::any_of(touches(ball), &CachedTouch::supports);
}

bool BallStore::toggle_zone(std::uint32_t ball, std::uint32_t zone) {
  std::vector<std::uint32_t>& inside = extras_[ball].need().zones;
  const auto place = std::lower_bound(inside.begin(), inside.end(), zone);
  const bool enters = place == inside.end() || *place != zone;
  enters ? inside.insert(place, zone) : inside.erase(place);
  return enters;
}

void BallStore::forget_zones(std::uint32_t ball) {
  if (Extras* more = extras_[ball].get()) more->zones.clear();
}

void BallStore::copy_history(std::uint32_t ball, const BallStore& store, std::uint32_t original) {
  extras_[ball] = store.extras_[original];
  flights_[ball].has_touches = store.flights_[original].has_touches;
  flights_[ball].position_error = store.flights_[original].position_error;
  bodies_[ball].placed = store.bodies_[original].placed;
  bodies_[ball].swollen = store.bodies_[original].swollen;
  bodies_[ball].was_stepped = store.bodies_[original].was_stepped;
}

void BallStore::count_wraps(std::uint32_t ball, Vec2 laps) {
  std::array<std::int64_t, 2>& wraps = extras_[ball].need().wraps;
  wraps[0] += static_cast<std::int64_t>(std::clamp(laps.x, -most_laps, most_laps));
  wraps[1] += static_cast<std::int64_t>(std::clamp(laps.y, -most_laps, most_laps));
}

void BallStore::prune_disturbed(std::size_t done) {
  disturbed_.erase(disturbed_.begin(), disturbed_.begin() + static_cast<std::ptrdiff_t>(done));
  std::erase_if(disturbed_, [&](std::uint32_t ball) {
    if (!flights_[ball].present()) calm(ball);
    return !bodies_[ball].disturbed;
  });
}

void BallStore::save(snapshot::WorldState& state, Vec2 gravity) const {
  state.ball_ids = slots_.saved();
  state.balls.reserve(size());
  for (std::uint32_t ball = 0; ball < size(); ++ball) {
    const Flight& own = flights_[ball];
    const Body& body = bodies_[ball];
    if (ball == 0 || traits_[ball] != traits_[ball - 1]) {
      state.ball_kinds.push_back(traits(ball).definition);
    }
    snapshot::BallRecord& record = state.balls.emplace_back(snapshot::BallRecord{
        own.position, own.velocity, body.spin, own.since, own.position_error, own.radius, body.mass,
        static_cast<std::uint32_t>(state.ball_kinds.size() - 1), activity_of(own.mode),
        body.disturbed != 0, body.placed != 0, body.was_stepped != 0, false,
        particulars_[ball].angle, force(ball), user_data(ball), body.swollen != 0});
    if (own.has_trajectory()) {
      const physics::Particle now = particle(ball, state.time, gravity);
      record.position = now.position;
      record.velocity = now.velocity;
      record.spin = now.spin;
      record.radius = now.radius;
      record.angle = angle(ball, state.time);
      record.time = state.time;
      // Without the cache, a sleeper that rides on a wall must find its rest anew.
      if (own.mode == Mode::asleep && !trajectory(ball).still()) {
        record.activity = snapshot::Activity::stepped;
      }
      record.position_error = std::max(now.position_error, own.position_error);
    }
    if (extras(ball) != nullptr) save_memory(*extras(ball), ball, state);
  }
}

void BallStore::load(const snapshot::WorldState& state) {
  using snapshot::Activity;
  slots_ = Slots<Ball>(state.ball_ids);
  resize();
  std::vector<std::shared_ptr<const Traits>> kinds;
  kinds.reserve(state.ball_kinds.size());
  for (const Ball& kind : state.ball_kinds) kinds.push_back(traits_of(kind));
  for (std::uint32_t ball = 0; ball < size(); ++ball) {
    const snapshot::BallRecord& record = state.balls[ball];
    Flight& own = flights_[ball];
    own.position = record.position;
    own.velocity = record.velocity;
    own.since = record.time;
    own.radius = record.radius;
    own.position_error = record.position_error;
    Body& body = bodies_[ball];
    body.mass = record.mass;
    body.spin = record.spin;
    body.was_stepped = record.was_stepped ? 1 : 0;
    set_traits(ball, kinds[record.kind]);
    particulars_[ball] = {.angle = record.angle, .user_data = record.user_data};
    set_force(ball, record.force);
    if (record.edited) disturb(ball);
    if (record.activity != Activity::out) revive(ball);
    if (record.activity >= Activity::stepped) enlist(ball, 0);
    if (record.activity == Activity::asleep) put_to_sleep(ball, {});
    body.placed = record.placed ? 1 : 0;
    body.swollen = record.swollen ? 1 : 0;
  }
  for (const snapshot::Wraps& wraps : state.wraps) {
    extras_[wraps.ball].need().wraps = {wraps.x, wraps.y};
  }
  for (const snapshot::ZoneEntry& entry : state.zone_entries) toggle_zone(entry.ball, entry.zone);
  for (const snapshot::WallTouch& touch : state.touches) {
    edit_touches(touch.ball, [&](std::vector<CachedTouch>& all) {
      all.push_back({touch.wall, touch.piece, touch.behind ? -1 : 1, touch.supports, touch.normal,
                     touch.time, touch.sunk});
    });
  }
}

// The portable state has a ball with a trajectory as it is now. The cache has its last event.
void BallStore::write_cache(snapshot::Writer& out) const {
  out.put_list(disturbed_);
  for (std::uint32_t ball = 0; ball < size(); ++ball) {
    const Flight& own = flights_[ball];
    out.put(std::uint32_t{own.version}, static_cast<std::uint16_t>(bodies_[ball].stalls),
            own.has_trajectory());
    if (!own.has_trajectory()) continue;
    const Extras& more = *extras(ball);
    out.put(own.mode == Mode::asleep, own.position, own.velocity, own.since, own.position_error,
            bodies_[ball].spin, particulars_[ball].angle, own.radius, more.growth_power,
            more.extra_gravity, more.step_acceleration, more.trajectory.horizon);
    out.put_count(more.trajectory.terms.size());
    for (const physics::Trajectory::Term& term : more.trajectory.terms) {
      out.put(term.position, term.spin, term.from_walls, term.lost);
    }
    if (own.mode != Mode::constrained) continue;
    out.put(more.trajectory.lone_drag, more.trajectory.resisted, more.trajectory.support_count);
    for (const physics::Trajectory::Support& support : more.trajectory.supports()) {
      out.put(support.wall, support.part);
      out.put_list(support.force);
    }
  }
}

void BallStore::read_cache(snapshot::Reader& in) {
  disturbed_ = in.list<std::uint32_t>();
  for (std::uint32_t ball = 0; ball < size(); ++ball) {
    Flight& own = flights_[ball];
    own.version = in.next<std::uint32_t>();
    bodies_[ball].stalls = in.next<std::uint16_t>();
    if (!in.next<bool>()) continue;
    ensure(own.present(), "an absorbed ball has no trajectory");
    if (own.mode == Mode::flying) constrain(ball, {});
    if (in.next<bool>() && own.mode == Mode::enlisted) put_to_sleep(ball, {});
    if (own.mode == Mode::enlisted) begin_step(ball, {}, {});
    Extras& more = *extras_[ball].get();
    in.get(own.position, own.velocity, own.since, own.position_error, bodies_[ball].spin,
           particulars_[ball].angle, own.radius, more.growth_power, more.extra_gravity,
           more.step_acceleration, more.trajectory.horizon);
    more.trajectory.terms.resize(in.count(sizeof(physics::Trajectory::Term)));
    for (physics::Trajectory::Term& term : more.trajectory.terms) {
      in.get(term.position, term.spin, term.from_walls, term.lost);
    }
    if (own.mode != Mode::constrained) continue;
    ensure(more.trajectory.terms.size() >= 3, "a trajectory has terms");
    more.trajectory.measure();
    in.get(more.trajectory.lone_drag, more.trajectory.resisted, more.trajectory.support_count);
    ensure(more.trajectory.lone_drag == 0 ||
               (more.trajectory.lone_drag > 0 &&
                more.trajectory.lone_drag * more.trajectory.horizon < 0.5),
           "a series ends before drag has halved the speed");
    more.trajectory.borne_by.resize(more.trajectory.support_count);
    for (physics::Trajectory::Support& support : more.trajectory.borne_by) {
      in.get(support.wall, support.part);
      support.force = in.list<Vec2>();
      ensure(find_touch(more.touches, support.wall, support.part) != nullptr,
             "a support is a touch");
    }
  }
}

void BallStore::validate(double now) const {
  std::vector<bool> listed(size());
  for (const std::uint32_t ball : disturbed_) {
    ensure(ball < size(), "the list of disturbed balls names balls");
    listed[ball] = true;
  }
  for (std::uint32_t ball = 0; ball < size(); ++ball) {
    const Flight& own = flights_[ball];
    const Extras* more = extras(ball);
    ensure(slots_.used(ball) || !own.present(), "a removed ball is out of play");
    ensure(!bodies_[ball].disturbed || listed[ball], "a disturbed ball is listed");
    ensure(own.since >= 0 && own.since <= now, "a ball's last event is in the past");
    ensure((own.has_touches != 0) == (more != nullptr && !more->touches.empty()),
           "a ball's flag says whether it has touches");
    ensure(!own.clustered() || (more != nullptr && bodies_[ball].was_stepped),
           "a ball in a cluster has been enlisted");
    if (!own.has_trajectory()) continue;
    ensure(more != nullptr && more->trajectory.terms.size() >= 3 &&
               more->trajectory.terms.size() <= geometry::Polynomial::max_degree + 1 &&
               more->trajectory.horizon >= 0,
           "a trajectory has terms and a horizon");
    ensure(std::isfinite(norm1(own.position) + norm1(own.velocity) + own.position_error),
           "a trajectory starts from a finite state");
    ensure(!own.clustered() || more->trajectory.parabolic(), "a step is a line or a parabola");
  }
}

}  // namespace carom::engine
