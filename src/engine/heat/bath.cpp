#include "engine/heat/bath.hpp"

#include "engine/invariant.hpp"
#include "physics/heat.hpp"

namespace carom::engine {
namespace {

geometry::Random bath_draws(const Context& context, std::uint32_t ball) {
  return physics::draws_at(context.environment.settings().seed, context.balls.slots().serial(ball),
                           context.now, 0);
}

}  // namespace

void Bath::set_time(std::uint32_t ball, double time) {
  if (times_.size() <= ball && time == never) return;
  if (times_.size() <= ball) times_.resize(ball + 1, never);
  due_.erase({std::exchange(times_[ball], time), ball});
  if (time < never) due_.emplace(time, ball);
}

void Bath::schedule(const Context& context, std::uint32_t ball) {
  const std::optional<Thermostat>& thermostat = context.environment.settings().thermostat;
  if (!thermostat || thermostat->rate == 0 || !context.balls.flight(ball).present()) {
    return set_time(ball, never);
  }
  // The first two draws are the velocity's.
  const double wait = physics::exponential(bath_draws(context, ball), 2) / thermostat->rate;
  set_time(ball, std::max(context.now + wait, std::nextafter(context.now, never)));
}

void Bath::schedule_all(const Context& context) {
  for (std::uint32_t ball = 0; ball < context.balls.size(); ++ball) schedule(context, ball);
}

Bath::Draw Bath::take(const Context& context) {
  const std::uint32_t ball = due_.begin()->second;
  schedule(context, ball);
  return {ball, physics::maxwell_velocity(bath_draws(context, ball), 0,
                                          context.environment.settings().thermostat->temperature,
                                          context.balls.body(ball).mass)};
}

void Bath::read_cache(snapshot::Reader& in, const Context& context) {
  const std::vector<double> times = in.list<double>();
  ensure(times.size() <= context.balls.size(), "the thermostat's times are of balls");
  for (std::uint32_t ball = 0; ball < times.size(); ++ball) {
    ensure(times[ball] == never ||
               (times[ball] >= context.now && context.environment.settings().thermostat),
           "the thermostat has missed no time");
    set_time(ball, times[ball]);
  }
}

}  // namespace carom::engine
