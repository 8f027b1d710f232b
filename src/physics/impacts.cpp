#include "physics/impacts.hpp"

namespace carom::physics {

double ImpactSolver::rate(const Meeting& meeting) const {
  const Vec2 other = meeting.b == no_ball ? meeting.wall_velocity : balls_[meeting.b].velocity;
  return dot(balls_[meeting.a].velocity - other, meeting.normal);
}

double ImpactSolver::slip(const Meeting& meeting) const {
  return slip_between(
      balls_[meeting.a],
      meeting.b == no_ball ? Mover{.velocity = meeting.wall_velocity} : balls_[meeting.b],
      meeting.normal);
}

// True if any of them is fast enough to be an impact.
bool ImpactSolver::select_approaching() {
  active_.clear();
  bool firm = false;
  for (std::size_t i = 0; i < meetings_.size(); ++i) {
    const double approach = -rate(meetings_[i]);
    if (approach > meetings_[i].noise) active_.push_back(i);
    firm = firm || approach > meetings_[i].touch_speed;
  }
  return firm;
}

// In a gap that a ball just fits, the normals are opposite to within their errors, and its way on
// seems to close both contacts. Unless the walls close in, that much approach is let pass.
bool ImpactSolver::ease_demands(double tolerance) {
  double total = 0;
  double need = 0;
  double squeeze = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Demand& demand = demands_[k];
    const Vec2 wall_velocity = meetings_[active_[k]].wall_velocity;
    total += demand.push;
    need += demand.push * demand.need;
    squeeze += demand.push * (dot(wall_velocity, demand.normal) -
                              least_wedge * geometry::magnitude(wall_velocity));
  }
  if (squeeze > 0 || total == 0) return false;
  for (Demand& demand : demands_) {
    if (demand.push > 0) demand.need -= 2 * std::max(need / total, tolerance);
  }
  return true;
}

// Finds the pushes that just stop the active meetings.
bool ImpactSolver::compress() {
  demands_.clear();
  firm_.clear();
  double tolerance = geometry::never;
  double fastest = 0;
  for (const std::size_t i : active_) {
    const Meeting& meeting = meetings_[i];
    const double approach = -rate(meeting);
    demands_.push_back({meeting.a, meeting.b, meeting.normal, approach});
    firm_.push_back(static_cast<char>(approach > meeting.touch_speed));
    tolerance =
        std::min(tolerance, (meeting.noise < meeting.touch_speed ? 0.25 : 1e-6) * meeting.noise);
    fastest = std::max(fastest, approach);
  }
  tolerance = std::max(tolerance, geometry::epsilon * fastest);
  Solved solved = solver_.solve(demands_, mobility_, tolerance);
  std::size_t eased = 0;
  for (; solved == Solved::impossible && eased < demands_.size() && ease_demands(tolerance);
       ++eased) {
    solved = solver_.solve(demands_, mobility_, tolerance);
  }
  rough_ = solved == Solved::roughly || eased > 0;
  pushes_.clear();
  for (const Demand& demand : demands_) pushes_.push_back(demand.push);
  return solved != Solved::impossible;
}

double ImpactSolver::energy_of(const std::vector<double>& impulses, bool tangential) {
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Meeting& meeting = meetings_[active_[k]];
    const double push = tangential ? 0 : impulses[k];
    const double grip = tangential ? impulses[k] : 0;
    strike(changes_[meeting.a], meeting.normal, push, grip);
    if (meeting.b != no_ball) strike(changes_[meeting.b], -meeting.normal, push, grip);
  }
  double energy = 0;
  for (const std::size_t i : active_) {
    for (const std::uint32_t ball : {meetings_[i].a, meetings_[i].b}) {
      if (ball == no_ball) continue;
      energy += changes_[ball].kinetic_energy();
      changes_[ball].velocity = {};
      changes_[ball].spin = 0;
    }
  }
  return energy;
}

void ImpactSolver::apply(const std::vector<double>& impulses, bool tangential, Exchange& exchange) {
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Meeting& meeting = meetings_[active_[k]];
    const double push = tangential ? 0 : impulses[k];
    const double grip = tangential ? impulses[k] : 0;
    strike(balls_[meeting.a], meeting.normal, push, grip);
    if (meeting.b != no_ball) {
      strike(balls_[meeting.b], -meeting.normal, push, grip);
    } else {
      exchange.from_walls += push * dot(meeting.wall_velocity, meeting.normal) +
                             grip * cross(meeting.normal, meeting.wall_velocity);
    }
  }
}

// Gives back each push times its restitution, and adds the kicks.
void ImpactSolver::expand(Exchange& exchange) {
  impulses_.clear();
  for (std::size_t k = 0; k < active_.size(); ++k) {
    impulses_.push_back(firm_[k] != 0 ? pushes_[k] * meetings_[active_[k]].surface.restitution : 0);
  }
  const double stored = energy_of(pushes_, false);
  double returned = energy_of(impulses_, false);
  if (returned > stored) {  // unequal restitutions on opposing contacts
    for (double& impulse : impulses_) impulse *= std::sqrt(stored / returned);
    returned = stored;
  }
  exchange.lost += stored - returned;

  bool kicked = false;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    Meeting& meeting = meetings_[active_[k]];
    if (rough_) exchange.lost -= (pushes_[k] + impulses_[k]) * rate(meeting);
    if (firm_[k] == 0 || pushes_[k] == 0) continue;
    if (meeting.impulse == 0 && meeting.kick > 0) {
      impulses_[k] += meeting.kick * balls_[meeting.a].mass;
      kicked = true;
    }
    meeting.impulse += pushes_[k] + impulses_[k];
  }
  if (kicked) exchange.from_walls += energy_of(impulses_, false) - returned;
  apply(impulses_, false, exchange);
  for (std::size_t k = 0; k < active_.size(); ++k) pushes_[k] += impulses_[k];
}

void ImpactSolver::rub(Exchange& exchange) {
  double braking = 0;
  double springiest = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Meeting& meeting = meetings_[active_[k]];
    const double mobility = slip_mobility(balls_[meeting.a]) +
                            (meeting.b == no_ball ? 0 : slip_mobility(balls_[meeting.b]));
    impulses_[k] =
        detail::friction_impulse(slip(meeting), mobility, meeting.surface.tangential_restitution,
                                 meeting.surface.friction * pushes_[k]);
    braking -= impulses_[k] * slip(meeting);
    springiest = std::max(springiest, meeting.surface.tangential_restitution);
  }
  if (braking <= 0) return;
  // Each impulse is sized as if it acted alone; together they may overshoot and add energy.
  const double energy = energy_of(impulses_, true);
  const double scale = std::min(1.0, (1 + springiest) * braking / (2 * energy));
  for (double& impulse : impulses_) impulse *= scale;
  exchange.lost += scale * (braking - scale * energy);
  apply(impulses_, true, exchange);
}

void ImpactSolver::note_before() {
  for (const std::size_t i : active_) {
    Meeting& meeting = meetings_[i];
    if (meeting.impulse > 0) continue;
    meeting.round = round_;
    meeting.velocity_before = balls_[meeting.a].velocity;
    meeting.other_velocity_before =
        meeting.b == no_ball ? meeting.wall_velocity : balls_[meeting.b].velocity;
  }
}

void ImpactSolver::note_after() {
  for (const std::size_t i : active_) {
    Meeting& meeting = meetings_[i];
    meeting.velocity = balls_[meeting.a].velocity;
    meeting.spin = balls_[meeting.a].spin;
    meeting.other_velocity =
        meeting.b == no_ball ? meeting.wall_velocity : balls_[meeting.b].velocity;
  }
}

void ImpactSolver::start(std::span<Mover> balls, std::span<Meeting> meetings) {
  balls_ = balls;
  meetings_ = meetings;
  mobility_.clear();
  changes_.clear();
  for (const Mover& ball : balls) {
    mobility_.push_back(1 / ball.mass);
    changes_.push_back(
        {.radius = ball.radius, .mass = ball.mass, .spin_mobility = ball.spin_mobility});
  }
}

void ImpactSolver::run_round(bool inelastic, Exchange& exchange) {
  if (inelastic) std::fill(firm_.begin(), firm_.end(), 0);
  note_before();
  apply(pushes_, false, exchange);
  expand(exchange);
  if (!inelastic) rub(exchange);
  note_after();
}

void ImpactSolver::reflect(std::span<Mover> balls, std::span<Meeting> meetings, std::size_t rounds,
                           Exchange& exchange) {
  start(balls, meetings);
  for (round_ = 0; round_ < rounds && select_approaching() && compress(); ++round_)
    run_round(false, exchange);
}

bool ImpactSolver::solve(std::span<Mover> balls, std::span<Meeting> meetings, Exchange& exchange) {
  start(balls, meetings);
  const std::size_t count = meetings.size();
  const std::size_t most_rounds = std::min(1000 + 4 * count, 100 + 100'000'000 / count);
  bool last = false;
  for (round_ = 0; !last; ++round_) {
    last = !select_approaching() || round_ == most_rounds;
    if (active_.empty()) break;
    if (last) {
      active_.resize(count);
      for (std::size_t i = 0; i < count; ++i) active_[i] = i;
    }
    if (!compress()) {
      std::size_t k = 0;
      std::erase_if(active_, [&](std::size_t) { return pushes_[k++] == 0; });
      return false;
    }
    run_round(last, exchange);
  }
  return true;
}

}  // namespace carom::physics
