#include "engine/overlap/jam_watch.hpp"

namespace carom::engine {
namespace {

// Areas are sums of r^2.
struct Packing {
  double count = 0;
  double energy = 0;  // of translation, in the frame of the centre of mass
  double weight = 0;
  double area = 0;
  double area_to_come = 0;
  double area_rate = 0;
  geometry::Bounds bounds{};
};

Packing packing_of(const Context& context) {
  Packing all;
  double mass = 0;
  Vec2 momentum;
  for (std::uint32_t ball = 0; ball < context.balls.size(); ++ball) {
    if (!context.balls.flight(ball).present()) continue;
    const physics::Particle state = context.smooth_particle(ball);
    const double growth =
        state.growth != 0 ? state.growth * context.balls.growing_time(ball, state) : 0;
    all.count += 1;
    mass += state.mass;
    momentum += state.velocity * state.mass;
    all.energy += state.mass * length_squared(state.velocity) / 2;
    all.weight += state.mass * norm1(context.field_on(ball).gravity);
    all.area += state.radius * state.radius;
    all.area_to_come += growth * (2 * state.radius + growth);
    all.area_rate += 2 * state.radius * state.growth;
    all.bounds.include(state.position);
  }
  all.energy -= length_squared(momentum) / (2 * mass);
  return all;
}

}  // namespace

bool JamWatch::look(const Context& context) {
  const auto balls = static_cast<double>(context.balls.size());
  const auto impacts = static_cast<double>(context.journal.impacts() - impacts_);
  if (time_ < never && impacts < balls * std::max(tolerance::jam_window,
                                                  tolerance::jam_crossings * std::sqrt(balls)))
    return false;
  impacts_ = context.journal.impacts();
  const double span = context.now - std::exchange(time_, context.now);
  const double total = context.journal.momentum().stress().impact_virial;
  const double virial = total - std::exchange(virial_, total);
  const Packing all = packing_of(context);
  const double energy = std::max(all.energy, std::exchange(energy_, all.energy));
  const double push = span > 0 ? virial / (2 * span) : 0;  // P A
  const double crowding = push / energy;                   // Z
  const double room = 2 * all.area / crowding;
  const bool tight = crowding >= tolerance::tight_pressure && all.area_to_come > 2 * room &&
                     push > tolerance::jam_over_weight * all.weight * norm1(all.bounds.size());
  if (!tight || tight_room_ == 0) {
    tight_room_ = tight ? room : 0;
    tight_area_ = all.area;
    return false;
  }
  // Balls may be tight for other causes. It must be growth that has since taken half of their room.
  if (room > tight_room_ / 2 || all.area - tight_area_ < tight_room_ / 8) return false;
  const double impacts_to_halve = 2 * impacts / (all.count * span) * (room / 2 / all.area_rate);
  return crowding >= tolerance::jammed_pressure || impacts_to_halve > tolerance::jam_impacts;
}

}  // namespace carom::engine
