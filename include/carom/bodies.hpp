/// What a world is made of: plain definitions with good defaults.
///
/// Any consistent units. Angles are in radians, anticlockwise with y up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "carom/vec2.hpp"

namespace carom {

/// A wall's stated value wins over the ball's. Two balls use the smaller of those stated.
/// The default serves where neither side states one.
struct Material {
  std::optional<double> restitution{};             ///< 0 to 1; default 1
  std::optional<double> friction{};                ///< Coulomb's coefficient; default 0
  std::optional<double> tangential_restitution{};  ///< 0 to 1; default 0
  std::optional<double> rolling_resistance{};      ///< torque / (normal force * radius); default 0
  /// An impact at the normal speed u has restitution / (1 + restitution_falloff u); default 0.
  std::optional<double> restitution_falloff{};
  bool operator==(const Material&) const = default;
};

/// Two bodies meet only if each is on a layer that the other collides with. One bit is one layer.
struct Layers {
  std::uint32_t on = 1;
  std::uint32_t collides_with = 0xffff'ffff;
  [[nodiscard]] constexpr bool meets(const Layers& other) const {
    return (on & other.collides_with) != 0 && (other.on & collides_with) != 0;
  }
  bool operator==(const Layers&) const = default;
};

/// The radius moves to `to` at the speed `rate`, up or down. The mass and the spin stay.
struct Growth {
  double to = 0;
  double rate = 0;
  bool operator==(const Growth&) const = default;
};

struct Ball {
  std::string name{};  ///< empty: "ball0", "ball1", ... in the order of adding
  Vec2 position{};
  Vec2 velocity{};
  double radius = 0;  ///< 0 is a point: it has no spin and never hits another point
  double mass = 1;
  double spin = 0;              ///< radians per unit of time
  double inertia_factor = 0.5;  ///< moment of inertia over m r^2: 0.5 a disc, 0.4 a sphere
  Material material{};
  std::optional<double> table_deceleration{};  ///< in place of the world's
  std::optional<double> linear_drag{};         ///< in place of the world's
  Layers layers{};
  double angle = 0;                        ///< the integral of its spin, not wrapped
  std::optional<Growth> grow{};            ///< not for a point
  Vec2 force{};                            ///< steady, beside gravity
  std::uint64_t user_data = 0;             ///< yours; Carom only keeps it
  std::optional<double> quadratic_drag{};  ///< in place of the world's
  std::optional<double> magnus{};          ///< likewise
  double charge = 0;                       ///< on which a magnetic field acts
  bool operator==(const Ball&) const = default;
};

/// Endless. Its free side is perp(to - from), the left with y up; the other side is solid.
struct Line {
  Vec2 from{};
  Vec2 to{};
  bool operator==(const Line&) const = default;
};

struct Segment {
  Vec2 from{};
  Vec2 to{};
  bool operator==(const Segment&) const = default;
};

struct Ellipse {
  Vec2 center{};
  Vec2 radii{};
  double angle = 0;  ///< of the axis of the first radius
  bool operator==(const Ellipse&) const = default;
};

/// What `make_outline` or `make_ellipse` (carom/curves.hpp) made a shape from. The shape's points
/// decide: once they are changed, this has no effect.
struct CurveSource {
  std::string outline{};
  std::optional<Ellipse> ellipse{};
  std::optional<double> tolerance{};
  bool operator==(const CurveSource&) const = default;
};

struct Polyline {
  std::vector<Vec2> points{};
  /// For the edge from each point: tan(angle / 4) of a circular arc, positive if it runs
  /// anticlockwise, as in DXF. Where it is 0 or missing, the edge is straight.
  std::vector<double> bulges{};
  /// The places in `points` at which further subpaths start, in rising order.
  std::vector<std::uint64_t> starts{};
  std::optional<CurveSource> source{};
  bool operator==(const Polyline&) const = default;
};

/// As a `Polyline`, but each subpath is closed, and may run either way round. In a solid, one that
/// lies within an odd number of others is a hole. A region has one subpath, and follows arcs by
/// chords.
struct Polygon {
  std::vector<Vec2> points{};
  std::vector<double> bulges{};
  std::vector<std::uint64_t> starts{};
  std::optional<CurveSource> source{};
  bool operator==(const Polygon&) const = default;
};

/// Upright, between any two opposite corners.
struct Box {
  Vec2 corner{};
  Vec2 opposite{};
  bool operator==(const Box&) const = default;
};

struct Circle {
  Vec2 center{};
  double radius = 0;
  bool operator==(const Circle&) const = default;
};

/// Runs anticlockwise from the angle `from` to the angle `to`.
struct Arc {
  Vec2 center{};
  double radius = 0;
  double from = 0;
  double to = 0;
  bool operator==(const Arc&) const = default;
};

/// All but `Line` are two-sided outlines: a ball inside stays in, a ball outside stays out.
using Shape = std::variant<Line, Segment, Polyline, Polygon, Box, Circle, Arc>;

/// The offset amplitude * sin(angular_frequency * t + phase).
struct Oscillation {
  Vec2 amplitude{};
  double angular_frequency = 0;
  double phase = 0;
  bool operator==(const Oscillation&) const = default;
};

struct Rotation {
  Vec2 pivot{};
  double rate = 0;  ///< radians per unit of time
  bool operator==(const Rotation&) const = default;
};

struct Keyframe {
  double time = 0;
  Vec2 offset{};
  double angle = 0;
  bool operator==(const Keyframe&) const = default;
};

/// Linear between keys, whose times start at 0 or later and increase. The first pose holds
/// before the first key. After the last key its pose holds, or with `repeat` the path starts over.
struct Path {
  std::vector<Keyframe> keys{};
  Vec2 pivot{};
  bool repeat = false;
  bool operator==(const Path&) const = default;
};

/// The parts combine: first `rotate`, then the path's angle, then all offsets.
struct Motion {
  Vec2 velocity{};
  std::optional<Oscillation> oscillate{};
  std::optional<Rotation> rotate{};
  std::optional<Path> path{};
  /// The world's time at which this motion's t is 0. Unset: when the body is added or set.
  std::optional<double> epoch{};
  bool operator==(const Motion&) const = default;
};

struct Wall {
  std::string name{};  ///< empty: "wall0", "wall1", ...
  Shape shape{};
  double thickness = 0;  ///< full width of an outline, with round ends
  bool solid = false;    ///< a circle, box or polygon is filled
  /// For lines, segments, polylines and outlines: a touch acts only if its normal points to the
  /// perp(to - from) side; otherwise that piece is ignored until the ball is clear of it.
  bool one_way = false;
  double kick = 0;  ///< normal speed added at an impact
  Material material{};
  Motion motion{};
  Layers layers{};
  std::uint64_t user_data = 0;  ///< yours; Carom only keeps it
  /// A ball leaves it as from a gas at this temperature, whatever the restitution.
  std::optional<double> temperature{};
  bool operator==(const Wall&) const = default;
};

using Region = std::variant<Box, Circle, Polygon>;

/// Reports when a ball's centre enters and leaves. Where zones overlap, the later one's
/// gravity and deceleration win.
struct Zone {
  std::string name{};  ///< empty: "zone0", "zone1", ...
  Region region{};
  bool absorb = false;                         ///< takes the ball out
  std::optional<double> max_speed{};           ///< absorbs only a ball that is slower
  std::optional<Vec2> gravity{};               ///< in place of the world's
  std::optional<double> table_deceleration{};  ///< in place of the ball's and the world's
  std::optional<double> linear_drag{};         ///< likewise
  Motion motion{};
  std::uint64_t user_data = 0;             ///< yours; Carom only keeps it
  std::optional<double> quadratic_drag{};  ///< in place of the ball's and the world's
  std::optional<double> magnus{};          ///< likewise
  std::optional<double> magnetic_field{};  ///< in place of the world's
  bool operator==(const Zone&) const = default;
};

enum class OnCrush : std::uint8_t {
  stop,
  absorb,  ///< takes the ball out, with an `absorb` event that names a wall, and goes on
};

/// Andersen's: at random times, at the mean `rate`, each ball gets a fresh velocity from a gas at
/// this temperature. Boltzmann's constant is 1.
struct Thermostat {
  double temperature = 0;
  double rate = 0;
  bool operator==(const Thermostat&) const = default;
};

/// What holds for a whole world.
struct Settings {
  Vec2 gravity{};
  std::optional<Box> wrap{};                   ///< periodic box for balls; walls are not repeated
  bool ball_collisions = true;                 ///< with false, balls pass through one another
  double table_deceleration = 0;               ///< constant deceleration against the velocity
  double linear_drag = 0;                      ///< acceleration -linear_drag * velocity
  std::optional<std::uint64_t> max_impacts{};  ///< the world stops at this count
  OnCrush on_crush = OnCrush::stop;
  /// The deepest overlap in a cluster, over the smaller radius: 1e-5 to 0.25. More is faster.
  double max_overlap = 0.01;
  double quadratic_drag = 0;  ///< acceleration -quadratic_drag * speed * velocity
  double magnus = 0;          ///< acceleration magnus * spin * perp(velocity)
  double magnetic_field = 0;  ///< out of the page; the force is charge * velocity x field
  std::optional<Thermostat> thermostat{};
  std::uint64_t seed = 0;  ///< for the thermostat, and for walls with a temperature
  /// Walls repeat with `wrap`, but for endless lines and those that turn or drift.
  bool wrap_walls = false;
  bool operator==(const Settings&) const = default;
};

}  // namespace carom
