#include "views/momentum_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "carom/rebound.hpp"
#include "views/vectors_model.hpp"

namespace carom::lab {
namespace {

constexpr double degree = std::numbers::pi / 180;

PairMoment moment_of(const PairSetup& setup, const std::array<Vec2, 2>& velocities) {
  PairMoment moment{.velocities = velocities};
  for (std::size_t i = 0; i < 2; ++i) {
    moment.momenta.at(i) = velocities.at(i) * setup.balls.at(i).mass;
    moment.momentum += moment.momenta.at(i);
    moment.energy += dot(moment.momenta.at(i), velocities.at(i)) / 2;
  }
  moment.drift = moment.momentum / (setup.balls[0].mass + setup.balls[1].mass);
  return moment;
}

}  // namespace

Vec2 PairSetup::center(std::size_t ball) const {
  if (ball == 0) return {};
  return Pose{{}, bearing}.apply({balls[0].radius + balls[1].radius, 0});
}

Vec2 PairSetup::point(PairHandle handle) const {
  if (handle == PairHandle::second_ball) return center(1);
  const auto ball = static_cast<std::size_t>(handle);
  return center(ball) + balls.at(ball).velocity * arrow_time;
}

double PairSetup::velocity_step() const {
  const double speed = (balls[0].radius + balls[1].radius) / arrow_time;
  return std::pow(10.0, std::floor(std::log10(speed / 10)));
}

void PairSetup::move(PairHandle handle, Vec2 to) {
  recorded.reset();
  if (handle == PairHandle::second_ball) {
    bearing = std::round(std::atan2(to.y, to.x) / degree) * degree;
    return;
  }
  const auto ball = static_cast<std::size_t>(handle);
  const double step = velocity_step();
  balls.at(ball).velocity = round((to - center(ball)) / (arrow_time * step)) * step;
}

std::optional<PairSetup> pair_preset(int number) {
  if (number == 1) {
    return PairSetup{.balls = {{{.velocity = {4, 0}}, {.radius = 1.3, .mass = 3}}},
                     .bearing = -45 * degree,
                     .arrow_time = 0.9};
  }
  if (number == 2) {
    return PairSetup{.balls = {{{.velocity = {2, 0}}, {.velocity = {-4, 0}}}}, .arrow_time = 0.9};
  }
  return std::nullopt;
}

PairSetup pair_of_impact(const LoggedEvent& impact, bool y_down, std::string caption) {
  const Event& event = impact.event;
  const double fastest =
      std::max({length(event.velocity_before), length(event.velocity),
                length(event.other_velocity_before), length(event.other_velocity)});
  return {.balls = {{{event.velocity_before, impact.radius, impact.mass},
                     {event.other_velocity_before, impact.other_radius, impact.other_mass}}},
          .bearing = std::atan2(-event.normal.y, -event.normal.x),
          .restitution = measured_restitution(event),
          .arrow_time = fastest > 0 ? 1.6 * (impact.radius + impact.other_radius) / fastest : 1,
          .y_down = y_down,
          .caption = std::move(caption),
          .recorded = std::array{event.velocity, event.other_velocity}};
}

PairValues pair_values(const PairSetup& setup) {
  const auto& [first, second] = setup.balls;
  const Vec2 normal = Pose{{}, setup.bearing}.apply({-1, 0});
  PairValues values;
  values.center_of_mass = setup.center(1) * (second.mass / (first.mass + second.mass));
  values.before = moment_of(setup, {first.velocity, second.velocity});
  values.hits = approaches(first.velocity, normal, second.velocity);
  const Vec2 w = values.before.drift;
  values.after = moment_of(setup, setup.recorded.value_or(std::array{
                                      rebound(first.velocity, normal, setup.restitution, w),
                                      rebound(second.velocity, -normal, setup.restitution, w)}));
  values.momentum_scale = length(values.before.momenta[0]) + length(values.before.momenta[1]);
  values.conserved =
      length(values.after.momentum - values.before.momentum) <= 1e-7 * values.momentum_scale;
  values.rubbed = std::abs(cross(normal, values.after.momenta[0] - values.before.momenta[0])) >
                  1e-7 * values.momentum_scale;
  return values;
}

}  // namespace carom::lab
