// When a moving ball first touches a piece.
//
// With d(t) the centre's offset from the piece's origin, the gap to one face is
//
//   flat:   g(t) = side d . n - reach
//   round:  g(t) = side (|d|^2 - R^2) / 2R,  where R = radius + side reach
//
// where the reach of a growing ball is linear in t. A touch is the earliest time with g <= 0 and g'
// < 0 that lies within the piece's ends. So a ball that rounding has left in overlap is hit at once
// if it is closing, and let go if it is not (Bannerman, Strobl, Formella and Poeschel, "Stable
// algorithm for event detection in event-driven particle dynamics", 2014). In addition, a dip no
// deeper than the position's error is no touch.
//
// A parabola takes the closed forms of flight.inl, and a series that heads for a disc takes steps
// like theirs, unless rounding could decide the answer. All
// else goes to the general solver, which finds the roots of g as a polynomial.
#pragma once

#include <optional>

#include "geometry/flight.hpp"
#include "geometry/piece.hpp"
#include "geometry/polynomial.hpp"

namespace carom::geometry {

/// How far a position and its two derivatives may be off.
struct ErrorBound {
  double position = 0;
  double speed = 0;
  double acceleration = 0;
};

/// A ball as one piece sees it.
struct Probe {
  double reach = 0;  ///< radius plus half the wall's thickness
  ErrorBound error{};
  int known_side = 0;     ///< the face that it was last seen touching, if any
  bool passable = false;  ///< an overlap is a ball on its way through, as for a one-way wall
  int boundary_side = 0;  ///< for a zone's edge: the only face that counts
  double growth = 0;      ///< the rate of `reach`
  bool sunk = false;      ///< a cluster may have left it in overlap
};

/// The time of the first touch within [0, span] of the centre's `track`, or `never`.
double first_touch(const Piece& piece, const Track& track, double span, const Probe& probe);

/// The same, in closed form wherever that leaves no doubt. The result does not depend on
/// `limit`, except that a later touch may be reported as `never`.
double first_touch(const Piece& piece, const Parabola& path, const Probe& probe,
                   double limit = never);

/// The first time that `gap` closes. One that starts level with zero must first sink by its error,
/// so that the answer is never "now" for a touch that was already dealt with.
double first_closing(Polynomial gap, double span, const ErrorBound& error);

/// How long a nearly straight path surely stays off a disc about the origin, if it heads for it.
inline double straight_way(Vec2 start, Vec2 velocity, double most_acceleration, double radius) {
  const Chord<double> chord = chord_of(start, velocity, radius);
  if (chord.outward >= 0 || chord.discriminant <= 0) return 0;
  const double off =
      most_acceleration * square(entry_time(chord)) / 2 + tolerance::index_padding * radius;
  const Chord<double> wider = chord_of(start, velocity, radius + off);
  return wider.excess > 0 ? entry_time(wider) : 0;
}

/// The first touch of a disc about the origin, for any path whose acceleration stays within `bend`
/// of `acceleration`. sample(time) gives its place and velocity. Each step goes to the tangent that
/// faces the path, under the worst acceleration. Nothing where rounding could decide the answer.
template <class Sample>
std::optional<double> steps_to_disc(const Sample& sample, Vec2 acceleration, double bend,
                                    double span, double radius, const Probe& probe) {
  const double margin = tolerance::doubtful * probe.error.position;
  double time = 0;
  for (int count = 0; count < tolerance::most_tangent_steps; ++count) {
    const auto [here, heading] = sample(time);
    const double distance = std::sqrt(dot(here, here));
    const double gap = distance - radius;
    const double rate = dot(here, heading) / distance;
    const double pull = dot(here, acceleration) / distance - bend;
    const double turning = dot(heading, heading) / radius + norm1(acceleration) + 2 * bend;
    const double firm = 2 * margin * turning + square(probe.error.speed);
    if (count == 0 && !(gap > margin) &&
        (!(gap >= -margin) || rate <= 0 || square(rate) <= firm || probe.known_side < 0)) {
      return std::nullopt;
    }
    const Closing<double> closing = close_flat(gap, rate, pull);
    if (pull >= 0 && (rate >= 0 || closing.speed_squared < -firm)) return never;
    if (closing.speed_squared <= firm) return std::nullopt;
    time += count == 0 && gap > margin
                ? std::max(closing.time,
                           straight_way(here, heading, norm1(acceleration) + bend, radius))
                : closing.time;
    if (time > span) return never;
    if (turning * square(count == 0 ? time : closing.time) <= epsilon * radius) return time;
  }
  return std::nullopt;
}

inline Track track_of(const Parabola& path) {
  Track track{{path.position.x, path.velocity.x, 0.5 * path.acceleration.x},
              {path.position.y, path.velocity.y, 0.5 * path.acceleration.y}};
  track.x.truncate();
  track.y.truncate();
  return track;
}

/// When a parabola's gap closes, without regard to errors; `never` if it does not.
inline double closing_time(double gap, double rate, double acceleration) {
  if (rate >= 0 && acceleration >= 0) return never;
  const Closing<double> closing = close_flat(gap, rate, acceleration);
  if (acceleration > 0 && closing.speed_squared <= 0) return never;
  return std::max(closing.time, 0.0);
}

}  // namespace carom::geometry
