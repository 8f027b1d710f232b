#include "engine/simulator.hpp"

#include "definitions/validate.hpp"
#include "engine/boundaries.hpp"
#include "engine/edits/ball_edits.hpp"
#include "engine/invariant.hpp"

namespace carom::engine {

namespace {

// A call looks at `cancel` at least this often.
constexpr std::uint64_t events_between_looks = 256;

std::optional<Stop> reason_to_pause(const AdvanceOptions& options, std::uint64_t work_done) {
  if (options.cancel != nullptr && options.cancel->load(std::memory_order_relaxed)) {
    return Stop::interrupted;
  }
  if (work_done >= std::max<std::uint64_t>(options.max_work, 1)) return Stop::paused;
  return std::nullopt;
}

}  // namespace

Simulator::Simulator(const Settings& settings) { set_settings(settings); }

// The loop.

Progress Simulator::advance_to(double time, const AdvanceOptions& options) {
  journal_.begin_call(options);
  physics::Workers workers(options.threads);
  const std::uint64_t work_before = journal_.work();
  const std::uint64_t most_impacts = environment_.most_impacts();
  goals_.erase(goals_.begin(), goals_.upper_bound(now_));
  const double last = goals_.contains(time) ? std::nextafter(time, -never) : time;
  for (;;) {
    if (crush_ && !absorb_crushed()) return finish(Stop::crushed);
    if (journal_.impacts() >= most_impacts) return finish(Stop::max_impacts);
    if (untidy()) {
      tidying_.batch > 0 ? settle_next() : push_out_next(false);
      if (!untidy() || crush_) continue;
      if (const auto cause = reason_to_pause(options, journal_.work() - work_before))
        return finish(*cause);
      continue;
    }
    const EventQueue::Entry next = scheduler_.next();
    if (const auto cause =
            reason_to_stop(time, last, options, journal_.work() - work_before, next.time)) {
      if (cause == Stop::until) now_ = time;
      return finish(*cause);
    }
    journal_.count_work(1);
    const double next_step = clusters_.roster().next_step();
    if (next_jump() <= std::min(next.time, next_step)) {
      now_ = next_jump();
      pass_jump();
    } else if (next_step <= next.time) {
      now_ = next_step;
      step_clusters(workers);
    } else {
      assert(next.time >= now_);
      const std::uint64_t work_left =
          std::max<std::uint64_t>(options.max_work, 1) - (journal_.work() - work_before);
      take_events(next, last, std::min(work_left, events_between_looks), options.max_events);
    }
    if (broad_phase_.review_due() && clusters_.roster().next_step() > now_) review_grid();
  }
}

// `last` is the latest time at which this call takes an event.
inline std::optional<Stop> Simulator::reason_to_stop(double time, double last,
                                                     const AdvanceOptions& options,
                                                     std::uint64_t work_done, double next_event) {
  const double next_change = std::min(next_event, clusters_.roster().next_step());
  if (options.until_idle && std::min(next_change, bath_.next()) == never) return Stop::idle;
  const bool arrived = std::min(next_change, next_jump()) > last;
  const bool full = journal_.events_held() >= std::max<std::size_t>(options.max_events, 1);
  if (full && !(arrived && now_ == time)) return Stop::paused;
  if (arrived) return Stop::until;
  return reason_to_pause(options, work_done);
}

Progress Simulator::finish(Stop cause) {
  Progress progress{.stopped = cause, .events = journal_.end_call()};
  if (cause == Stop::max_impacts) {
    progress.message = "the limit of " +
                       std::to_string(environment_.settings().max_impacts.value_or(0)) +
                       " impacts (max_impacts) was reached";
  } else if (cause == Stop::crushed) {
    const WallStore& walls = environment_.walls();
    progress.message = describe(*crush_, balls_, walls) + describe_jam(*crush_, present());
    for (const std::uint32_t ball : crush_->balls)
      progress.crushed.emplace_back(balls_.slots().id(ball));
    for (const std::uint32_t wall : crush_->walls)
      progress.crushed.emplace_back(walls.slots().id(wall));
  }
  return progress;
}

// Takes the event, and as many more as are plain and need no other look at the world: crossings of
// cells, and lone impacts of two balls.
void Simulator::take_events(EventQueue::Entry next, double last, std::uint64_t most,
                            std::size_t most_held) {
  Context context = present();
  last =
      std::min(last, std::nextafter(std::min(next_jump(), clusters_.roster().next_step()), -never));
  most = std::min({most, environment_.most_impacts() - journal_.impacts() - 1,
                   broad_phase_.searches_to_review() / 2});
  for (std::uint64_t count = 0;; ++count) {
    context.now = now_ = next.time;
    if (scheduler_.confirm(context, next.ball)) {
      const Body& body = balls_.body(next.ball);
      if (body.due != Due::pair ||
          !resolver_.hit_alone(context, scheduler_, next.ball, body.encounter.other))
        return take(context, next.ball);
    }
    if (count == most || journal_.events_held() >= most_held) return;
    next = scheduler_.next();
    if (next.time > last) return;
    journal_.count_work(1);
  }
}

void Simulator::take(const Context& context, std::uint32_t ball) {
  const Body& body = balls_.body(ball);
  const double wait = body.wait;
  switch (body.due) {
    case Due::pair:
      return route(context,
                   resolver_.resolve_pair(context, scheduler_, ball, body.encounter.other));
    case Due::wall:
      return route(context, resolver_.resolve_wall(context, scheduler_, ball, wait));
    case Due::zone:
      if (balls_.flight(ball).clustered()) {
        return clusters_.cross_zone(context, scheduler_, ball, body.subject);
      }
      cross_zone(context, scheduler_, ball, context.bring_forward(ball, wait), body.subject);
      if (!balls_.flight(ball).present()) return;
      return route(context, resolver_.resolve(context, scheduler_, ball, 0));
    case Due::slow: {
      const ZoneId zone = context.zone_id(body.subject);
      const physics::Particle state = context.bring_forward(ball, wait);
      if (balls_.flight(ball).clustered()) clusters_.roster().dismiss(context, scheduler_, ball);
      return absorb(context, scheduler_, ball, state, zone);
    }
    default:
      assert(body.due == Due::renew);
      return route(context, resolver_.resolve(context, scheduler_, ball, wait));
  }
}

// Of two crushes at one instant the first is told. The second is found again once that is undone.
inline void Simulator::route(const Context& context, const Resolution& resolution) {
  std::uint32_t island = none;
  for (const Group::Member& member : resolution.to_step) {
    if (!balls_.flight(member.ball).present()) continue;
    Roster& roster = clusters_.roster();
    const std::uint32_t own = roster.enlist(context, scheduler_, member.ball, resolution.stay);
    island = island == none ? own : roster.merge(context, scheduler_, island, own);
  }
  if (crush_) return;
  if (resolution.crush != nullptr) crush_ = *resolution.crush;
  if (resolution.driven == none) return;
  const physics::WallTouch* driver = resolution.driver;
  const bool by_hand =
      driver != nullptr && !goals_.empty() && std::ranges::any_of(goals_, [&](double goal) {
        return std::fabs(goal - driver->motion->next_keyframe(now_)) <=
               tolerance::clock_rounding * goal;
      });
  crush_ = crush_watch_.look(context, resolution.driven, driver, by_hand);
  if (!crush_ && driver == nullptr && jam_watch_.look(context))
    crush_ = crush_of({resolution.driven}, {});
}

void Simulator::step_clusters(physics::Workers& workers) {
  const Context context = present();
  Clusters::Outcome outcome = clusters_.step(context, scheduler_, depenetrator_, workers);
  crush_ = std::move(outcome.crush);
  // Resolving one ball also resolves those that it touches, which raises their versions.
  std::vector<std::uint32_t> versions;
  versions.reserve(outcome.released.size());
  for (const std::uint32_t ball : outcome.released) versions.push_back(balls_.flight(ball).version);
  for (std::size_t k = 0; k < versions.size(); ++k) {
    const std::uint32_t ball = outcome.released[k];
    if (balls_.flight(ball).version != versions[k]) continue;
    route(context, resolver_.resolve(context, scheduler_, ball, 0));
  }
}

// Predictions, trajectories and islands know of keyframes. What they do not foresee is a path that
// starts over from another pose, which may put the wall on top of balls.
void Simulator::pass_jump() {
  if (bath_.next() == now_) {
    const auto [ball, velocity] = bath_.take(present());
    if (!balls_.flight(ball).present()) return;
    const physics::Particle before = particle(ball);
    journal_.momentum().book_jolt(
        before.mass * (length_squared(velocity) - length_squared(before.velocity)) / 2, now_);
    set_motion(ball, velocity, before.spin);
  } else if (environment_.walls().next_jump() == now_) {
    const std::uint32_t wall = environment_.edit_walls().pass_jump();
    outline_edits_.leave_wall(editing(), wall, false);
    outline_edits_.meet_wall(editing(), wall);
  } else {
    const std::uint32_t zone = environment_.edit_zones().pass_jump();
    outline_edits_.meet_zone(editing(), zone);
  }
}

void Simulator::review_grid() {
  const BroadPhase::Refit refit = broad_phase_.review();
  if (refit == BroadPhase::Refit::keep) return;
  scheduler_.refit_grid(present(), refit == BroadPhase::Refit::coarser);
}

// One ball goes. If that leaves too little room, the rest are crushed anew.
bool Simulator::absorb_crushed() {
  const auto ball = std::ranges::find_if(
      crush_->balls, [&](std::uint32_t index) { return balls_.flight(index).present(); });
  if (environment_.settings().on_crush != OnCrush::absorb || ball == crush_->balls.end())
    return false;
  const Context context = present();
  const physics::Particle state = context.bring_forward(*ball);
  if (balls_.flight(*ball).clustered()) clusters_.roster().dismiss(context, scheduler_, *ball);
  absorb(context, scheduler_, *ball, state,
         crush_->walls.empty() ? BodyId() : context.wall_id(crush_->walls.front()));
  begin_edit();
  return true;
}

// Edits.

Editing Simulator::begin_edit() {
  crush_.reset();
  tidying_ = {};
  return editing();
}

std::uint32_t Simulator::define(std::uint32_t index, const Ball& ball, bool revive) {
  definitions::validate(ball, !ball.name.empty() ? ball.name
                              : index == none    ? "ball" + std::to_string(balls_.slots().added())
                                                 : balls_.name(index));
  if (index == none) {
    index = balls_.add();
    scheduler_.fit(balls_.size());
  } else if (!balls_.flight(index).present() && !revive) {
    balls_.define(index, ball, now_, false);
    return index;
  }
  const bool enters = !balls_.flight(index).present();
  redefine(begin_edit(), index, ball);
  if (enters) bath_.schedule(present(), index);
  return index;
}

void Simulator::set_motion(std::uint32_t ball, Vec2 velocity, double spin) {
  if (balls_.flight(ball).present() && engine::set_motion(editing(), ball, velocity, spin))
    begin_edit();
}

void Simulator::remove_ball(std::uint32_t ball) { remove(begin_edit(), ball); }

std::uint32_t Simulator::define(std::uint32_t index, const Wall& wall) {
  Wall completed = environment_.walls().completed(index, wall, now_);
  const Editing edit = begin_edit();
  if (index != none) outline_edits_.leave_wall(edit, index, false);
  const std::uint32_t defined = environment_.edit_walls().define(index, std::move(completed), now_);
  if (index == none) journal_.momentum().open_wall(defined);
  return defined;
}

void Simulator::drive_wall(std::uint32_t wall, Motion motion, double goal) {
  outline_edits_.leave_wall(begin_edit(), wall, false);
  environment_.edit_walls().drive(wall, std::move(motion), now_);
  goals_.insert(goal);
}

void Simulator::remove_wall(std::uint32_t wall) {
  outline_edits_.leave_wall(begin_edit(), wall, true);
  const Wall& last = environment_.walls().definition(wall);
  journal_.remember(environment_.walls().slots().id(wall), last.name, last.user_data);
  environment_.edit_walls().remove(wall);
}

std::uint32_t Simulator::define(std::uint32_t index, const Zone& zone) {
  Zone completed = environment_.zones().completed(index, zone, now_);
  const Editing edit = begin_edit();
  if (index == none) return environment_.edit_zones().define(index, std::move(completed), now_);
  const std::optional<geometry::Bounds> range = environment_.zones().range(index);
  outline_edits_.leave_zone(edit, index, &completed);
  environment_.edit_zones().define(index, std::move(completed), now_);
  outline_edits_.move_zone(edit, index, range);
  return index;
}

void Simulator::drive_zone(std::uint32_t zone, Motion motion, double goal) {
  const std::optional<geometry::Bounds> range = environment_.zones().range(zone);
  environment_.edit_zones().drive(zone, std::move(motion), now_);
  outline_edits_.move_zone(begin_edit(), zone, range);
  goals_.insert(goal);
}

void Simulator::remove_zone(std::uint32_t zone) {
  outline_edits_.leave_zone(begin_edit(), zone, nullptr);
  const Zone& last = environment_.zones().definition(zone);
  journal_.remember(environment_.zones().slots().id(zone), last.name, last.user_data);
  environment_.edit_zones().remove(zone);
}

void Simulator::repeat_walls(const std::optional<Box>& cell) {
  std::vector<std::uint32_t> walls;
  for (std::uint32_t wall = 0; wall < environment_.walls().size(); ++wall) {
    if (!environment_.walls().slots().used(wall)) continue;
    physics::image_shifts(environment_.walls().definition(wall), cell);  // refuses too many
    walls.push_back(wall);
  }
  environment_.edit_walls().set_cell(cell);
  for (const std::uint32_t wall : walls) define(wall, Wall(environment_.walls().definition(wall)));
}

void Simulator::set_settings(const Settings& settings) {
  definitions::validate(settings);
  const Settings& before = environment_.settings();
  if (physics::cell_of(settings) != physics::cell_of(before))
    repeat_walls(physics::cell_of(settings));
  Settings same_motion = settings;
  same_motion.max_impacts = before.max_impacts;
  same_motion.on_crush = before.on_crush;
  same_motion.thermostat = before.thermostat;
  same_motion.seed = before.seed;
  if (same_motion != before) {
    begin_edit().interrupt_all();
    for (std::uint32_t ball = 0; ball < balls_.size(); ++ball) {
      if (!balls_.flight(ball).present()) continue;
      journal_.book_edit(balls_.body(ball).mass *
                         dot(before.gravity - settings.gravity, balls_.flight(ball).position));
    }
    journal_.momentum().weigh(now_, before.gravity, 0);
    broad_phase_.mark_grid_stale();
  }
  const bool new_bath = settings.thermostat != before.thermostat || settings.seed != before.seed;
  environment_.set_settings(settings);
  if (new_bath) bath_.schedule_all(present());
}

// Settling what edits and wraps have disturbed.

bool Simulator::untidy() const { return !balls_.disturbed().empty() || environment_.changed(); }

void Simulator::separate() {
  begin_edit();
  do {
    push_out_next(true);
  } while (tidying_.cleared < balls_.disturbed().size());
  tidying_ = {};
  if (balls_.size() == 0) broad_phase_.mark_grid_stale();  // it must fit the balls yet to come
}

void Simulator::refresh_indexes(const Context& context) {
  const bool walls = !environment_.walls().changed().empty();
  const bool zones = !environment_.zones().changed().empty();
  const auto index = [this](auto& store) { broad_phase_.index(store, store.compact()); };
  if (walls) index(environment_.edit_walls());
  if (zones) index(environment_.edit_zones());
  outline_edits_.meet_all(editing());
  if (walls) environment_.edit_walls().forget_changes();
  if (zones) environment_.edit_zones().forget_changes();

  balls_.prune_disturbed();
  const std::optional<geometry::PeriodicBox>& box = environment_.periodic_box();
  for (const std::uint32_t ball : balls_.disturbed()) {
    physics::Particle state = particle(ball);
    // One that is only on an edge wraps when it is resolved, once its velocity is known.
    if (box && !balls_.flight(ball).clustered() &&
        !box->bounds()
             .grown(tolerance::coincident * state.position_error)
             .meets({state.position, state.position})) {
      wrap(context, ball, state);
    }
    if (environment_.settings().ball_collisions && !balls_.body(ball).in_grid) {
      broad_phase_.insert(balls_, ball, state.position, now_);
    }
  }
  if (broad_phase_.grid_stale()) scheduler_.refit_grid(context, false);
}

// Pushing one ball out may disturb more.
void Simulator::push_out_next(bool strict) {
  const Context context = present();
  if (tidying_.cleared == 0) refresh_indexes(context);
  if (balls_.disturbed().empty()) return;
  const std::uint32_t ball = balls_.disturbed()[tidying_.cleared++];
  PushOut pushed = depenetrator_.push_out(context, scheduler_, ball, strict);
  for (const std::uint32_t moved : pushed.to_step) {
    clusters_.roster().enlist(context, scheduler_, moved, tolerance::stay_near);
  }
  if (strict && pushed.crush) {
    throw Error(describe(*pushed.crush, balls_, context.walls()), key_of(balls_, ball));
  }
  crush_ = std::move(pushed.crush);
  if (tidying_.cleared == balls_.disturbed().size()) tidying_.batch = tidying_.cleared;
}

void Simulator::settle_next() {
  const Context context = present();
  const std::uint32_t ball = balls_.disturbed()[tidying_.settled++];
  if (!balls_.body(ball).disturbed) {
    // It was settled with one that it touches.
  } else if (balls_.flight(ball).clustered()) {
    balls_.calm(ball);
    clusters_.roster().enlist(context, scheduler_, ball, 0);
  } else {
    route(context, resolver_.resolve(context, scheduler_, ball, 0));
  }
  if (tidying_.settled == tidying_.batch) balls_.prune_disturbed(std::exchange(tidying_, {}).batch);
}

// Looking.

BallState Simulator::state(std::uint32_t ball) const {
  const Flight& flight = balls_.flight(ball);
  const physics::Particle now = particle(ball);
  BallState state{now.position, now.velocity, now.spin, Status::absorbed};
  state.angle = balls_.angle(ball, now_);
  state.radius = now.radius;
  if (const Extras* extras = balls_.extras(ball)) state.wraps = extras->wraps;
  if (!flight.present()) return state;
  const Vec2 gravity = environment_.gravity();
  state.kinetic_energy = now.kinetic_energy();
  state.potential_energy = 0 - now.mass * dot(gravity, now.position);  // never -0
  if (flight.stepping()) {
    state.status = clusters_.roster().member(ball).pressed ? Status::touching : Status::flying;
  } else if (flight.has_trajectory() ? balls_.trajectory(ball).still()
                                     : flight.velocity == Vec2{} && gravity == Vec2{}) {
    state.status = Status::resting;
  } else {
    state.status =
        flight.mode == Mode::asleep || balls_.supported(ball) ? Status::touching : Status::flying;
  }
  return state;
}

Simulator Simulator::with_only(std::uint32_t ball) const {
  Simulator lone(Settings{});
  lone.now_ = now_;
  lone.environment_ = environment_;
  Settings settings = environment_.settings();
  settings.ball_collisions = false;
  settings.max_impacts.reset();
  lone.environment_.set_settings(settings);
  lone.broad_phase_.share_outlines(broad_phase_);
  if (const std::uint32_t walls = environment_.walls().size())
    lone.journal_.momentum().open_wall(walls - 1);
  lone.define(none, balls_.definition(ball, now_, settings.gravity));
  lone.balls_.copy_history(0, balls_, ball);
  if (!balls_.flight(ball).present()) withdraw(lone.present(), lone.scheduler_, 0);
  return lone;
}

MomentumLedger Simulator::momentum() const {
  MomentumLedger ledger = journal_.momentum();
  ledger.catch_up(balls_, now_, environment_.gravity());
  clusters_.roster().book_pending(balls_, ledger, now_);
  return ledger;
}

Stress Simulator::stress() const {
  MomentumLedger ledger = journal_.momentum();
  clusters_.roster().book_pending(balls_, ledger, now_);
  return ledger.stress();
}

void Simulator::validate_structure() const {
  const auto [cleared, batch, settled] = tidying_;
  ensure(batch > 0 ? settled < batch && batch <= balls_.disturbed().size()
                   : settled == 0 && (cleared == 0 || cleared < balls_.disturbed().size()),
         "the tidying is within the disturbed balls");
  balls_.validate(now_);
  environment_.validate(balls_, now_);
  broad_phase_.validate(balls_, environment_);
  scheduler_.validate(balls_, environment_.zones(), now_);
  clusters_.roster().validate(balls_, environment_.walls(), now_);
}

void Simulator::validate() const {
  validate_structure();
  broad_phase_.validate_cells(balls_, environment_, now_);
}

// Snapshots.

snapshot::WorldState Simulator::save() const {
  snapshot::WorldState state{.time = now_, .crush = crush_};
  balls_.save(state, environment_.gravity());
  journal_.save(state, balls_);
  momentum().save(state);
  environment_.save(state);
  clusters_.roster().save(state, balls_);
  return state;
}

Simulator::Simulator(const snapshot::WorldState& state) : now_(state.time), crush_(state.crush) {
  balls_.load(state);
  journal_.load(state, balls_);
  environment_.load(state);
  broad_phase_.index(environment_.walls(), true);
  broad_phase_.index(environment_.zones(), true);
  scheduler_.fit(balls_.size());
  clusters_.roster().load(state, balls_);
}

void Simulator::write_cache(snapshot::Writer& out) const {
  balls_.write_cache(out);
  journal_.write_cache(out);
  environment_.write_cache(out);
  broad_phase_.write_cache(out, balls_);
  scheduler_.write_cache(out, balls_);
  clusters_.roster().write_cache(out, balls_);
  bath_.write_cache(out);
  jam_watch_.write_cache(out);
  out.put_list(std::vector(goals_.begin(), goals_.end()));
  out.put(tidying_.cleared, tidying_.batch, tidying_.settled);
}

bool Simulator::read_cache(std::string_view cache, const snapshot::WorldState& state) try {
  snapshot::Reader in(cache);
  balls_.read_cache(in);
  journal_.read_cache(in);
  environment_.read_cache(in);
  broad_phase_.read_cache(in, balls_);
  scheduler_.read_cache(in, balls_);
  clusters_.roster().read_cache(in, state, balls_);
  bath_.read_cache(in, present());
  jam_watch_.read_cache(in);
  for (const double goal : in.list<double>()) goals_.insert(goal);
  in.get(tidying_.cleared, tidying_.batch, tidying_.settled);
  validate_structure();
  return in.done();
} catch (const BrokenInvariant&) {
  return false;
} catch (const Error&) {
  return false;
}

// Edits that were pending stay so.
void Simulator::resume(const snapshot::WorldState& state) {
  const Context context = present();
  clusters_.roster().resume(context, state);
  for (std::uint32_t ball = 0; ball < balls_.size(); ++ball) {
    if (state.balls[ball].activity != snapshot::Activity::forced || balls_.body(ball).disturbed)
      continue;
    if (!resolver_.resume(context, ball)) editing().disturb(ball);
  }
  bath_.schedule_all(context);
  if (state.outlines_edited) editing().interrupt_all();
  scheduler_.refit_grid(context, false);
}

}  // namespace carom::engine
