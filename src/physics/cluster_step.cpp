#include "physics/cluster_step.hpp"

#include "geometry/flight.hpp"
#include "physics/energy_limit.hpp"

namespace carom::physics {
namespace {

// Parts of a size in a step.
constexpr double fine_tolerance = 1e-11;
constexpr double coarse_tolerance = 1e-4;
constexpr int most_sweeps = 400;

// Pushes that sweeps have missed are added past this part of a ball's size.
constexpr double worrying_overlap = 0.008;

}  // namespace

double ClusterStep::rate_of(const Link& link, Vec2 a, Vec2 b) const {
  return dot(a - (link.b == no_ball ? link.wall_velocity : b), link.normal);
}

double ClusterStep::relaxed_rate(const Link& link) const {
  return rate_of(link, relaxation_.bodies[link.a].velocity,
                 relaxation_.bodies[link.b == no_ball ? link.a : link.b].velocity);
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
  const double opening = link.cut(first.velocity, step_) + link.relief() - std::max(link.gap, 0.0);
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
  if (const std::optional<RollingPair> pair = rolling_pair(grains, link)) {
    relaxation_.rolls.push_back({admitted_.size() - 1, *pair});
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
  interleave(links.size(), [&](std::size_t index) {
    const Link& link = links[index];
    const double rate = relaxed_rate(link);
    if (link.force > 0 || link.gap + std::min(rate, 0.0) * step_ <= 0.005 * link.size) {
      admit(index);
    } else {
      waiting_.push_back(index);
    }
  });
  relaxation_.warm_up();
}

// True if a link that seemed too wide would close after all.
bool ClusterStep::admit_closing() {
  const std::size_t before = waiting_.size();
  std::erase_if(waiting_, [&](std::size_t index) {
    const Link& link = links[index];
    const double rate = relaxed_rate(link);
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
    if (rate < 0 && depth > 0) worst = std::max(worst, depth / link.size);
  }
  return worst;
}

// Sweeps converge slowly under a heavy load, and not at all where a wall drives a ball into a
// wedge that friction locks. This adds whatever normal pushes keep the overlap from growing, and
// with `eases`, those that undo half of any that is too deep.
bool ClusterStep::push_clear(bool eases) {
  demands_.clear();
  for (const Link& link : links) {
    const double rate = relaxed_rate(link);
    const double spare = link.gap + worrying_overlap * link.size;
    const double room =
        std::max(spare, 0.0) +
        (eases ? 0.5 * std::min(spare, 0.0) - link.cut(grains[link.a].ball.velocity, step_) : 0);
    demands_.push_back({link.a, link.b, link.normal, -rate - room / step_});
  }
  mobility_.clear();
  for (const Grain& grain : grains) mobility_.push_back(1 / grain.ball.mass);
  const Solved solved = push_solver_.solve(demands_, mobility_, 1e-4 * smallest_ / step_);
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

void ClusterStep::take_impulses() {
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
    grains[relaxation_.contacts[roll.contact].a].from_walls +=
        roll.torque.size * roll.pair.wall_spin;
  }

  for (std::size_t k = 0; k < grains.size(); ++k) {
    Grain& grain = grains[k];
    grain.travel = grain.end_velocity = relaxation_.bodies[k].velocity;
    grain.end_spin = grain.ball.radius > 0 ? relaxation_.bodies[k].rim / grain.ball.radius : 0;
  }
}

// A point between two walls that close to a cusp would be shot out at no finite speed.
bool ClusterStep::pinches_a_point() {
  const auto on_wall = [&](const Link& link) {
    return link.b == no_ball && grains[link.a].ball.radius == 0 &&
           link.gap < -0.99 * point_skin * link.size;
  };
  for (Link& first : links) {
    if (!on_wall(first)) continue;
    for (Link& second : links) {
      if (second.a != first.a || !on_wall(second) || dot(first.normal, second.normal) > 1e-8 - 1 ||
          dot(first.wall_velocity - second.wall_velocity, first.normal) <= 0)
        continue;
      for (Link& link : links) link.force = 0;
      first.force = second.force = 1;
      return true;
    }
  }
  return false;
}

// False if the balls are jammed.
bool ClusterStep::relax(double crawl, int& sweeps) {
  if (pinches_a_point()) return false;
  set_up();
  const double tolerance =
      (links.size() <= small_cluster ? fine_tolerance : coarse_tolerance) * crawl;
  for (int round = 0; round < 12; ++round) {
    sweeps += relaxation_.relax(tolerance, most_sweeps);
    if (!admit_closing()) break;
  }
  const bool forced = worst_sinking() > worst_overlap;
  if (forced && !push_clear(true) && !push_clear(false)) return false;
  take_impulses();
  if (forced) {  // forces that did not converge are no start for the next step
    for (Link& link : links) link.force = link.friction = 0;
  }
  return true;
}

double ClusterStep::safe_time() const {
  double time = step_;
  for (const Link& link : links) {
    if (link.b != no_ball) continue;
    const Vec2 travel = grains[link.a].travel;
    const double cut = link.cut(travel, step_);
    if (cut == 0) continue;
    const double room =
        std::max(link.gap + 0.9 * worst_overlap * link.size, 0.0) + 1e-6 * link.size;
    time = std::min(
        time, geometry::closing_time(room, rate_of(link, travel, {}), -2 * cut / (step_ * step_)));
  }
  return time;
}

ClusterStep::Outcome ClusterStep::run(double step, double acceleration) {
  step_ = step;
  Outcome outcome;
  smallest_ = geometry::never;
  for (const Grain& grain : grains) smallest_ = std::min(smallest_, grain.size);
  const double crawl = smallest_ / step;  // the speed that covers a ball in a step

  const double before = energy();
  bounce(3 * acceleration * step + 1e-6 * crawl, outcome.impacts);
  outcome.impacts.lost = meetings.empty() ? 0 : before + outcome.impacts.from_walls - energy();

  const bool large = links.size() > small_cluster;
  const bool marched = large && substeps_.run(grains, links, step);
  outcome.sweeps = large ? substeps_.sweeps() : 0;
  outcome.jammed = !marched && !relax(crawl, outcome.sweeps);
  if (!outcome.jammed)
    limit_energy(grains, links, step,
                 before + outcome.impacts.from_walls - std::max(outcome.impacts.lost, 0.0));
  return outcome;
}

}  // namespace carom::physics
