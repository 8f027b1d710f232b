#include "engine/clusters/roster.hpp"

#include "engine/invariant.hpp"

namespace carom::engine {
namespace {

void book_loads(const Island& island, const BallStore& balls, MomentumLedger& ledger, double now) {
  const double span = now - island.since;
  if (span == 0) return;
  for (const Load& load : island.loads) {
    if (load.from_wall()) {
      ledger.book_wall(load.other, load.total() * span);
    } else {
      ledger.book_load(load.force * span *
                       (balls.flight(load.ball).radius + balls.flight(load.other).radius));
    }
  }
  ledger.book_loss(island.resistance * -span);
}

template <class Ends>
void drop_loads(const Context& context, Island& island, Ends ends) {
  std::erase_if(island.loads, [&](const Load& load) {
    if (!ends(load)) return false;
    if (load.told) emit_load(context, EventKind::release, load, context.particle(load.ball));
    return true;
  });
}

Load load_of(const snapshot::Load& it) {
  return {it.ball,         it.other,    it.from_wall ? it.piece : none, it.told, it.normal,
          it.normal_force, it.friction, it.rolling_resistance};
}

}  // namespace

void emit_load(const Context& context, EventKind kind, const Load& load,
               const physics::Particle& state) {
  context.emit_touch(
      kind, load.ball, state,
      load.from_wall() ? BodyId(context.wall_id(load.other)) : context.ball_id(load.other),
      load.normal);
}

std::uint32_t Roster::add_island() {
  if (unused_.empty()) {
    islands_.emplace_back();
    return static_cast<std::uint32_t>(islands_.size() - 1);
  }
  const std::uint32_t id = unused_.back();
  unused_.pop_back();
  return id;
}

void Roster::drop_island(std::uint32_t id) {
  schedule(id, never);
  islands_[id] = {};
  unused_.push_back(id);
}

void Roster::schedule(std::uint32_t id, double time) {
  Island& own = islands_[id];
  auto entry = clock_.extract({own.next_step, own.rank, id});
  own.next_step = time;
  own.rank = own.balls.empty() ? 0 : own.balls.front();
  if (time < never && entry) {
    entry.value() = {time, own.rank, id};
    clock_.insert(std::move(entry));
  } else if (time < never) {
    clock_.emplace(time, own.rank, id);
  }
  next_step_ = clock_.empty() ? never : std::get<0>(*clock_.begin());
}

void Roster::settle(const Context& context, std::uint32_t id) {
  Island& own = islands_[id];
  book_loads(own, context.balls, context.journal.momentum(), context.now);
  if (context.now > own.since && own.step > 0 && !own.asleep) {
    const double used = (context.now - own.since) / own.step;
    for (const std::uint32_t ball : own.balls) members_[ball].stay -= used;
  }
  own.since = context.now;
}

void Roster::book_pending(const BallStore& balls, MomentumLedger& ledger, double now) const {
  for (const Island& own : islands_) book_loads(own, balls, ledger, now);
}

// The `contact` that a support has had passes to a load.
void Roster::take_supports(BallStore& balls, std::uint32_t ball, Island& island) {
  if (!balls.supported(ball)) return;
  balls.edit_touches(ball, [&](std::vector<CachedTouch>& all) {
    for (auto touch = all.begin(); touch != all.end(); ++touch) {
      const auto same_wall = [&](const CachedTouch& it) {
        return it.supports && it.wall == touch->wall;
      };
      if (!touch->supports) continue;
      if (std::none_of(touch + 1, all.end(), same_wall)) {
        island.loads.push_back({ball, touch->wall, touch->part, true, touch->normal});
      }
      touch->supports = false;
      touch->sunk = true;
    }
  });
}

// A sleeper keeps its forces and its record of quiet, so a slight knock wakes it only briefly.
void Roster::wake(const Context& context, Scheduler& scheduler, std::uint32_t id) {
  Island& own = islands_[id];
  own.asleep = false;
  own.bounds = {};
  for (const std::uint32_t ball : own.balls) {
    own.bounds.include(context.bring_forward(ball).position);
    context.balls.enlist(ball, id);
    scheduler.cancel(ball);
    ClusterMember& member = members_[ball];
    member.stay = tolerance::stay_pressed;
    member.wakeful = tolerance::steps_to_stir;
    member.announced = member.zones_known = false;
  }
}

std::uint32_t Roster::enlist(const Context& context, Scheduler& scheduler, std::uint32_t ball,
                             double stay) {
  BallStore& balls = context.balls;
  assert(balls.flight(ball).present());
  if (!balls.flight(ball).clustered()) {
    if (members_.size() < balls.size()) members_.resize(balls.size());
    const physics::Particle state = context.bring_forward(ball);
    const std::uint32_t id = add_island();
    Island& own = islands_[id];
    own.balls.push_back(ball);
    own.since = context.now;
    members_[ball] = {.quiet_velocity = state.velocity,
                      .quiet_rim = state.spin * state.radius,
                      .quiet_since = context.now};
    balls.enlist(ball, id);
    take_supports(balls, ball, own);
    scheduler.cancel(ball);
    context.journal.note_stepping();
  }
  const std::uint32_t id = balls.island(ball);
  Island& own = islands_[id];
  settle(context, id);
  if (own.asleep) wake(context, scheduler, id);
  own.bounds.include(context.smooth_particle(ball).position);
  own.interrupted = true;
  if (own.next_step != context.now) schedule(id, context.now);
  ClusterMember& member = members_[ball];
  member.stay = std::max(member.stay, stay);
  member.announced = member.zones_known = false;
  return id;
}

std::uint32_t Roster::merge(const Context& context, Scheduler& scheduler, std::uint32_t one,
                            std::uint32_t other) {
  if (one == other) return one;
  if (islands_[one].balls.size() < islands_[other].balls.size()) std::swap(one, other);
  Island& kept = islands_[one];
  Island& gone = islands_[other];
  assert(kept.next_step == context.now && gone.next_step == context.now);
  for (const std::uint32_t ball : gone.balls) context.balls.set_island(ball, one);
  kept.balls.insert(kept.balls.end(), gone.balls.begin(), gone.balls.end());
  kept.loads.insert(kept.loads.end(), gone.loads.begin(), gone.loads.end());
  kept.bounds.include(gone.bounds);
  kept.dissipation += gone.dissipation;
  scheduler.pass_watchers(other, one);
  drop_island(other);
  return one;
}

void Roster::forget_wall(const Context& context, std::uint32_t id, std::uint32_t wall) {
  drop_loads(context, islands_[id],
             [&](const Load& it) { return it.from_wall() && it.other == wall; });
}

void Roster::begin_leaning(const Context& context, std::uint32_t ball,
                           const physics::Particle& state, std::uint32_t on, Vec2 normal) {
  leaners_.resize(members_.size());
  ++leaners_[on];
  members_[ball].leans_on = context.ball_id(on);
  context.emit_touch(EventKind::contact, ball, state, context.ball_id(on), normal);
}

void Roster::end_leaning(const Context& context, std::uint32_t ball) {
  const BallId partner = std::exchange(members_[ball].leans_on, {});
  if (partner == BallId{}) return;
  --leaners_[partner.index];
  const physics::Particle state = context.particle(ball);
  const Vec2 apart = state.position - context.particle(partner.index).position;
  context.emit_touch(EventKind::release, ball, state, partner,
                     normalize_or(apart - context.environment.image_shift(apart), {0, 1}));
}

void Roster::end_leaning_on(const Context& context, std::uint32_t ball) {
  if (ball >= leaners_.size()) return;
  for (std::uint32_t other = 0; leaners_[ball] > 0; ++other) {
    if (members_[other].leans_on == context.ball_id(ball)) end_leaning(context, other);
  }
}

void Roster::dismiss(const Context& context, Scheduler& scheduler, std::uint32_t ball) {
  Island& own = islands_[enlist(context, scheduler, ball, 0)];
  std::erase(own.balls, ball);
  end_leaning(context, ball);
  end_leaning_on(context, ball);
  drop_loads(context, own, [&](const Load& it) {
    return it.ball == ball || (!it.from_wall() && it.other == ball);
  });
}

void Roster::save(snapshot::WorldState& state, const BallStore& balls) const {
  for (std::uint32_t ball = 0; ball < members_.size(); ++ball) {
    if (!balls.flight(ball).clustered()) continue;
    const ClusterMember& own = members_[ball];
    state.balls[ball].pressed = own.pressed;
    // When a sleeper must wake is only in the cache. Without that, it finds out by a step.
    const Island& island = islands_[balls.island(ball)];
    if (island.asleep && island.next_step < never) {
      state.balls[ball].activity = snapshot::Activity::stepped;
    }
    if (own.leans_on != BallId{}) state.leanings.push_back({ball, own.leans_on});
  }
  for (const Island& own : islands_) {
    for (const Load& it : own.loads) {
      state.loads.push_back({it.ball, it.from_wall(), it.other, it.from_wall() ? it.part : 0,
                             it.force, it.friction, it.resistance, it.normal, it.told});
    }
  }
}

void Roster::load(const snapshot::WorldState& state, const BallStore& balls) {
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Flight& flight = balls.flight(ball);
    if (!flight.clustered()) continue;
    members_.resize(balls.size());
    members_[ball] = {.stay = tolerance::stay_pressed,
                      .quiet_velocity = flight.velocity,
                      .quiet_since = state.time,
                      .pressed = state.balls[ball].pressed};
  }
  for (const auto& [ball, on] : state.leanings) {
    if (!balls.flight(ball).clustered() || !balls.slots().holds(on) ||
        members_[ball].leans_on != BallId{})
      continue;
    members_[ball].leans_on = on;
    leaners_.resize(members_.size());
    ++leaners_[on.index];
  }
}

void Roster::resume(const Context& context, const snapshot::WorldState& state) {
  BallStore& balls = context.balls;
  std::array<std::uint32_t, 2> ids{none, none};  // awake and asleep
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Flight& flight = balls.flight(ball);
    if (!flight.clustered()) continue;
    const bool asleep = flight.mode == Mode::asleep;
    std::uint32_t& id = ids[asleep ? 1 : 0];
    if (id == none) id = add_island();
    Island& own = islands_[id];
    own.asleep = asleep;
    own.since = context.now;
    own.balls.push_back(ball);
    own.bounds.include(flight.position);
    balls.set_island(ball, id);
    take_supports(balls, ball, own);
    if (!asleep) continue;
    const Vec2 gravity = context.field_on(ball).gravity;
    balls.set_extra_gravity(ball, gravity - context.gravity());
    own.resistance -= gravity * balls.body(ball).mass;
  }
  for (const snapshot::Load& saved : state.loads) {
    Load load = load_of(saved);
    if (!balls.flight(load.ball).clustered()) continue;
    const std::uint32_t id = balls.island(load.ball);
    // Format 1 has no normals, and may name bodies that are gone.
    if (load.from_wall()) {
      const CachedTouch* touch = find_touch(balls.touches(load.ball), load.other, load.part);
      if (touch == nullptr) continue;
      if (load.normal == Vec2{}) load.normal = touch->normal;
      if (islands_[id].asleep) islands_[id].resistance -= load.total();
    } else if (load.other >= load.ball || !balls.flight(load.other).clustered() ||
               balls.island(load.other) != id) {
      continue;
    } else if (load.normal == Vec2{}) {
      const Vec2 apart = balls.flight(load.ball).position - balls.flight(load.other).position;
      load.normal = normalize_or(apart - context.environment.image_shift(apart), {0, 1});
    }
    islands_[id].loads.push_back(load);
  }
  // Not at once: a step's impacts come at its start, and the world must be as it was saved.
  if (ids[0] != none) schedule(ids[0], std::nextafter(context.now, never));
  if (ids[1] == none) return;
  double keyframe = never;
  for (const Load& load : islands_[ids[1]].loads) {
    if (!load.from_wall()) continue;
    keyframe = std::min(keyframe, context.walls().motion(load.other).next_keyframe(context.now));
  }
  schedule(ids[1], keyframe);
}

void Roster::write_cache(snapshot::Writer& out, const BallStore& balls) const {
  out.put_list(unused_);
  out.put_count(islands_.size());
  for (const Island& own : islands_) {
    out.put_list(own.balls);
    out.put_count(own.loads.size());
    out.put(own.bounds.low, own.bounds.high, own.since, own.next_step, own.rank, own.step, own.size,
            own.reach, own.dissipation, own.resistance, own.steps, own.springy, own.asleep,
            own.interrupted);
  }
  for (std::uint32_t ball = 0; ball < members_.size(); ++ball) {
    if (!balls.flight(ball).clustered()) continue;
    const ClusterMember& own = members_[ball];
    out.put(own.stay, own.point_size, own.quiet_velocity, own.quiet_rim, own.quiet_since,
            own.wakeful, own.announced, own.zones_known);
  }
}

// The portable state lists the loads island by island.
void Roster::read_cache(snapshot::Reader& in, const snapshot::WorldState& state, BallStore& balls) {
  unused_ = in.list<std::uint32_t>();
  islands_.resize(in.count(sizeof(geometry::Bounds)));
  std::span<const snapshot::Load> loads = state.loads;
  for (std::uint32_t id = 0; id < islands_.size(); ++id) {
    Island& own = islands_[id];
    own.balls = in.list<std::uint32_t>();
    for (const std::uint32_t ball : own.balls) {
      ensure(ball < balls.size() && balls.flight(ball).clustered(), "an island lists its balls");
      balls.set_island(ball, id);
    }
    const auto count = in.next<std::uint64_t>();
    ensure(count <= loads.size(), "an island's loads were saved");
    for (const snapshot::Load& it : loads.first(static_cast<std::size_t>(count)))
      own.loads.push_back(load_of(it));
    loads = loads.subspan(own.loads.size());
    in.get(own.bounds.low, own.bounds.high, own.since, own.next_step, own.rank, own.step, own.size,
           own.reach, own.dissipation, own.resistance, own.steps, own.springy, own.asleep,
           own.interrupted);
    if (own.next_step < never) clock_.emplace(own.next_step, own.rank, id);
    next_step_ = std::min(next_step_, own.next_step);
  }
  for (std::uint32_t ball = 0; ball < members_.size(); ++ball) {
    if (!balls.flight(ball).clustered()) continue;
    ClusterMember& own = members_[ball];
    in.get(own.stay, own.point_size, own.quiet_velocity, own.quiet_rim, own.quiet_since,
           own.wakeful, own.announced, own.zones_known);
  }
}

void Roster::validate(const BallStore& balls, const WallStore& walls, double now) const {
  ensure(next_step_ >= now, "no step was missed");
  std::vector<bool> free(islands_.size());
  for (const std::uint32_t id : unused_) {
    ensure(id < islands_.size() && !free[id] && islands_[id].balls.empty() &&
               islands_[id].next_step == never,
           "an unused island is empty");
    free[id] = true;
  }
  std::vector<bool> listed(balls.size());
  for (std::uint32_t id = 0; id < islands_.size(); ++id) {
    const Island& own = islands_[id];
    const auto holds = [&](std::uint32_t ball) {
      return ball < balls.size() && balls.flight(ball).clustered() && balls.island(ball) == id;
    };
    ensure(own.balls.empty() || own.asleep || own.next_step < never,
           "an island has a step to come");
    ensure(own.since <= now && own.step >= 0 && own.size >= 0 && own.reach >= 0 &&
               std::isfinite(own.step + own.size + own.reach + norm1(own.resistance)),
           "an island's last step had a size");
    for (const std::uint32_t ball : own.balls) {
      ensure(
          holds(ball) && !listed[ball] && own.asleep == (balls.flight(ball).mode == Mode::asleep),
          "an island's balls are its own, and sleep together");
      listed[ball] = true;
    }
    for (const Load& load : own.loads) {
      ensure(holds(load.ball) && load.force >= 0 &&
                 (load.from_wall() ? walls.slots().used(load.other) : holds(load.other)),
             "a load presses, between bodies of its island");
    }
  }
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    ensure(listed[ball] == balls.flight(ball).clustered(), "a ball in a cluster has an island");
  }
}

}  // namespace carom::engine
