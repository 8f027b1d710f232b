#include "physics/step/step_impacts.hpp"

namespace carom::physics {

using geometry::none;

void StepImpacts::begin() {
  for (const Hit& hit : hits_) hit_of_[hit.constraint] = none;
  hits_.clear();
  exchange_ = {};
  work_ = 0;
}

// A new one has the bodies' velocities as those before.
Contact& StepImpacts::contact_of(const StepProblem& problem, std::uint32_t constraint) {
  if (hit_of_[constraint] == none) {
    const ContactConstraint& it = problem.constraints[constraint];
    const bool wall = problem.with_wall(it);
    hit_of_[constraint] = static_cast<std::uint32_t>(hits_.size());
    hits_.push_back({constraint,
                     {.a = it.a,
                      .b = wall ? no_ball : it.b,
                      .normal = it.normal,
                      .surface = problem.surface_of(it),
                      .velocity_before = problem.bodies[it.a].ball.velocity,
                      .other_velocity_before = wall ? problem.wall_of(it).velocity
                                                    : problem.bodies[it.b].ball.velocity}});
  }
  return hits_[hit_of_[constraint]].contact;
}

// Gives the restitution.
double StepImpacts::hit(StepProblem& problem, std::uint32_t constraint) {
  const ContactConstraint& it = problem.constraints[constraint];
  const Surface surface = problem.surface_of(it);
  Contact& contact = contact_of(problem, constraint);
  Particle& ball = problem.bodies[it.a].ball;
  struck_.push_back(it.a);
  const double restitution = surface.restitution_at(-problem.start_rate(it));
  Impulse impulse;
  if (problem.with_wall(it)) {
    WallSide& wall = problem.wall_of(it);
    const Vec2 before = ball.velocity;
    impulse = hit_wall(ball, it.normal, wall.velocity, surface,
                       contact.impulse == 0 ? wall.kick : 0, exchange_);
    wall.impulse += (ball.velocity - before) * ball.mass;
    contact.other_velocity = wall.velocity;
  } else {
    Particle& other = problem.bodies[it.b].ball;
    impulse = hit_ball(ball, other, it.normal, surface, exchange_);
    contact.other_velocity = other.velocity;
    struck_.push_back(it.b);
  }
  contact.impulse += impulse.normal;
  contact.transfer += it.normal * impulse.normal + perp(it.normal) * impulse.tangential;
  contact.velocity = ball.velocity;
  contact.spin = ball.spin;
  return restitution;
}

void StepImpacts::reheat(StepProblem& problem, std::uint32_t constraint, Vec2 velocity) {
  if (hit_of_.size() < problem.constraints.size()) hit_of_.resize(problem.constraints.size(), none);
  ContactConstraint& it = problem.constraints[constraint];
  WallSide& wall = problem.wall_of(it);
  Particle& ball = problem.bodies[it.a].ball;
  Contact& contact = contact_of(problem, constraint);
  wall.impulse += (velocity - ball.velocity) * ball.mass;
  contact.wall_velocity = wall.velocity;
  contact.reheat(ball, velocity, exchange_);
  ++work_;
}

bool StepImpacts::in_turn(StepProblem& problem, std::size_t most) {
  const std::size_t most_work = work_ + tolerance::most_step_impacts(problem.constraints.size());
  for (double survival = 1; !due_.empty();) {
    if (work_ > most_work) {
      at_once(problem, {.rounds = 0, .survival = survival}, none);
      break;
    }
    struck_.clear();
    double springiest = 0;
    for (const std::uint32_t k : due_) {
      if (!strikes(problem, k)) continue;
      if (hits_.size() >= most && hit_of_[k] == none) return false;
      springiest = std::max(springiest, hit(problem, k));
      ++work_;
    }
    survival *= springiest;
    if (survival < tolerance::least_survival) break;
    due_.clear();
    for (const std::uint32_t body : struck_) {
      problem.for_constraints_of(body, [&](std::uint32_t k) {
        if (strikes(problem, k)) due_.push_back(k);
      });
    }
  }
  return hits_.size() < most;
}

// Between walls that close in, elastic balls are hit without end and gain speed without bound. The
// forces then stop what the rounds have left, so that a crush can be reached.
bool StepImpacts::is_endless(const StepProblem& problem) const {
  const auto differs = [&](const WallSide& it) { return it.velocity != problem.walls[0].velocity; };
  if (!problem.grows && std::ranges::none_of(problem.walls, differs)) return false;
  for (std::uint32_t k = 0; k < problem.constraints.size(); ++k) {
    if (strikes(problem, k)) return true;
  }
  return false;
}

// False, with nothing changed, if it would make more than `most` hits.
bool StepImpacts::at_once(StepProblem& problem, const ImpactSolver::Limits& limits,
                          std::size_t most) {
  contacts_.clear();
  for (const ContactConstraint& it : problem.constraints) {
    const WallSide* wall = problem.with_wall(it) ? &problem.wall_of(it) : nullptr;
    const bool kicked = hit_of_[contacts_.size()] != none;
    contacts_.push_back({it.a, wall != nullptr ? no_ball : it.b, it.normal,
                         wall != nullptr ? wall->velocity : Vec2{}, problem.surface_of(it),
                         wall != nullptr && !kicked ? wall->kick : 0, threshold(it), threshold(it),
                         threshold(it) > slowest_});
  }
  particles_.clear();
  for (const SolverBody& body : problem.bodies) particles_.push_back(body.ball);
  Exchange exchange = exchange_;
  work_ += solver_.reflect(particles_, contacts_, limits, exchange);
  std::size_t count = hits_.size();
  for (std::size_t k = 0; k < contacts_.size(); ++k) {
    if (contacts_[k].impulse > 0 && hit_of_[k] == none) ++count;
  }
  if (count > most) return false;
  exchange_ = exchange;

  due_.clear();
  for (std::uint32_t k = 0; k < contacts_.size(); ++k) {
    const ContactConstraint& it = problem.constraints[k];
    if (problem.with_wall(it)) problem.wall_of(it).impulse += contacts_[k].transfer;
    if (contacts_[k].impulse > 0) due_.push_back(k);
  }
  std::ranges::sort(due_, {}, [&](std::uint32_t k) { return std::pair(contacts_[k].round, k); });
  for (const std::uint32_t k : due_) {
    Contact& contact = contact_of(problem, k);
    const Contact earlier = std::exchange(contact, contacts_[k]);
    if (earlier.impulse == 0) continue;
    contact.impulse += earlier.impulse;
    contact.transfer += earlier.transfer;
    contact.velocity_before = earlier.velocity_before;
    contact.other_velocity_before = earlier.other_velocity_before;
  }
  for (std::size_t k = 0; k < particles_.size(); ++k) problem.bodies[k].ball = particles_[k];
  if (problem.springy() && is_endless(problem)) problem.rebound = 0;
  return true;
}

bool StepImpacts::resolve(StepProblem& problem, std::size_t first, std::size_t most,
                          Workers& workers) {
  per_step_ = 1 / problem.step;
  const double gain = problem.acceleration * problem.step;
  const double residue =
      problem.size * per_step_ *
      (problem.small() ? tolerance::least_impact
                       : problem.max_overlap * (problem.springy() ? tolerance::springy_sweep
                                                                  : tolerance::overlap_growth));
  slowest_ = residue +
             gain * (problem.springy() ? tolerance::elastic_impact_steps : tolerance::impact_steps);
  lead_ = problem.springy() ? gain : 0;

  const std::size_t count = problem.constraints.size();
  due_.clear();
  workers.reduce(
      count - first, found_,
      [&](std::size_t begin, std::size_t end, std::vector<std::uint32_t>& found) {
        found.clear();
        for (auto k = static_cast<std::uint32_t>(first + begin); k < first + end; ++k) {
          if (strikes(problem, k)) found.push_back(k);
        }
      },
      [&](const auto& found) { due_.insert(due_.end(), found.begin(), found.end()); });
  if (due_.empty()) return true;
  if (hit_of_.size() < count) hit_of_.resize(count, none);
  // Only impacts that come in turn can stop at an exact count.
  if (problem.small() && at_once(problem, {.rounds = tolerance::small_island_reflections}, most)) {
    return hits_.size() < most;
  }
  return in_turn(problem, most);
}

}  // namespace carom::physics
