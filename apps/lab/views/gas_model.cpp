#include "views/gas_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "carom/scene.hpp"

namespace carom::lab {
namespace {

enum GasWall : std::uint8_t { hot_wall, piston_wall, floor_wall, ceiling_wall };

// Well under the speed of sound, so that the gas stays near equilibrium.
constexpr double piston_speed = 0.4;
constexpr double longest_gas_step = 0.1;
constexpr double mean_time = 5;
constexpr double record_time = 0.5;
constexpr std::size_t most_readings = 240;
constexpr std::size_t most_speeds = std::size_t{8} * GasSetup::balls;

World gas_world() {
  constexpr Vec2 far{GasSetup::widest, GasSetup::height};
  return make_world({.balls = {{.ball = {.radius = GasSetup::radius},
                                .scatter = Scatter{GasSetup::balls, {{}, far}, Layout::random},
                                .temperature = 1}},
                     .walls = {{.shape = Line{{0, 1}, {0, 0}}},
                               {.shape = Line{{far.x, 0}, far}},
                               {.shape = Line{{0, 0}, {1, 0}}},
                               {.shape = Line{far, {0, far.y}}}}});
}

}  // namespace

Gas::Gas(const GasSetup& setup) : world_(gas_world()), gauge_(world_), walls_(world_.walls()) {
  change(setup);
  reading_.temperature = gauge_.read(world_).temperature;
  reading_.ideal_pressure = GasSetup::balls * reading_.temperature / (width() * GasSetup::height);
  record();
}

void Gas::change(const GasSetup& setup) {
  setup_ = setup;
  Wall wall = world_.wall(walls_[hot_wall]);
  const auto temperature = setup.heated ? std::optional(setup.wall_temperature) : std::nullopt;
  if (std::exchange(wall.temperature, temperature) != temperature)
    world_.set(walls_[hot_wall], wall);
}

double Gas::width() const { return GasSetup::widest + world_.pose(walls_[piston_wall]).offset.x; }

void Gas::advance(double duration) {
  const int steps = static_cast<int>(std::ceil(duration / longest_gas_step));
  for (int k = 0; k < steps; ++k) step(duration / steps);
}

void Gas::step(double duration) {
  const double end = world_.time() + duration;
  const double way =
      std::clamp(setup_.width - width(), -piston_speed * duration, piston_speed * duration);
  if (std::fabs(way) > 1e-9) {
    world_.drive(walls_[piston_wall],
                 {.time = end, .offset = {width() + way - GasSetup::widest, 0}});
  }
  world_.advance_to(end, {.events = false});

  const std::vector<Vec2> taken = world_.wall_impulses();
  const double impulse =
      taken[piston_wall].x - taken[hot_wall].x + taken[ceiling_wall].y - taken[floor_wall].y;
  // The walls meet the balls a radius before their centres would get there.
  const double perimeter = 2 * (width() + GasSetup::height) - 8 * GasSetup::radius;
  const double pressure = (impulse - std::exchange(impulse_, impulse)) / (perimeter * duration);
  reading_.time = end;
  reading_.temperature = gauge_.read(world_).temperature;
  const double ideal = GasSetup::balls * reading_.temperature / (width() * GasSetup::height);
  weight_ = weight_ * std::exp(-duration / mean_time) + duration;
  reading_.pressure = std::lerp(reading_.pressure, pressure, duration / weight_);
  reading_.ideal_pressure = std::lerp(reading_.ideal_pressure, ideal, duration / weight_);
  if (end >= history_.back().time + record_time) record();
}

void Gas::record() {
  history_.push_back(reading_);
  if (history_.size() > most_readings) history_.pop_front();
  for (const BallId ball : world_.balls()) speeds_.push_back(length(world_.state(ball).velocity));
  while (speeds_.size() > most_speeds) speeds_.pop_front();
}

}  // namespace carom::lab
