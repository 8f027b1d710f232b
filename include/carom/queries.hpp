/// Questions about a world that leave it as it is.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "carom/world.hpp"

namespace carom {

struct ForecastOptions {
  double duration = 0;  ///< how far to look ahead; finite
  /// Ends at this many impacts of the ball.
  std::size_t impacts = SIZE_MAX;
  double every = 0;  ///< if positive, the path also gets a point at this interval
  /// May be set by another thread or a signal; the forecast then ends early.
  const std::atomic<bool>* cancel = nullptr;
  /// Follows the ball among the walls and zones as if there were no other balls. The cost then does
  /// not depend on those.
  bool alone = false;
};

struct Forecast {
  std::vector<Event> events{};  ///< those of the ball, and those in which it is `other`
  std::vector<Vec2> path{};     ///< its centre now, at each of those events, and at the end
  std::vector<double> times{};  ///< one for each point of the path
  double time = 0;              ///< of the end
};

/// What the ball will do if the world is not edited, exactly. Unless the ball is followed `alone`,
/// this runs a copy of the whole world.
Forecast predict(const World& world, BallId ball, const ForecastOptions& options);

/// A ball sent along a straight line.
struct Cast {
  Vec2 from{};
  Vec2 direction{};   ///< of any length but 0
  double radius = 0;  ///< 0 is a ray
  double distance = std::numeric_limits<double>::infinity();
  Layers layers{};
  BodyId ignore{};  ///< such as the ball that is being aimed
};

struct CastHit {
  BodyId body{};
  double distance = 0;
  Vec2 position{};  ///< of the centre
  Vec2 point{};     ///< where the two touch
  Vec2 normal{};    ///< unit, towards the centre
};

/// The first wall or ball in the way, with all of them held still where they are now. What the
/// cast starts inside of counts, at distance 0, only if it heads further in. It does not wrap.
/// Throws `Error` for a bad cast.
///
/// This and `bodies_in` look only at the bodies nearby, at those edited since the last `advance`,
/// and without `ball_collisions` at every ball.
std::optional<CastHit> cast(const World& world, const Cast& ball);

/// The balls, then the walls, then the zones that touch or overlap the region now, each in order of
/// adding. With `layers`, only the balls and walls that meet them. It does not wrap. Throws `Error`
/// for a bad region.
std::vector<BodyId> bodies_in(const World& world, const Region& region,
                              std::optional<Layers> layers = {});

}  // namespace carom
