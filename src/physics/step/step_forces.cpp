#include "physics/step/step_forces.hpp"

#include <utility>

#include "physics/step/overlap_limits.hpp"

namespace carom::physics {
namespace {

using geometry::never;
using geometry::square;

// Fewer constraints would leave most lanes empty.
constexpr std::size_t rows_for_lanes = 32;
// Once one constraint in so many has changed, a look at all is quicker than one at its neighbours.
constexpr std::size_t share_to_survey = 24;

double share_of(double part, double whole) {
  return part <= 0 ? 0 : part < whole ? part / whole : 1;
}

// Whether the gap closes by more than it may. In a springy island it then counts as closed, unless
// the approach is fast: that is left to end the step, and is an impact in the next.
bool falls_short(const StepProblem& problem, ContactConstraint& it, double rate) {
  if (rate >= it.least_rate - it.tolerance) return false;
  if (!problem.springy() || it.least_rate >= 0) return true;
  const double fast = std::max(2 * problem.acceleration * problem.step, -it.least_rate / 2);
  if (-problem.start_rate(it) > fast) return false;
  it.least_rate = 0;
  return true;
}

double weight_of(const StepProblem& problem) {
  double mass = 0;
  for (const SolverBody& body : problem.bodies) mass += body.ball.mass;
  return mass * problem.acceleration;
}

// Whether walls that close in on one another put in far more power than the balls' weight
// explains.
bool is_squeezed(const StepProblem& problem) {
  double power = 0;
  double speed = 0;
  for (const WallSide& wall : problem.walls) {
    const ContactConstraint& it = problem.constraints[wall.constraint];
    power += it.force * dot(it.normal, wall.velocity);
    speed = std::max(speed, geometry::norm1(wall.velocity));
  }
  for (const std::uint32_t k : problem.pressing) {
    const ContactConstraint& it = problem.constraints[k];
    power += it.force * problem.swell(it);
    speed = std::max(speed, problem.swell(it));
  }
  return power > tolerance::squeezing_weights * weight_of(problem) * speed;
}

// Whether the balls have no forces yet and lie still on one another, as a scene may place them.
bool starts_still(const StepProblem& problem, std::span<const std::uint32_t> near) {
  return problem.pressing.empty() && std::ranges::all_of(near, [&](std::uint32_t k) {
           return std::fabs(problem.start_rate(problem.constraints[k])) <
                  tolerance::elastic_impact_steps * problem.acceleration * problem.step;
         });
}

// As much of `cut` as keeps overlap from nearing its limit, which comes first.
double harmless_cut(const StepProblem& problem, double cut) {
  for (const ContactConstraint& it : problem.constraints) {
    const double rate = problem.rate(it);
    const double slope = dot(problem.free[it.a].velocity - problem.free[it.b].velocity, it.normal) -
                         problem.swell(it) - rate;
    if (cut * slope >= 0) continue;
    const double spare =
        std::max(rate + tolerance::room_for_cuts * room_of(problem, it) / problem.step, 0.0);
    if (-cut * slope > spare) cut = -spare / slope;
  }
  return cut;
}

void cut_forces(StepProblem& problem, double cut) {
  for (const std::uint32_t k : problem.pressing) {
    ContactConstraint& it = problem.constraints[k];
    it.force *= 1 - cut;
    it.friction *= 1 - cut;
    it.resistance *= 1 - cut;
  }
  for (Brake& brake : problem.brakes) brake.force *= 1 - cut;
  for (std::size_t k = 0; k < problem.bodies.size(); ++k) {
    BodyMotion& motion = problem.motions[k];
    motion.velocity += (problem.free[k].velocity - motion.velocity) * cut;
    motion.rim += (problem.free[k].rim - motion.rim) * cut;
  }
}

template <class Item>
void append(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

void StepForces::set_motions(StepProblem& problem, Workers& workers) {
  const double span = problem.span();
  const std::size_t count = problem.bodies.size();
  problem.motions.resize(count + problem.walls.size());
  problem.free.resize(problem.motions.size());
  problem.brakes.clear();
  lifts_.clear();
  workers.reduce(
      count, findings_,
      [&](std::size_t begin, std::size_t end, Findings& special) {
        special.listed.clear();
        for (std::size_t k = begin; k < end; ++k) {
          const Particle& ball = problem.bodies[k].ball;
          const ForceField& field = problem.bodies[k].field;
          const double mobility = span / ball.mass;
          double yield = 1;
          Vec2 acceleration = field.gravity;
          if (field.resists()) {
            yield = field.yield(ball.velocity, span);
            acceleration += field.drag_at(ball.velocity);
          }
          problem.free[k] = {ball.velocity + acceleration * (span * yield),
                             ball.spin * ball.radius};
          problem.motions[k] = {problem.free[k].velocity, problem.free[k].rim, mobility * yield,
                                mobility * ball.inverse_inertia};
          if (field.table_deceleration > 0 || field.steers())
            special.listed.push_back(static_cast<std::uint32_t>(k));
        }
      },
      [&](const Findings& special) {
        for (const std::uint32_t k : special.listed) {
          const SolverBody& body = problem.bodies[k];
          const double table = body.field.table_deceleration;
          if (table > 0) problem.brakes.push_back({k, table * body.ball.mass});
          if (body.field.steers()) lifts_.push_back({k});
        }
      });
  for (std::size_t k = count; const WallSide& wall : problem.walls) {
    problem.free[k] = {wall.velocity};
    problem.motions[k++] = {wall.velocity};
  }
}

// Lift and the Lorentz force do no work if they stand across the mean w of a ball's velocities
// before and after the step. With u that mean without them, w = u + k perp(w), k = turn step / 2.
// This sets them anew for the present contact forces. False if that changes nothing of note.
bool StepForces::steer(StepProblem& problem) {
  const double share = problem.step / (2 * problem.span());
  bool changed = false;
  for (Lift& lift : lifts_) {
    const SolverBody& body = problem.bodies[lift.body];
    const Particle& ball = body.ball;
    BodyMotion& motion = problem.motions[lift.body];
    const double turn = body.field.turn_rate(ball.spin) * motion.mobility * ball.mass;
    const double k = turn * share;
    const Vec2 u = ball.velocity + (motion.velocity - lift.gain - ball.velocity) * share;
    const Vec2 gain = (perp(u) - u * k) * (turn / (1 + k * k));
    const Vec2 change = gain - std::exchange(lift.gain, gain);
    motion.velocity += change;
    problem.free[lift.body].velocity += change;
    changed = changed || geometry::norm1(change) * problem.step > tolerance::fine_sweep * body.size;
  }
  return changed;
}

// Applies the last step's forces. By them, it works out what relief can be paid for.
StepForces::Relief StepForces::warm_up(StepProblem& problem, double dissipation) {
  Relief work;
  for (const std::uint32_t k : problem.pressing) {
    ContactConstraint& it = problem.constraints[k];
    const double limit = problem.max_overlap * it.size;
    if (problem.springy() && it.gap > tolerance::resting_overlap * limit) it.force = 0;
    const double depth = std::max(-it.gap, 0.0);
    work.wished += it.force * wished_relief(depth, limit);
    work.needed += it.force * needed_relief(depth, limit);
    work.borrowed += it.force * spare_depth(depth, limit);
    problem.apply(it, it.force, it.friction, it.resistance);
  }
  for (Brake& brake : problem.brakes) {
    BodyMotion& motion = problem.motions[brake.body];
    brake.force = clamped(motion.velocity / -motion.mobility, brake.limit);
    motion.velocity += brake.force * motion.mobility;
  }
  if (problem.springy()) return {};
  const double budget = std::max(tolerance::relief_budget * dissipation * problem.step, 0.0);
  return {share_of(budget - work.needed, work.wished),
          share_of(budget + work.borrowed, work.needed),
          share_of(work.needed - budget, work.borrowed)};
}

// Sets each constraint's least rate and tolerance, and lists as active those that press or may
// soon.
//
// Gives the fewest sweeps to make. After n sweeps a contact acts like a spring of stiffness
// m (n / h)^2, with m its reduced mass and h the step. The n chosen lets the most loaded contact
// give way by about the limit on overlap.
int StepForces::set_targets(StepProblem& problem, const Relief& paid, Workers& workers) {
  const double per_step = 1 / problem.step;
  const double unit = problem.max_overlap * problem.size * per_step;
  const bool small = problem.small();
  const auto aim = [&](ContactConstraint& it) {
    const double limit = problem.max_overlap * it.size;
    const double depth = std::max(-it.gap, 0.0);
    const double relief =
        std::min(paid.wished * wished_relief(depth, limit) +
                     paid.needed * needed_relief(depth, limit) + forced_relief(depth, limit),
                 tolerance::most_relief * limit);
    const double sinking = it.force > 0 ? paid.borrowed * spare_depth(depth, limit) : 0;
    const double room = room_to_sink(problem, it);
    it.least_rate = (relief - sinking - std::max(it.gap, 0.0)) * per_step;
    it.tolerance = per_step * (small               ? tolerance::fine_sweep * it.size
                               : problem.springy() ? tolerance::springy_sweep * limit
                                                   : tolerance::overlap_growth * room + relief);
    if (!problem.springy()) {
      const double spare = problem.rate(it) - tolerance::swept_share * it.least_rate;
      return static_cast<int>(it.force > 0) | static_cast<int>(spare < tolerance::swept_gap * unit);
    }
    if (it.force > 0 || it.gap <= tolerance::trifling_overlap * it.size) {
      it.least_rate = std::max(it.least_rate, 0.0);
    }
    return static_cast<int>(it.least_rate >= 0);
  };
  double load = 0;
  active_.clear();
  workers.reduce(
      problem.constraints.size(), findings_,
      [&](std::size_t begin, std::size_t end, Findings& found) {
        found.listed.resize(end - begin);
        std::size_t count = 0;
        double most = 0;
        for (std::size_t k = begin; k < end; ++k) {
          ContactConstraint& it = problem.constraints[k];
          found.listed[count] = static_cast<std::uint32_t>(k);
          count += static_cast<std::size_t>(aim(it));
          most = std::max(
              most, it.force * (problem.motions[it.a].mobility + problem.motions[it.b].mobility));
        }
        found.listed.resize(count);
        found.extreme = most;
      },
      [&](const Findings& found) {
        append(active_, found.listed);
        load = std::max(load, found.extreme);
      });
  return static_cast<int>(std::min<double>(tolerance::sweeps_per_load * std::sqrt(load / unit),
                                           tolerance::most_load_sweeps));
}

void StepForces::survey(StepProblem& problem, Workers& workers) {
  // A ball in the air keeps to its parabola, which lags a straight step by at most this speed.
  const double lag = problem.acceleration * problem.step / 2;
  const auto look = [&](std::size_t begin, std::size_t end, Findings& found) {
    found.listed.clear();
    found.pressing.resize(end - begin);
    found.powers.resize(end - begin);
    found.tight.resize(end - begin);
    std::size_t pressing = 0;
    std::size_t tight = 0;
    double sum = 0;
    double time = problem.step;
    for (auto k = static_cast<std::uint32_t>(begin); k < end; ++k) {
      ContactConstraint& it = problem.constraints[k];
      const double rate = problem.rate(it);
      if (falls_short(problem, it, rate)) found.listed.push_back(k);
      time = safe_time_of(problem, it, rate, time);
      double power = it.force * rate + it.friction * problem.slip(it);
      if (it.resistance != 0) power += it.resistance * problem.roll(it, problem.arms_of(it));
      sum += power;
      found.pressing[pressing] = found.tight[tight] = k;
      found.powers[pressing] = power;
      pressing += static_cast<std::size_t>(it.force > 0);
      tight += static_cast<std::size_t>(static_cast<int>(it.force == 0) &
                                        static_cast<int>(it.gap < (lag - rate) * problem.step));
    }
    found.pressing.resize(pressing);
    found.powers.resize(pressing);
    found.tight.resize(tight);
    found.sum = sum;
    found.extreme = time;
  };
  short_.clear();
  problem.pressing.clear();
  powers_.clear();
  tight_.clear();
  power_ = 0;
  safe_time_ = problem.step;
  workers.reduce(problem.constraints.size(), findings_, look, [&](const Findings& found) {
    append(short_, found.listed);
    append(problem.pressing, found.pressing);
    append(powers_, found.powers);
    append(tight_, found.tight);
    power_ += found.sum;
    safe_time_ = std::min(safe_time_, found.extreme);
  });
  for (const Brake& brake : problem.brakes) {
    power_ += dot(brake.force, problem.motions[brake.body].velocity);
  }
}

// Makes active those that fall short or press. False if all were.
bool StepForces::admit_short(const StepProblem& problem) {
  const std::size_t before = active_.size();
  marks_.resize(problem.constraints.size());
  for (const auto* list : {&std::as_const(active_), &std::as_const(short_), &problem.pressing}) {
    for (const std::uint32_t k : *list) marks_[k] = 1;
  }
  active_.resize(marks_.size());
  std::size_t count = 0;
  for (std::uint32_t k = 0; k < marks_.size(); ++k) {
    active_[count] = k;
    count += std::exchange(marks_[k], 0);
  }
  active_.resize(count);
  return count > before;
}

// The constraints that fall short, and the tight ones within `hops` of them. False if they are too
// many to be worth solving on their own.
bool StepForces::list_around(StepProblem& problem, int hops) {
  const std::size_t most = active_.size() / tolerance::local_share;
  if (short_.size() > most) return false;
  marks_.resize(problem.constraints.size());
  around_ = short_;
  for (const std::uint32_t k : around_) marks_[k] = 1;
  const auto add = [&](std::uint32_t k) {
    if (marks_[k] != 0) return;
    const ContactConstraint& it = problem.constraints[k];
    if (it.force == 0 && problem.rate(it) > it.least_rate + 2 * it.tolerance) return;
    if (problem.springy() && it.least_rate < 0) return;
    marks_[k] = 1;
    around_.push_back(k);
  };
  std::size_t done = 0;
  for (int hop = 0; hop < hops && around_.size() <= most; ++hop) {
    for (const std::size_t end = around_.size(); done < end; ++done) {
      problem.for_neighbours_of(around_[done], add);
    }
  }
  for (const std::uint32_t k : around_) marks_[k] = 0;
  return around_.size() <= most;
}

// Finds those that fall short, when only the forces of `around_` have changed.
void StepForces::check_around(StepProblem& problem) {
  short_.clear();
  checked_.clear();
  for (const std::uint32_t changed : around_) {
    problem.for_neighbours_of(changed, [&](std::uint32_t k) {
      if (std::exchange(marks_[k], 1) != 0) return;
      checked_.push_back(k);
      ContactConstraint& it = problem.constraints[k];
      if (falls_short(problem, it, problem.rate(it))) short_.push_back(k);
    });
  }
  for (const std::uint32_t k : checked_) marks_[k] = 0;
}

template <class Kind>
void StepForces::relax(Kind& sweeps, StepProblem& problem, std::span<const std::uint32_t> rows,
                       const SweepLimits& limits, Workers& workers) {
  work_ += rows.size() * static_cast<std::size_t>(sweeps.relax(problem, rows, limits, workers));
}

void StepForces::solve_directly(StepProblem& problem, Workers& workers) {
  const std::size_t most_work = work_ + tolerance::newton_sweeps * active_.size();
  for (int round = 0; round < tolerance::most_rounds && work_ < most_work; ++round) {
    const bool met = newton_.solve(problem, active_, most_work - work_);
    work_ += newton_.work();
    if (!met) break;
    survey(problem, workers);
    if (!admit_short(problem)) break;
  }
}

void StepForces::converge_finely(StepProblem& problem, Workers& workers) {
  const SweepLimits limits{.most = tolerance::most_fine_sweeps,
                           .finest = tolerance::fine_sweep * problem.size / problem.step};
  for (int round = 0;; ++round) {
    relax(fine_, problem, active_, limits, workers);
    survey(problem, workers);
    if (short_.empty() || round == tolerance::most_rounds) return;
    if (!admit_short(problem)) return solve_directly(problem, workers);
  }
}

void StepForces::converge_large(StepProblem& problem, int fewest_sweeps, Workers& workers) {
  const double unit = problem.max_overlap * problem.size / problem.step;
  SweepLimits limits{
      std::max(fewest_sweeps, tolerance::fewest_sweeps),
      std::max(tolerance::most_sweeps, tolerance::load_patience * fewest_sweeps), 1,
      active_.size() / tolerance::straggler_share,
      unit * (problem.springy() ? tolerance::springy_sweep : tolerance::finest_wide_sweep)};
  const auto sweep_all = [&] {
    relax(wide_, problem, active_, limits, workers);
    survey(problem, workers);
    limits.fewest = tolerance::fewest_sweeps;
  };
  sweep_all();
  for (int round = 0; round < tolerance::most_rescalings && power_ > 0; ++round) {
    const double cut = overshoot(problem);
    if (cut <= tolerance::worst_overshoot) break;
    cut_forces(problem, cut);
    admit_short(problem);
    sweep_all();
  }

  bool surveyed = true;
  int repeats = 0;
  for (int round = 0, hops = 1; round < tolerance::most_rounds && !short_.empty(); ++round) {
    if (list_around(problem, hops)) {
      const SweepLimits local{.most = tolerance::most_local_sweeps,
                              .share = tolerance::local_sweep_share};
      around_.size() < rows_for_lanes ? relax(fine_, problem, around_, local, workers)
                                      : relax(wide_, problem, around_, local, workers);
      surveyed = around_.size() > problem.constraints.size() / share_to_survey;
      surveyed ? survey(problem, workers) : check_around(problem);
      hops += (hops + 1) / 2;
      continue;
    }
    if (repeats++ == tolerance::most_repeats) break;
    if (!surveyed) survey(problem, workers);
    if (!admit_short(problem)) {
      limits.share /= 2;
      limits.stragglers /= 2;
    }
    sweep_all();
    hops = 1;
    surveyed = true;
  }
  if (!surveyed) survey(problem, workers);
}

// With the forces scaled by 1 - c, their power is (1 - c) (P - c Q), where Q is that on the change
// of velocity which they make. Gives P / Q.
double StepForces::overshoot(const StepProblem& problem) const {
  double quadratic = 0;
  for (std::size_t k = 0; k < problem.bodies.size(); ++k) {
    const BodyMotion& motion = problem.motions[k];
    quadratic += length_squared(motion.velocity - problem.free[k].velocity) / motion.mobility;
    if (motion.rim_mobility > 0)
      quadratic += square(motion.rim - problem.free[k].rim) / motion.rim_mobility;
  }
  return quadratic > 0 ? std::clamp(power_ / quadratic, -tolerance::most_scaling, 1.0) : 0;
}

// Where walls close in, the least rates may have no solution. This adds the normal forces that keep
// the overlap within its limit.
bool StepForces::force_apart(StepProblem& problem) {
  mobilities_.clear();
  for (const BodyMotion& motion : problem.motions) mobilities_.push_back(motion.mobility);
  Solved solved = Solved::impossible;
  // What is past the limit already, such as a point without its skin, should open if it can.
  for (const bool opens : {true, false}) {
    inequalities_.clear();
    double accuracy = never;
    bool any_past = false;
    for (const ContactConstraint& it : problem.constraints) {
      const double gap = std::max(it.gap, 0.0);
      const bool past = opens && past_limit(problem, it);
      const double spare = (past ? -it.least_rate : room_to_sink(problem, it) / problem.step) / 2;
      inequalities_.push_back({it.a, problem.with_wall(it) ? no_ball : it.b, it.normal,
                               -problem.rate(it) - gap / problem.step - spare});
      accuracy = std::min(accuracy, std::fabs(spare) / 2);
      any_past = any_past || past;
    }
    work_ += inequalities_.size() * static_cast<std::size_t>(tolerance::most_sweeps);
    solved = lcp_.solve(inequalities_, mobilities_, accuracy);
    if (solved != Solved::impossible || !any_past) break;
  }
  for (std::size_t k = 0; k < inequalities_.size(); ++k) {
    ContactConstraint& it = problem.constraints[k];
    const double force = inequalities_[k].multiplier;
    it.force = solved == Solved::impossible ? force : it.force + force;
    problem.apply(it, force, 0, 0);
  }
  return solved != Solved::impossible;
}

StepForces::Outcome StepForces::solve(StepProblem& problem, double dissipation, Workers& workers) {
  work_ = 0;
  set_motions(problem, workers);
  const Relief paid = warm_up(problem, dissipation);
  steer(problem);
  const int fewest_sweeps = set_targets(problem, paid, workers);
  // The sweeps of a large island would let such a pile sag, and then ring.
  const bool still = !problem.small() && starts_still(problem, active_);
  if (still) {
    for (const std::uint32_t k : active_) {
      ContactConstraint& it = problem.constraints[k];
      it.tolerance = tolerance::fine_sweep * it.size / problem.step;
    }
  }
  const bool finely = problem.small() || still;
  for (int rounds = finely ? tolerance::steering_rounds : 0;; --rounds) {
    finely ? converge_finely(problem, workers) : converge_large(problem, fewest_sweeps, workers);
    if (rounds == 0 || !steer(problem)) break;
  }
  if (power_ > 0 || (problem.lossless() && power_ != 0)) {
    cut_forces(problem, harmless_cut(problem, overshoot(problem)));
    survey(problem, workers);
  }
  const auto sinks = [&](std::uint32_t k) {
    const ContactConstraint& it = problem.constraints[k];
    return problem.rate(it) * problem.step < -room_of(problem, it);
  };
  const auto worsens = [&](std::uint32_t k) {
    return past_limit(problem, problem.constraints[k]) && problem.rate(problem.constraints[k]) < 0;
  };
  const double least = tolerance::least_share_of_step * problem.step;
  const auto stuck = [&] {
    return (safe_time_ < least && std::ranges::any_of(short_, sinks)) ||
           std::ranges::any_of(short_, worsens);
  };
  const auto gains = [&] {
    return power_ > 0 && power_ * problem.step > tolerance::most_gain * problem.size *
                                                     problem.max_overlap * weight_of(problem);
  };
  // False if there is no room.
  const auto keep_apart = [&] {
    if (!stuck()) return true;
    if (!force_apart(problem)) return false;
    survey(problem, workers);
    return !(safe_time_ < least && std::ranges::any_of(short_, sinks) && is_squeezed(problem));
  };
  if (!keep_apart()) return {.jammed = true, .work = work_};
  if (gains()) {
    admit_short(problem);
    solve_directly(problem, workers);
    if (!keep_apart()) return {.jammed = true, .work = work_};
  }
  const auto gives_way = [&](std::uint32_t k) {
    return past_limit(problem, problem.constraints[k]);
  };
  if (std::ranges::any_of(problem.pressing, gives_way) && is_squeezed(problem))
    return {.jammed = true, .work = work_};
  return {.duration = safe_time_,
          .dissipation = end_.finish(problem, powers_, tight_, workers),
          .work = work_};
}

}  // namespace carom::physics
