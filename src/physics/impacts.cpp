#include "physics/impacts.hpp"

namespace carom::physics {

double ImpactSolver::swell(const Contact& contact) const {
  return balls_[contact.a].growth + (contact.b == no_ball ? 0 : balls_[contact.b].growth);
}

double ImpactSolver::rate(const Contact& contact) const {
  const Vec2 other = contact.b == no_ball ? contact.wall_velocity : balls_[contact.b].velocity;
  return dot(balls_[contact.a].velocity - other, contact.normal) - swell(contact);
}

double ImpactSolver::slip(const Contact& contact) const {
  return slip_between(
      balls_[contact.a],
      contact.b == no_ball ? Particle{.velocity = contact.wall_velocity} : balls_[contact.b],
      contact.normal);
}

// Makes the contacts that approach the active ones. True if any is fast enough to be an impact.
bool ImpactSolver::select_approaching() {
  active_.clear();
  bool firm = false;
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    const double approach = -rate(contacts_[i]);
    if (approach > contacts_[i].noise) active_.push_back(i);
    firm = firm || approach > contacts_[i].touch_speed;
  }
  return firm;
}

// In a gap that a ball just fits, the normals are opposite to within their errors, and motion along
// the gap seems to close both contacts. Unless the walls do close in, this allows that much
// approach.
bool ImpactSolver::ease_inequalities(double tolerance) {
  double total = 0;
  double need = 0;
  double squeeze = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Inequality& inequality = inequalities_[k];
    const Vec2 wall_velocity = contacts_[active_[k]].wall_velocity;
    total += inequality.multiplier;
    need += inequality.multiplier * inequality.need;
    squeeze += inequality.multiplier *
               (dot(wall_velocity, inequality.normal) + swell(contacts_[active_[k]]) -
                least_wedge * geometry::norm1(wall_velocity));
  }
  if (squeeze > 0 || total == 0) return false;
  for (Inequality& inequality : inequalities_) {
    if (inequality.multiplier > 0)
      inequality.need -= tolerance::easing * std::max(need / total, tolerance);
  }
  return true;
}

// Finds the normal impulses that just stop the active contacts.
bool ImpactSolver::compress() {
  inequalities_.clear();
  firm_.clear();
  double tolerance = geometry::never;
  double fastest = 0;
  for (const std::size_t i : active_) {
    const Contact& contact = contacts_[i];
    const double approach = -rate(contact);
    inequalities_.push_back({contact.a, contact.b, contact.normal, approach});
    firm_.push_back(static_cast<char>(approach > contact.touch_speed));
    const double accuracy = contact.noise < contact.touch_speed ? tolerance::impact_accuracy
                                                                : tolerance::threshold_accuracy;
    tolerance = std::min(tolerance, accuracy * contact.noise);
    fastest = std::max(fastest, approach);
  }
  tolerance = std::max(tolerance, geometry::epsilon * fastest);
  Solved solved = solver_.solve(inequalities_, inverse_masses_, tolerance);
  std::size_t eased = 0;
  for (;
       solved == Solved::impossible && eased < inequalities_.size() && ease_inequalities(tolerance);
       ++eased) {
    solved = solver_.solve(inequalities_, inverse_masses_, tolerance);
  }
  rough_ = stepped_ || solved == Solved::roughly || eased > 0;
  work_ += active_.size();
  normal_impulses_.clear();
  for (const Inequality& inequality : inequalities_)
    normal_impulses_.push_back(inequality.multiplier);
  return solved != Solved::impossible;
}

double ImpactSolver::energy_of(const std::vector<double>& impulses, bool tangential) {
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Contact& contact = contacts_[active_[k]];
    const double normal_impulse = tangential ? 0 : impulses[k];
    const double tangent_impulse = tangential ? impulses[k] : 0;
    strike(changes_[contact.a], contact.normal, normal_impulse, tangent_impulse);
    if (contact.b != no_ball)
      strike(changes_[contact.b], -contact.normal, normal_impulse, tangent_impulse);
  }
  double energy = 0;
  for (const std::size_t i : active_) {
    for (const std::uint32_t ball : {contacts_[i].a, contacts_[i].b}) {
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
    Contact& contact = contacts_[active_[k]];
    const double normal_impulse = tangential ? 0 : impulses[k];
    const double tangent_impulse = tangential ? impulses[k] : 0;
    contact.transfer += contact.normal * normal_impulse + perp(contact.normal) * tangent_impulse;
    exchange.from_growth += normal_impulse * swell(contact);
    strike(balls_[contact.a], contact.normal, normal_impulse, tangent_impulse);
    if (contact.b != no_ball) {
      strike(balls_[contact.b], -contact.normal, normal_impulse, tangent_impulse);
    } else {
      exchange.from_walls += normal_impulse * dot(contact.wall_velocity, contact.normal) +
                             tangent_impulse * cross(contact.normal, contact.wall_velocity);
    }
  }
}

// Gives back each normal impulse times its restitution, and adds the kicks.
void ImpactSolver::expand(Exchange& exchange) {
  impulses_.clear();
  double springiest = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const double restitution =
        firm_[k] != 0 ? contacts_[active_[k]].surface.restitution_at(inequalities_[k].need) : 0;
    impulses_.push_back(normal_impulses_[k] * (restitution * fading_));
    springiest = std::max(springiest, restitution);
  }
  survival_ *= springiest;
  const double stored = energy_of(normal_impulses_, false);
  double returned = energy_of(impulses_, false);
  if (returned > stored) {  // unequal restitutions on opposing contacts
    for (double& impulse : impulses_) impulse *= std::sqrt(stored / returned);
    returned = stored;
  }
  exchange.lost += stored - returned;

  bool kicked = false;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    Contact& contact = contacts_[active_[k]];
    if (rough_) exchange.lost -= (normal_impulses_[k] + impulses_[k]) * rate(contact);
    if (firm_[k] == 0 || normal_impulses_[k] == 0) continue;
    if (contact.impulse == 0 && contact.kick > 0) {
      impulses_[k] += contact.kick * balls_[contact.a].mass;
      kicked = true;
    }
    contact.impulse += normal_impulses_[k] + impulses_[k];
  }
  if (kicked) exchange.from_walls += energy_of(impulses_, false) - returned;
  apply(impulses_, false, exchange);
  for (std::size_t k = 0; k < active_.size(); ++k) normal_impulses_[k] += impulses_[k];
}

void ImpactSolver::apply_friction(Exchange& exchange) {
  double braking = 0;
  double springiest = 0;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const Contact& contact = contacts_[active_[k]];
    const double inverse_mass = inverse_slip_mass(balls_[contact.a]) +
                                (contact.b == no_ball ? 0 : inverse_slip_mass(balls_[contact.b]));
    impulses_[k] = detail::friction_impulse(slip(contact), inverse_mass,
                                            contact.surface.tangential_restitution,
                                            contact.surface.friction * normal_impulses_[k]);
    braking -= impulses_[k] * slip(contact);
    springiest = std::max(springiest, contact.surface.tangential_restitution);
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
    Contact& contact = contacts_[i];
    if (contact.impulse > 0) continue;
    contact.round = round_;
    contact.velocity_before = balls_[contact.a].velocity;
    contact.other_velocity_before =
        contact.b == no_ball ? contact.wall_velocity : balls_[contact.b].velocity;
  }
}

void ImpactSolver::note_after() {
  for (const std::size_t i : active_) {
    Contact& contact = contacts_[i];
    contact.velocity = balls_[contact.a].velocity;
    contact.spin = balls_[contact.a].spin;
    contact.other_velocity =
        contact.b == no_ball ? contact.wall_velocity : balls_[contact.b].velocity;
  }
}

void ImpactSolver::start(std::span<Particle> balls, std::span<Contact> contacts) {
  balls_ = balls;
  contacts_ = contacts;
  round_ = work_ = 0;
  inverse_masses_.clear();
  changes_.clear();
  for (const Particle& ball : balls) {
    inverse_masses_.push_back(1 / ball.mass);
    changes_.push_back(
        {.radius = ball.radius, .mass = ball.mass, .inverse_inertia = ball.inverse_inertia});
  }
}

void ImpactSolver::run_round(bool inelastic, Exchange& exchange) {
  if (inelastic) std::fill(firm_.begin(), firm_.end(), 0);
  note_before();
  apply(normal_impulses_, false, exchange);
  expand(exchange);
  if (!inelastic) apply_friction(exchange);
  note_after();
  ++round_;
}

// False if the balls are jammed.
bool ImpactSolver::run_rounds(std::size_t rounds, Exchange& exchange) {
  for (; rounds > 0 && select_approaching(); --rounds) {
    if (!compress()) return false;
    run_round(false, exchange);
  }
  return true;
}

// False if that would change nothing that matters.
bool ImpactSolver::rebound_as_one(Exchange& exchange) {
  if (survival_ < tolerance::least_survival || !select_approaching()) return false;
  active_.clear();
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    if (!contacts_[i].open || -rate(contacts_[i]) > contacts_[i].noise) active_.push_back(i);
  }
  if (!compress()) return false;
  std::fill(firm_.begin(), firm_.end(), 1);
  fading_ = survival_;
  run_round(false, exchange);
  fading_ = 1;
  return true;
}

std::size_t ImpactSolver::reflect(std::span<Particle> balls, std::span<Contact> contacts,
                                  const Limits& limits, Exchange& exchange) {
  start(balls, contacts);
  stepped_ = true;
  survival_ = limits.survival;
  if (run_rounds(limits.rounds, exchange) && rebound_as_one(exchange)) {
    run_rounds(2 * limits.rounds, exchange);
  }
  return work_;
}

bool ImpactSolver::solve(std::span<Particle> balls, std::span<Contact> contacts,
                         Exchange& exchange) {
  start(balls, contacts);
  stepped_ = false;
  survival_ = 1;
  const std::size_t rounds = tolerance::most_reflections(contacts.size());
  bool free = run_rounds(rounds, exchange);
  // A rebound as one sends the rounds back the way that they came, which takes as many again.
  if (free && round_ == rounds && rebound_as_one(exchange)) free = run_rounds(2 * rounds, exchange);
  if (free) {
    select_approaching();
    if (active_.empty()) return true;
    active_.resize(contacts.size());
    for (std::size_t i = 0; i < contacts.size(); ++i) active_[i] = i;
    free = compress();
  }
  if (free) {
    run_round(true, exchange);
  } else {
    std::size_t k = 0;
    std::erase_if(active_, [&](std::size_t) { return normal_impulses_[k++] == 0; });
  }
  return free;
}

}  // namespace carom::physics
