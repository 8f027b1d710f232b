// Owns the times at which Andersen's thermostat next gives each ball a fresh velocity.
//
// Promises: each ball's times are a Poisson process of its own. That has no memory, so a time may
// be drawn anew whenever it is not known.
#pragma once

#include <set>

#include "engine/context.hpp"

namespace carom::engine {

class Bath {
 public:
  [[nodiscard]] double next() const { return due_.empty() ? never : due_.begin()->first; }

  /// Draws the ball's next time. Without a thermostat, or for an absorbed ball, there is none.
  void schedule(const Context& context, std::uint32_t ball);
  void schedule_all(const Context& context);

  struct Draw {
    std::uint32_t ball;
    Vec2 velocity;
  };
  /// For the ball whose time is now, which may since have been absorbed.
  Draw take(const Context& context);

  void write_cache(snapshot::Writer& out) const { out.put_list(times_); }
  void read_cache(snapshot::Reader& in, const Context& context);

 private:
  void set_time(std::uint32_t ball, double time);

  std::vector<double> times_;  // by ball; empty until there is a thermostat
  std::set<std::pair<double, std::uint32_t>> due_;
};

}  // namespace carom::engine
