#include "engine/clusters/island_stepper.hpp"

#include "engine/heat/thermal_walls.hpp"

namespace carom::engine {
namespace {

using physics::ContactConstraint;

// This many solves of one contact make a unit of `AdvanceOptions::max_work`.
constexpr std::size_t solves_per_work = 64;

Crush jam_of(const ContactGraph& graph) {
  std::vector<std::uint32_t> balls;
  std::vector<std::uint32_t> walls;
  for (const ContactConstraint& it : graph.problem.constraints) {
    if (it.force == 0) continue;
    balls.push_back(graph.balls[it.a]);
    if (graph.problem.with_wall(it)) walls.push_back(graph.problem.wall_of(it).wall);
  }
  return crush_of(std::move(balls), std::move(walls));
}

void forget_forces(physics::StepProblem& problem) {
  for (ContactConstraint& it : problem.constraints) it.force = it.friction = it.resistance = 0;
  problem.pressing.clear();
}

}  // namespace

// False if the impacts have reached `most`. Balls that they speed up may need more constraints.
bool IslandStepper::resolve_impacts(const Context& context, ContactGraph& graph, std::size_t most,
                                    physics::Workers& workers) {
  physics::StepProblem& problem = graph.problem;
  bool goes_on = true;
  for (std::size_t first = 0, round = 0; goes_on && first < problem.constraints.size(); ++round) {
    goes_on =
        impacts_.resolve(problem, std::exchange(first, problem.constraints.size()), most, workers);
    if (round == tolerance::most_widenings) break;
    for (const physics::StepImpacts::Hit& hit : impacts_.hits()) {
      for (const std::uint32_t body : {hit.contact.a, hit.contact.b}) {
        if (body != physics::no_ball)
          graph.widen(context, body, problem.bodies[body].ball.velocity);
      }
    }
  }
  return goes_on;
}

// For each ball that touches a wall with a temperature. False if there is none.
bool IslandStepper::heat(const Context& context, ContactGraph& graph, std::size_t most) {
  if (!context.walls().any_heated()) return false;
  physics::StepProblem& problem = graph.problem;
  bool any = false;
  for (const physics::WallSide& wall : problem.walls) {
    const double* temperature = context.walls().temperature(wall.wall);
    if (temperature == nullptr || !impacts_.touches(problem, wall.constraint) ||
        impacts_.hits().size() >= most) {
      continue;
    }
    const ContactConstraint& it = problem.constraints[wall.constraint];
    impacts_.reheat(problem, wall.constraint,
                    thermal_velocity(context, graph.balls[it.a], problem.bodies[it.a].ball,
                                     *temperature, it.normal, wall.velocity));
    any = true;
  }
  return any;
}

// False if the impacts have reached `max_impacts`.
bool IslandStepper::strike(const Context& context, ContactGraph& graph, physics::Workers& workers) {
  physics::StepProblem& problem = graph.problem;
  const std::uint64_t left = context.environment.most_impacts() - context.journal.impacts();
  const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(left, none));
  impacts_.begin();
  bool goes_on = resolve_impacts(context, graph, most, workers);
  if (goes_on && heat(context, graph, most)) {
    goes_on = impacts_.hits().size() < most && resolve_impacts(context, graph, most, workers);
  }
  if (impacts_.work() == 0) return goes_on;

  context.journal.count_work(impacts_.work() / tolerance::impacts_per_work);
  context.journal.book(impacts_.exchange());
  for (const physics::WallSide& wall : problem.walls) {
    if (wall.impulse != Vec2{}) context.journal.momentum().book_wall(wall.wall, wall.impulse);
  }
  for (const auto& [constraint, contact] : impacts_.hits()) {
    const ContactConstraint& it = problem.constraints[constraint];
    context.emit_impact(graph.balls[it.a], problem.bodies[it.a].ball,
                        problem.with_wall(it) ? problem.wall_of(it).wall : graph.balls[it.b],
                        contact);
  }
  return goes_on;
}

physics::StepForces::Outcome IslandStepper::press(const Context& context, ContactGraph& graph,
                                                  const Island& island, physics::Workers& workers) {
  physics::StepProblem& problem = graph.problem;
  // Walls that leave no room at the step's end may still leave some for a part of it.
  const auto has_room = [&](const ContactConstraint& it) {
    return it.force > 0 && it.gap > -tolerance::usual_overlap * problem.max_overlap * it.size;
  };
  const auto solve = [&] {
    for (int tries = 0;; ++tries) {
      const physics::StepForces::Outcome outcome =
          forces_.solve(problem, island.dissipation, workers);
      context.journal.count_work(outcome.work / solves_per_work);
      if (!outcome.jammed || tries == tolerance::jam_tries ||
          std::ranges::none_of(problem.constraints, has_room)) {
        return outcome;
      }
      graph.size.limit(problem.step * tolerance::least_share_of_step, context.now);
      problem.step = graph.size.step;
      forget_forces(problem);
    }
  };
  physics::StepForces::Outcome outcome = solve();
  // The forces may have pushed balls towards others that were not listed.
  for (std::size_t round = 0; !outcome.jammed; ++round) {
    const std::size_t first = problem.constraints.size();
    outcome.duration = std::min(outcome.duration, graph.widen_all(context, workers));
    double meeting = outcome.duration;
    for (const ContactConstraint& it : std::span(problem.constraints).subspan(first)) {
      const double approach = -problem.rate(it);
      if (approach * meeting > it.gap) meeting = std::max(it.gap, 0.0) / approach;
    }
    if (meeting > outcome.duration / 2 || round == tolerance::most_widenings) {
      outcome.duration = meeting;
      break;
    }
    outcome = solve();
  }
  return outcome;
}

void IslandStepper::keep_loads(ContactGraph& graph, Island& island, physics::Workers& workers) {
  const physics::StepProblem& problem = graph.problem;
  loads_.resize(problem.pressing.size());
  workers.for_each(loads_.size(), [&](std::size_t k) {
    const ContactConstraint& it = problem.constraints[problem.pressing[k]];
    const std::uint32_t before = graph.load_of(problem.pressing[k]);
    const bool told = before != none && island.loads[before].told;
    if (told) island.loads[before].told = false;
    const bool wall = problem.with_wall(it);
    loads_[k] = {graph.balls[it.a],
                 wall ? problem.wall_of(it).wall : graph.balls[it.b],
                 wall ? problem.wall_of(it).part : none,
                 told,
                 it.normal,
                 it.force,
                 it.friction,
                 it.resistance};
  });
}

// Also tells of each ball that begins to lean on another.
void IslandStepper::note_members(const Context& context, const ContactGraph& graph, Roster& roster,
                                 bool first_step) {
  const physics::StepProblem& problem = graph.problem;
  constexpr std::uint32_t touched = none - 1;
  leans_by_.assign(problem.motions.size(), none);  // a constraint, or one of those two
  for (const physics::StepImpacts::Hit& hit : impacts_.hits()) {
    const ContactConstraint& it = problem.constraints[hit.constraint];
    leans_by_[it.a] = leans_by_[it.b] = touched;
  }
  for (const std::uint32_t k : problem.pressing) {
    const ContactConstraint& it = problem.constraints[k];
    // In a springy island a slow rebound is a force for one step.
    const bool lasts = !problem.springy() || first_step || graph.load_of(k) != none;
    const std::uint32_t mark = lasts && !problem.with_wall(it) ? k : touched;
    leans_by_[it.a] = std::min(leans_by_[it.a], mark);
    leans_by_[it.b] = std::min(leans_by_[it.b], mark);
  }
  for (std::uint32_t own = 0; own < graph.balls.size(); ++own) {
    ClusterMember& member = roster.member(graph.balls[own]);
    member.pressed = leans_by_[own] != none;
    if (leans_by_[own] >= touched) continue;
    member.stay = std::max(member.stay, tolerance::stay_pressed);
    if (member.leans_on != BallId{} || context.journal.tells_pairs()) continue;
    const ContactConstraint& it = problem.constraints[leans_by_[own]];
    roster.begin_leaning(context, graph.balls[own], problem.bodies[own].ball,
                         graph.balls[own == it.a ? it.b : it.a],
                         own == it.a ? it.normal : -it.normal);
  }
}

// Passing from one piece of a wall to the next is one lasting contact. The loads of walls come
// first, ball by ball.
void IslandStepper::tell_of_changes(const Context& context, ContactGraph& graph, Island& island) {
  const auto from_walls =
      std::span(loads_.begin(), std::ranges::partition_point(loads_, &Load::from_wall));
  const auto sibling = [&](const Load& load, bool told) -> Load* {
    if (!load.from_wall()) return nullptr;
    auto it = std::ranges::lower_bound(from_walls, load.ball, {}, &Load::ball);
    for (; it != from_walls.end() && it->ball == load.ball; ++it) {
      if (it->other == load.other && it->told == told) return &*it;
    }
    return nullptr;
  };
  const auto emit = [&](EventKind kind, const Load& load) {
    emit_load(context, kind, load, graph.problem.bodies[graph.body_of(load.ball)].ball);
  };
  for (const Load& old : island.loads) {
    if (!old.told) continue;
    if (Load* next = sibling(old, false)) {
      next->told = true;
    } else {
      emit(EventKind::release, old);
    }
  }
  if (!context.journal.tells_pairs()) return;
  for (Load& load : loads_) {
    if (load.told || sibling(load, true) != nullptr) continue;
    load.told = true;
    emit(EventKind::contact, load);
  }
}

IslandStepper::Outcome IslandStepper::solve(const Context& context, ContactGraph& graph,
                                            Roster& roster, Island& island,
                                            physics::Workers& workers) {
  physics::StepProblem& problem = graph.problem;
  context.journal.count_work(problem.bodies.size());
  if (std::optional<Crush> pinch = graph.find_pinch()) return {.crush = std::move(pinch)};
  if (!strike(context, graph, workers)) return {};
  const physics::StepForces::Outcome outcome = press(context, graph, island, workers);
  if (outcome.jammed) return {.crush = jam_of(graph)};
  note_members(context, graph, roster, island.step == 0);
  keep_loads(graph, island, workers);
  tell_of_changes(context, graph, island);
  // A large buffer must not pass to a small island, which would keep it.
  if (island.loads.capacity() > loads_.capacity() / 4) {
    island.loads.swap(loads_);
  } else {
    island.loads = loads_;
  }
  island.dissipation = outcome.dissipation;
  return {std::max(context.now + outcome.duration, std::nextafter(context.now, never)) -
          context.now};
}

}  // namespace carom::engine
