// What is kept of each ball, laid out by how often it is read.
#pragma once

#include <array>
#include <vector>

#include "engine/storage.hpp"
#include "physics/surface.hpp"
#include "physics/trajectory.hpp"

namespace carom::engine {

/// How a ball moves on from its last event. The last three have a `physics::Trajectory`.
enum class Mode : std::uint32_t {
  flying,       ///< on a parabola under the world's gravity
  absorbed,     ///< taken out, or removed; its state is that of its last moment
  enlisted,     ///< in a cluster, at the instant between two steps
  stepped,      ///< in a cluster, within a step
  constrained,  ///< under other forces too: supports, drag or a zone's gravity; or growing
  asleep,       ///< in a cluster that is at rest on its supports
};

/// All that a neighbour needs to know: one cache line. The state is that of the ball's last event.
struct alignas(64) Flight {
  Vec2 position{};
  Vec2 velocity{};
  double since = 0;
  double radius = 0;
  double position_error = 0;
  std::uint32_t next = none;          ///< the next ball in its grid cell
  std::uint32_t version : 28 = 0;     ///< counts changes of motion; an older prediction is void
  std::uint32_t has_touches : 1 = 0;  ///< saves a look at its `Extras`
  Mode mode : 3 = Mode::absorbed;

  [[nodiscard]] bool present() const { return mode != Mode::absorbed; }
  [[nodiscard]] bool has_trajectory() const { return mode >= Mode::stepped; }
  /// In a cluster that is awake.
  [[nodiscard]] bool stepping() const { return mode == Mode::enlisted || mode == Mode::stepped; }
  [[nodiscard]] bool clustered() const { return stepping() || mode == Mode::asleep; }
};

/// The kind of a ball's next event.
enum class Due : std::uint32_t {
  look,  ///< nothing happens, but the search went no farther
  pair,
  wall,
  renew,  ///< its trajectory ends, or it reaches the edge of the periodic box
  cell,
  zone,
  slow,  ///< slow enough for a zone to absorb
};

/// The first ball that a ball will hit, of those that it has looked at.
struct Encounter {
  double time = never;
  std::uint32_t other = none;
  std::uint32_t other_version = 0;
};

/// What the ball's own events need: a second cache line. Other parts keep their share of a ball
/// here, since a table of their own would cost each event another cache miss.
struct alignas(64) Body {
  double mass = 1;
  double spin = 0;
  double restitution = 1;  ///< as in its traits

  // Written by the `Scheduler` alone.
  Encounter encounter{};
  double wait = never;           ///< from `since` to the next event; finer than the clock
  std::uint32_t subject = none;  ///< of the next event: a zone, or the edge of a cell
  Due due : 3 = Due::look;

  // Written by the `BallStore` alone.
  std::uint32_t rough : 1 = 0;      ///< its traits state a friction or a falloff
  std::uint32_t disturbed : 1 = 0;  ///< edited or moved: its overlaps and motion are to be settled
  std::uint32_t placed : 1 = 0;     ///< an edit put it where it is, so it has no history
  std::uint32_t swollen : 1 = 0;    ///< an edit made it larger where it was
  std::uint32_t was_stepped : 1 = 0;  ///< so it may overlap by as much as a cluster allows

  // Written by the `ContactResolver`; an edit or a cluster sets it back to 0.
  std::uint32_t stalls : 12 = 0;  ///< events in a row that got it nowhere

  // Written by the `BallGrid` alone.
  std::uint32_t in_grid : 1 = 0;
  std::uint32_t level : 8 = 0;
  std::array<std::int32_t, 2> cell{};
};

static_assert(sizeof(Flight) == 64 && sizeof(Body) == 64);

/// What differs from ball to ball, but few events read.
struct Particulars {
  double angle = 0;  ///< at its last event
  Vec2 force{};
  std::uint64_t user_data = 0;
};

/// What many balls have in common.
struct Traits {
  Ball definition{};  ///< with defaults for its state, radius, mass and `Particulars`
  physics::Surface surface{};
};

/// A touch that is remembered until the ball's next event: a support, or a wall whose side the
/// ball's position cannot tell. Unless it supports, the ball may be far from it by now, and the
/// wall gone.
struct CachedTouch {
  std::uint32_t wall = 0;
  std::uint32_t part = 0;
  int side = 1;
  bool supports = false;
  Vec2 normal{};
  double since = 0;
  bool sunk = false;  ///< the ball may be deeper in than rounding explains

  /// Whether a ball that moves away at `rate` can still be in the same touch.
  [[nodiscard]] bool lasts(double time, double rate, double position_error) const {
    return rate * (time - since) <= tolerance::departed * position_error;
  }
};

/// What only some balls have.
struct Extras {
  physics::Trajectory trajectory{};
  Vec2 extra_gravity{};  ///< along the trajectory: a zone's, beyond the world's
  /// A stepped ball's velocity changes evenly at this rate, even if its path is straight.
  Vec2 step_acceleration{};
  double growth_power = 0;  ///< by which growth works against its contacts, for a unit of mass
  std::vector<CachedTouch> touches{};
  std::vector<std::uint32_t> zones{};  ///< those that it is in, ascending
  std::array<std::int64_t, 2> wraps{};
};

}  // namespace carom::engine
