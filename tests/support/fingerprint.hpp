// A hash over every bit of events and states.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "carom/world.hpp"

namespace carom::test {

class Fingerprint {
 public:
  void add(const std::vector<Event>& events) {
    for (const Event& event : events) {
      mix(static_cast<std::uint64_t>(event.kind));
      mix(event.ball.index);
      mix(event.other.index());
      for (const double number : {event.time, event.spin, event.impulse}) add(number);
      for (const Vec2 pair : {event.position, event.velocity, event.point, event.normal,
                              event.velocity_before, event.other_velocity}) {
        add(pair);
      }
    }
  }

  void add(const World& world) {
    add(world.time());
    mix(world.impacts());
    for (const BallId id : world.balls()) {
      const BallState state = world.state(id);
      add(state.position);
      add(state.velocity);
      add(state.spin);
      mix(static_cast<std::uint64_t>(state.status));
      for (const std::int64_t count : state.wraps) mix(static_cast<std::uint64_t>(count));
    }
    const Energy energy = world.energy();
    for (const double term : {energy.end, energy.from_walls, energy.from_moves, energy.lost}) {
      add(term);
    }
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  void add(double number) { mix(std::bit_cast<std::uint64_t>(number)); }

  void add(Vec2 pair) {
    add(pair.x);
    add(pair.y);
  }

  /// FNV-1a, a byte at a time.
  void mix(std::uint64_t word) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
      hash_ = (hash_ ^ ((word >> shift) & 0xffU)) * 0x100000001b3;
    }
  }

  std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace carom::test
