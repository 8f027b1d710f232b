// Which walls a ball touches at one instant.
#pragma once

#include "engine/context.hpp"

namespace carom::engine {

/// The parabola on which a ball has come, if it is known. It tells the side of a grazing point.
struct Arrival {
  Vec2 acceleration{};
  double duration = 0;
};

struct TouchQuery {
  struct Part {
    std::uint32_t id = 0;
    const physics::Frame* frame = nullptr;  ///< its wall's, now
  };

  double margin = 0;    ///< a gap this wide still counts
  double overhang = 0;  ///< and so does a face whose end the ball is this far past
  Arrival arrival{};
  std::span<const Part> parts{};  ///< if any are given, the only ones to look at
  /// The ball did not fly here, so a one-way wall holds it as long as its centre is in front.
  bool shoved = false;
  double skin = 0;  ///< a stepped point this near to a curve is on the side that it was on
};

/// Appends the faces that the ball touches in `state`, up to rounding, flat ones first. A one-way
/// wall that it is passing through is left out.
void find_touches(const Context& context, std::uint32_t ball, const physics::Particle& state,
                  const TouchQuery& query, std::vector<physics::WallTouch>& found);

/// Appends the shortest way out of each filled shape that holds the ball's centre.
void find_ways_out(const Context& context, std::uint32_t ball, const physics::Particle& state,
                   std::vector<physics::WallTouch>& found);

/// Whether this touch of `all` adds nothing: it is with a vertex that lies in or behind another of
/// them, as at the joint of two tiles, or with a flat face behind a parallel one.
bool hidden(const physics::WallTouch& touch, std::span<const physics::WallTouch> all);

}  // namespace carom::engine
