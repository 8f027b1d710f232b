#include "physics/cluster_step.hpp"

namespace carom::physics {
namespace {

using geometry::magnitude;
using geometry::square;

// Parts of a size in a step.
constexpr double fine_tolerance = 1e-11;
constexpr double coarse_tolerance = 1e-4;
constexpr int usual_sweeps = 24;
constexpr int most_sweeps = 400;

// Parts of a ball's size.
constexpr double overlap_undone_each_step = 0.2;
constexpr double worrying_overlap = 0.008;
constexpr double worst_overlap = 0.0095;

}  // namespace

double ClusterStep::size_of(const Link& link) const {
  const Grain& a = grains[link.a];
  if (link.b == no_ball) return a.size;
  const Grain& b = grains[link.b];
  return a.ball.radius == 0 ? b.size : b.ball.radius == 0 ? a.size : std::min(a.size, b.size);
}

double ClusterStep::rate_of(const Link& link, Vec2 a, Vec2 b) const {
  return dot(a - (link.b == no_ball ? link.wall_velocity : b), link.normal);
}

double ClusterStep::energy() const {
  double sum = 0;
  for (const Grain& grain : grains) sum += grain.ball.kinetic_energy();
  return sum;
}

// A pair that would meet within the step takes its impact at the step's start.
void ClusterStep::bounce(double slowest, Exchange& exchange) {
  meetings.clear();
  const auto threshold = [&](const Link& link) { return std::max(slowest, link.gap / step_); };
  const auto strikes = [&](const Link& link) {
    return -rate_of(link, grains[link.a].ball.velocity,
                    grains[link.b == no_ball ? link.a : link.b].ball.velocity) > threshold(link);
  };
  if (std::none_of(links.begin(), links.end(), strikes)) return;
  for (const Link& link : links) {
    meetings.push_back({link.a, link.b, link.normal, link.wall_velocity, link.surface, link.kick,
                        threshold(link), threshold(link)});
  }
  movers_.clear();
  for (const Grain& grain : grains) movers_.push_back(grain.ball);
  impact_solver_.reflect(movers_, meetings, links.size() <= small_cluster ? 200 : 8, exchange);
  for (std::size_t k = 0; k < grains.size(); ++k) grains[k].ball = movers_[k];
}

void ClusterStep::admit(std::size_t index) {
  const Link& link = links[index];
  const std::uint32_t b = link.b == no_ball ? static_cast<std::uint32_t>(grains.size()) : link.b;
  const Relaxation::Body& first = relaxation_.bodies[link.a];
  const Relaxation::Body& second = relaxation_.bodies[b];
  const double excess = -link.gap - resting_overlap * size_of(link);
  // A straight step cuts into a wall that curves towards the ball.
  const double cut = 0.5 * std::max(-link.curvature, 0.0) *
                     square(cross(link.normal, first.velocity - link.wall_velocity) * step_);
  const double opening =
      cut + (excess > 0 ? std::min(overlap_undone_each_step * excess, 0.01 * size_of(link))
                        : -std::max(link.gap, 0.0));
  const double both = first.mobility + second.mobility;
  admitted_.push_back(index);
  relaxation_.contacts.push_back({link.a,
                                  b,
                                  link.normal,
                                  dot(link.wall_velocity, link.normal) + opening / step_,
                                  cross(link.normal, link.wall_velocity),
                                  link.surface.friction,
                                  1 / both,
                                  1 / (both + first.rim_mobility + second.rim_mobility),
                                  {link.force * step_},
                                  {link.friction * step_}});
  const double radius = grains[link.a].ball.radius;
  const double other = link.b == no_ball ? geometry::never : grains[link.b].ball.radius;
  if (link.surface.rolling_resistance > 0 && radius > 0 && other > 0) {
    relaxation_.rolls.push_back({admitted_.size() - 1, 1 / radius, 1 / other, link.wall_spin,
                                 link.surface.rolling_resistance / (1 / radius + 1 / other)});
  }
}

void ClusterStep::set_up() {
  relaxation_.bodies.clear();
  relaxation_.contacts.clear();
  relaxation_.rolls.clear();
  relaxation_.brakes.clear();
  admitted_.clear();
  waiting_.clear();
  for (std::uint32_t k = 0; k < grains.size(); ++k) {
    const Mover& ball = grains[k].ball;
    const Field& field = grains[k].field;
    relaxation_.bodies.push_back(
        {(ball.velocity + field.gravity * step_) / (1 + field.linear_drag * step_),
         ball.spin * ball.radius, 1 / ball.mass, ball.spin_mobility / ball.mass});
    if (field.table_deceleration > 0) {
      relaxation_.brakes.push_back({k, field.table_deceleration * ball.mass * step_});
    }
  }
  relaxation_.bodies.emplace_back();
  // Neighbouring links share a ball. Taking them from four places in turn lets the processor
  // work on several at once.
  const std::size_t quarter = (links.size() + 3) / 4;
  for (std::size_t k = 0; k < 4 * quarter; ++k) {
    const std::size_t index = k % 4 * quarter + k / 4;
    if (index >= links.size()) continue;
    const Link& link = links[index];
    const double rate = rate_of(link, relaxation_.bodies[link.a].velocity,
                                relaxation_.bodies[link.b == no_ball ? link.a : link.b].velocity);
    if (link.force > 0 || link.gap + std::min(rate, 0.0) * step_ <= 0.005 * size_of(link)) {
      admit(index);
    } else {
      waiting_.push_back(index);
    }
  }
  relaxation_.warm_up();
}

// True if a link that seemed too wide would close after all.
bool ClusterStep::admit_closing() {
  const std::size_t before = waiting_.size();
  std::erase_if(waiting_, [&](std::size_t index) {
    const Link& link = links[index];
    const double rate = rate_of(link, relaxation_.bodies[link.a].velocity,
                                relaxation_.bodies[link.b == no_ball ? link.a : link.b].velocity);
    if (link.gap + rate * step_ >= 0) return false;
    admit(index);
    return true;
  });
  return waiting_.size() < before;
}

// The deepest overlap at the step's end that is also deeper than at its start, in sizes.
double ClusterStep::worst_sinking() const {
  double worst = 0;
  for (std::size_t k = 0; k < admitted_.size(); ++k) {
    const Link& link = links[admitted_[k]];
    const double rate =
        relaxation_.rate(relaxation_.contacts[k]) - dot(link.wall_velocity, link.normal);
    const double depth = -link.gap - rate * step_;
    if (rate < 0 && depth > 0) worst = std::max(worst, depth / size_of(link));
  }
  return worst;
}

// Sweeps converge slowly under a heavy load, and not at all where a wall drives a ball into a
// wedge that friction locks. This adds whatever normal pushes keep the overlap from growing.
bool ClusterStep::push_clear() {
  demands_.clear();
  double smallest = geometry::never;
  for (const Link& link : links) {
    const double rate = rate_of(link, relaxation_.bodies[link.a].velocity,
                                relaxation_.bodies[link.b == no_ball ? link.a : link.b].velocity);
    const double room = std::max(link.gap + worrying_overlap * size_of(link), 0.0);
    demands_.push_back({link.a, link.b, link.normal, -rate - room / step_});
    smallest = std::min(smallest, size_of(link));
  }
  mobility_.clear();
  for (const Grain& grain : grains) mobility_.push_back(1 / grain.ball.mass);
  const Solved solved = push_solver_.solve(demands_, mobility_, 1e-4 * smallest / step_);
  if (solved == Solved::impossible) {
    for (std::size_t k = 0; k < links.size(); ++k) links[k].force = demands_[k].push;
    return false;
  }
  for (std::size_t k = 0; k < links.size(); ++k) {
    const Demand& demand = demands_[k];
    const auto wall = static_cast<std::uint32_t>(grains.size());
    relaxation_.apply({demand.a, demand.b == no_ball ? wall : demand.b, demand.normal}, demand.push,
                      0);
    grains[demand.a].from_walls += demand.push * dot(links[k].wall_velocity, demand.normal);
  }
  return true;
}

// `allowed_energy` is the kinetic energy that the balls had, plus what the impacts' walls gave.
void ClusterStep::finish(double allowed_energy) {
  for (Link& link : links) link.force = link.friction = 0;
  for (std::size_t k = 0; k < admitted_.size(); ++k) {
    const Relaxation::Contact& contact = relaxation_.contacts[k];
    Link& link = links[admitted_[k]];
    link.force = contact.push.size / step_;
    link.friction = contact.grip.size / step_;
    grains[link.a].from_walls += contact.push.size * dot(link.wall_velocity, link.normal) +
                                 contact.grip.size * contact.slip_target;
  }
  for (const Relaxation::Roll& roll : relaxation_.rolls) {
    grains[relaxation_.contacts[roll.contact].a].from_walls += roll.torque.size * roll.spin_target;
  }

  double mass = 0;
  double kinetic = 0;
  Vec2 momentum;
  for (std::size_t k = 0; k < grains.size(); ++k) {
    Grain& grain = grains[k];
    Mover end = grain.ball;
    end.velocity = grain.travel = grain.end_velocity = relaxation_.bodies[k].velocity;
    end.spin = grain.end_spin = end.radius > 0 ? relaxation_.bodies[k].rim / end.radius : 0;
    // A large cluster's weight rises and falls a little within its overlaps. That must not brake
    // the few balls that roll on top of it, so there only what falls is counted.
    const double fall = end.mass * dot(grain.field.gravity, grain.travel) * step_;
    allowed_energy +=
        grain.from_walls + (links.size() > small_cluster ? std::max(fall, 0.0) : fall);
    kinetic += end.kinetic_energy();
    mass += end.mass;
    momentum += end.velocity * end.mass;
  }
  if (kinetic <= allowed_energy) return;

  // Undoing overlap, or stopping short of convergence, has added speed. It is taken from the
  // motion within the cluster first, which leaves the momentum alone.
  const Vec2 mean = momentum / mass;
  const double common = 0.5 * mass * length_squared(mean);
  const auto share = [](double wanted, double present) {
    return wanted <= 0 ? 0 : wanted >= present ? 1 : std::sqrt(wanted / present);
  };
  const bool held = std::any_of(links.begin(), links.end(), [](const Link& link) {
    return link.b == no_ball && link.force > 0;
  });
  const double inner = share(allowed_energy - common, kinetic - common);
  const double outer = held ? share(allowed_energy, common) : 1;
  for (Grain& grain : grains) {
    grain.end_velocity = mean * outer + (grain.end_velocity - mean) * inner;
    grain.end_spin *= inner;
  }
}

ClusterStep::Outcome ClusterStep::run(double step, double acceleration) {
  step_ = step;
  Outcome outcome;
  double smallest = geometry::never;
  for (const Grain& grain : grains) smallest = std::min(smallest, grain.size);
  const double crawl = smallest / step;  // the speed that covers a ball in a step

  const double before = energy();
  bounce(3 * acceleration * step + 1e-6 * crawl, outcome.impacts);
  outcome.impacts.lost = meetings.empty() ? 0 : before + outcome.impacts.from_walls - energy();
  set_up();

  const bool small = links.size() <= small_cluster;
  const double tolerance = (small ? fine_tolerance : coarse_tolerance) * crawl;
  outcome.sweeps = relaxation_.relax(tolerance, small ? most_sweeps : usual_sweeps);
  for (int round = 0; round < 12; ++round) {
    const bool more = admit_closing();
    if (!more && (small || worst_sinking() <= worrying_overlap)) break;
    outcome.sweeps += relaxation_.relax(tolerance, small  ? most_sweeps
                                                   : more ? 4 + 2 * round
                                                          : usual_sweeps);
  }
  admit_closing();
  const bool forced = worst_sinking() > worst_overlap;
  outcome.jammed = forced && !push_clear();
  if (outcome.jammed) return outcome;
  finish(before + outcome.impacts.from_walls - std::max(outcome.impacts.lost, 0.0));
  if (forced && small) {  // forces that did not converge are no start for the next step
    for (Link& link : links) link.force = link.friction = 0;
  }
  return outcome;
}

}  // namespace carom::physics
