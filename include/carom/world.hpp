/// The simulator.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/bodies.hpp"
#include "carom/error.hpp"
#include "carom/event.hpp"

namespace carom {

enum class Status : std::uint8_t {
  flying,
  touching,  ///< moving in lasting contact
  resting,
  absorbed,  ///< taken out by a zone; the state stays as it was at that moment
};

/// Why a call to `advance` returned.
enum class Stop : std::uint8_t {
  until,        ///< the time asked for was reached
  paused,       ///< a limit of `AdvanceOptions` was reached; call again to go on
  interrupted,  ///< `AdvanceOptions::cancel` was set; call again to go on
  max_impacts,  ///< `Settings::max_impacts` was reached
  crushed,      ///< a ball has no room; an edit that makes room lets the world go on
  idle,         ///< nothing is pending, and `AdvanceOptions::until_idle` was set
};

/// The names in reports: "flying", "max_impacts", ...
std::string_view to_string(Status status);
std::string_view to_string(Stop stop);

struct BallState {
  Vec2 position{};
  Vec2 velocity{};
  double spin = 0;
  Status status = Status::flying;
  double kinetic_energy = 0;            ///< of motion and spin; 0 once absorbed
  double potential_energy = 0;          ///< -mass * gravity . position; 0 once absorbed
  std::array<std::int64_t, 2> wraps{};  ///< net wraps on each axis; + is out by the high edge
  double angle = 0;
  double radius = 0;
};

/// Where its motion has taken a wall or zone: the shape's point p is at offset + p turned by
/// `angle`.
struct Pose {
  Vec2 offset{};
  double angle = 0;
  [[nodiscard]] Vec2 apply(Vec2 point) const;
};

/// start + from_walls + from_moves - lost = end, to rounding. Each term is summed on its own.
struct Energy {
  double start = 0;       ///< of the balls as they were added, before time first advanced
  double end = 0;         ///< now
  double from_walls = 0;  ///< work of moving walls, kicks, and the heat of walls
  double from_moves = 0;  ///< wraps, push-outs, edits, growth, `force`, zones' gravity, thermostat
  double lost = 0;        ///< impacts, friction, drag and absorbed balls
};

/// start + from_walls + from_gravity + from_moves - lost = end, to rounding. Each term is summed on
/// its own.
struct Momentum {
  Vec2 start{};         ///< of the balls as they were added, before time first advanced
  Vec2 end{};           ///< now
  Vec2 from_walls{};    ///< by impacts and lasting contact, also of walls that were removed
  Vec2 from_gravity{};  ///< the world's and the zones', and balls' steady `force`
  Vec2 from_moves{};    ///< edits and the thermostat
  Vec2 lost{};          ///< drag, lift, the table, a magnetic field, absorbed balls, and sleep
};

/// A lasting contact: `other` presses on `ball`. One between two balls is listed once.
struct ContactForce {
  BallId ball{};
  BodyId other{};  ///< a ball or a wall
  Vec2 point{};
  Vec2 normal{};  ///< unit, towards `ball`
  Vec2 force{};   ///< on `ball`, with friction. In a cluster it is the mean over the present step
};

/// How one call runs. None of these changes what happens in the world.
struct AdvanceOptions {
  bool events = true;  ///< with false none are kept, and memory stays constant
  /// Pause at the instant at which this many events are held; with 1, at the next event.
  /// Those of one impact are never split.
  std::size_t max_events = SIZE_MAX;
  /// Pause after about this much work. A unit is one event of one ball: under a microsecond.
  /// One step of a cluster, and the spreading of one heap of overlapping balls, are not split.
  std::uint64_t max_work = UINT64_MAX;
  const std::atomic<bool>* cancel = nullptr;  ///< may be set by another thread or a signal
  /// Return at the instant after which no event is pending, and leave the clock there. Each ball
  /// is then absorbed, at rest, or on a course that meets nothing.
  bool until_idle = false;
  /// In a cluster, a `contact` and a `release` for each pair that presses, in place of one for each
  /// ball that joins and leaves. A pair that has had its `contact` gets its `release` either way.
  bool pair_events = false;
  /// Threads for clusters of thousands of balls. They end with the call.
  unsigned threads = 1;
  /// Only events that pass it are kept, and count for `max_events`.
  const EventFilter* filter = nullptr;
};

struct Progress {
  Stop stopped = Stop::until;
  std::string message{};          ///< if the world cannot go on: why, naming the bodies
  std::vector<Event> events{};    ///< in order of time
  std::vector<BodyId> crushed{};  ///< the balls without room, then the walls that hold them
};

class World;

/// Not part of the API.
namespace engine {
class Simulator;
const Simulator& simulator_of(const World& world);
Simulator& simulator_of(World& world);
}  // namespace engine

/// Balls, walls and zones, and the time that they have reached.
///
/// A world is a value: a copy goes on exactly as the original would. The results have the same
/// bits however time is cut into calls. Bad definitions and stale ids throw `Error` and leave the
/// world unchanged. Const calls may run on several threads at once. A world that was moved from
/// may only be assigned to or destroyed.
class World {
 public:
  World();
  explicit World(const Settings& settings);
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Overlap that an edit makes is undone by the next `advance`, even one of no duration.
  BallId add(const Ball& ball);
  WallId add(const Wall& wall);
  ZoneId add(const Zone& zone);

  /// Each `contact` and `enter` of the body gets its end with the next `advance`. So that those
  /// events can be read, `name` and `user_data` know the id until the call after that one.
  void remove(BallId id);
  void remove(WallId id);
  void remove(ZoneId id);

  /// Replaces a definition and keeps the id; an empty name keeps the name.
  /// An absorbed ball comes back.
  void set(BallId id, const Ball& ball);
  void set(WallId id, const Wall& wall);
  void set(ZoneId id, const Zone& zone);
  /// As `set`, but an absorbed ball stays out.
  void amend(BallId id, const Ball& ball);
  void set_settings(const Settings& settings);

  // These do nothing to an absorbed ball. Nor do they wake one if they change nothing.

  void set_position(BallId id, Vec2 position);
  void set_velocity(BallId id, Vec2 velocity);
  void set_spin(BallId id, double spin);
  void set_force(BallId id, Vec2 force);
  /// At its centre, or at a `point` of the world, which also changes its spin.
  void apply_impulse(BallId id, Vec2 impulse, std::optional<Vec2> point = {});
  /// One for each id. If any is bad, none is set.
  void set_velocities(std::span<const BallId> ids, std::span<const Vec2> velocities);

  /// Moves a wall evenly from where it is to `goal`, which holds from `goal.time` on the world's
  /// clock: its shape turned by `goal.angle` about `pivot`, then shifted by `goal.offset`, both
  /// from where the shape was defined. On the way it hits with its true speed. This replaces its
  /// motion. The pivot stays that of the last call, path or rotation unless one is given. A goal
  /// that is due now is a jump; one in the past throws. Advancing to exactly `goal.time` leaves
  /// that instant's events to the next call, so that a next goal can take over without a stop.
  void drive(WallId id, const Keyframe& goal, std::optional<Vec2> pivot = {});
  void drive(ZoneId id, const Keyframe& goal, std::optional<Vec2> pivot = {});

  /// The definition, with the present position, velocity, spin, angle and radius.
  [[nodiscard]] Ball ball(BallId id) const;
  /// The definition, with its motion's epoch filled in. `pose` says where it is now.
  [[nodiscard]] Wall wall(WallId id) const;
  [[nodiscard]] Zone zone(ZoneId id) const;
  [[nodiscard]] const Settings& settings() const;

  /// In order of adding.
  [[nodiscard]] std::vector<BallId> balls() const;
  [[nodiscard]] std::vector<WallId> walls() const;
  [[nodiscard]] std::vector<ZoneId> zones() const;

  [[nodiscard]] bool contains(BodyId id) const;
  [[nodiscard]] std::string name(BodyId id) const;
  [[nodiscard]] std::uint64_t user_data(BodyId id) const;
  /// The first body of that name. These visit every body of the kind.
  [[nodiscard]] std::optional<BallId> find_ball(std::string_view name) const;
  [[nodiscard]] std::optional<WallId> find_wall(std::string_view name) const;
  [[nodiscard]] std::optional<ZoneId> find_zone(std::string_view name) const;

  [[nodiscard]] BallState state(BallId id) const;
  /// Writes one for each id.
  void read_states(std::span<const BallId> ids, std::span<BallState> states) const;
  [[nodiscard]] Pose pose(WallId id) const;
  [[nodiscard]] Pose pose(ZoneId id) const;
  [[nodiscard]] double time() const;
  /// One for each pair that took an impulse.
  [[nodiscard]] std::uint64_t impacts() const;
  /// How often a ball was pushed out.
  [[nodiscard]] std::uint64_t push_outs() const;
  /// Whether any ball has been in a cluster, where small steps take the place of exact events.
  [[nodiscard]] bool stepped() const;
  /// Visits every ball.
  [[nodiscard]] Energy energy() const;
  /// Likewise.
  [[nodiscard]] Momentum momentum() const;
  /// For each of `walls()`, the impulse that balls have given it since it was added, by impacts and
  /// lasting contact alike. Visits every ball.
  [[nodiscard]] std::vector<Vec2> wall_impulses() const;
  /// All that press now, asleep or awake. After an edit they are up to date once the world has
  /// advanced, even by no time.
  [[nodiscard]] std::vector<ContactForce> contacts() const;

  /// Pushes overlapping balls out now; the events come with the next `advance`. Where `advance`
  /// would stop or choose a side, this throws: no direction, no room, a point on a two-sided
  /// wall, or a ball wholly behind a line.
  void separate();

  /// Runs through all events up to and including `time`, which must be finite and not past.
  Progress advance_to(double time, const AdvanceOptions& options = {});
  Progress advance(double duration, const AdvanceOptions& options = {});

  /// The whole world as versioned bytes, the same on every platform, with a `note` of the caller's.
  /// Within one program a copy of the world does as well, and is faster.
  [[nodiscard]] std::string snapshot(std::string_view note = {}) const;
  /// A world in the saved state, which knows the same ids. It goes on bit for bit as the saved one
  /// would if the same version of Carom saved it, and correctly if an earlier one did. Throws
  /// `Error` for bytes that are cut off, damaged or from a newer version.
  static World restore(std::string_view snapshot, std::string* note = nullptr);

 private:
  friend const engine::Simulator& engine::simulator_of(const World& world);
  friend engine::Simulator& engine::simulator_of(World& world);

  std::unique_ptr<engine::Simulator> simulator_;
};

}  // namespace carom
