#include "engine/momentum_ledger.hpp"

namespace carom::engine {

void MomentumLedger::open_wall(std::uint32_t wall) {
  if (walls_.size() <= wall) walls_.resize(wall + 1);
  from_old_walls_ += std::exchange(walls_[wall], {}).value();
}

void MomentumLedger::weigh(double now, Vec2 gravity, double added_mass) {
  from_gravity_ += gravity * (mass_.value() * (now - std::exchange(weighed_at_, now)));
  mass_ += added_mass;
}

// Drag is what the other forces leave unexplained.
void MomentumLedger::book_forces(const BallStore& balls, std::uint32_t ball, double wait,
                                 Vec2 gravity) {
  const physics::Trajectory& path = balls.trajectory(ball);
  const double mass = balls.body(ball).mass;
  Vec2 explained =
      balls.flight(ball).velocity + (gravity + balls.extras(ball)->extra_gravity) * wait;
  for (const physics::Trajectory::Support& support : path.supports()) {
    const Vec2 impulse = support.impulse_at(wait);
    walls_[support.wall] += impulse * mass;
    explained += impulse;
  }
  if (path.resisted) lost_ += (explained - path.at(wait).velocity) * mass;
}

void MomentumLedger::catch_up(const BallStore& balls, double now, Vec2 gravity) {
  weigh(now, gravity, 0);
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Flight& flight = balls.flight(ball);
    if (!flight.has_trajectory()) continue;
    const double wait = now - flight.since;
    book_weight(balls.extras(ball)->extra_gravity * (balls.body(ball).mass * wait));
    if (flight.mode == Mode::constrained) book_forces(balls, ball, wait, gravity);
  }
}

Momentum MomentumLedger::totals() const {
  VectorSum from_walls = from_old_walls_;
  for (const VectorSum& wall : walls_) from_walls += wall.value();
  return {start_.value(),      {},           from_walls.value(), from_gravity_.value(),
          from_moves_.value(), lost_.value()};
}

void MomentumLedger::save(snapshot::WorldState& state) const {
  const Momentum all = totals();
  state.momentum = {all.start, all.from_walls, all.from_gravity, all.from_moves, all.lost, {}};
  for (std::uint32_t wall = 0; wall < walls_.size(); ++wall) {
    state.momentum->wall_impulses.push_back(impulse_on(wall));
  }
}

// A file without this ledger starts it now.
void MomentumLedger::load(const snapshot::WorldState& state, const BallStore& balls) {
  walls_.resize(state.wall_ids.slots.size());
  weighed_at_ = state.time;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (!balls.flight(ball).present()) continue;
    const physics::Particle now = balls.particle(ball, state.time, state.settings.gravity);
    mass_ += now.mass;
    start_ += now.velocity * now.mass;
  }
  if (!state.momentum) return;
  const snapshot::MomentumRecord& saved = *state.momentum;
  start_ = VectorSum::of(saved.start);
  from_gravity_ = VectorSum::of(saved.from_gravity);
  from_moves_ = VectorSum::of(saved.from_moves);
  lost_ = VectorSum::of(saved.lost);
  from_old_walls_ = VectorSum::of(saved.from_walls);
  for (std::size_t wall = 0; wall < walls_.size(); ++wall) {
    walls_[wall] = VectorSum::of(-saved.wall_impulses[wall]);
    from_old_walls_ += saved.wall_impulses[wall];
  }
}

template <class Self, class Visit>
void MomentumLedger::for_each_sum(Self& self, Visit visit) {
  for (auto* sum :
       {&self.start_, &self.from_gravity_, &self.from_moves_, &self.lost_, &self.from_old_walls_}) {
    visit(sum->x);
    visit(sum->y);
  }
  for (auto& sum : self.walls_) {
    visit(sum.x);
    visit(sum.y);
  }
  visit(self.mass_);
}

void MomentumLedger::write_cache(snapshot::Writer& out) const {
  out.put(weighed_at_, stress_.impact_virial, stress_.load_virial, stress_.jolts,
          stress_.timed_jolts);
  for_each_sum(*this, [&](const Sum& it) { out.put(it.sum, it.error); });
}

void MomentumLedger::read_cache(snapshot::Reader& in) {
  in.get(weighed_at_, stress_.impact_virial, stress_.load_virial, stress_.jolts,
         stress_.timed_jolts);
  for_each_sum(*this, [&](Sum& it) { in.get(it.sum, it.error); });
}

}  // namespace carom::engine
