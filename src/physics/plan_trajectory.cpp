#include "physics/plan_trajectory.hpp"

namespace carom::physics {
namespace {

using geometry::epsilon;
using geometry::never;
using geometry::norm1;
using geometry::PieceKind;
using geometry::Polynomial;
using geometry::series_degree;
using geometry::Track;

// The trajectory ends when one of these falls through zero.
struct Guard {
  enum class Kind : std::uint8_t { force, speed, way };
  Kind kind = Kind::force;
  Series margin{};
  double tolerance = 0;
};

class Guards {
 public:
  void add(Guard::Kind kind, const Series& margin, double tolerance) {
    if (!margin.constant()) all_[count_++] = {kind, margin, tolerance};
  }

  // Each guard starts a little above zero, so that the trajectory has some length, and ends where
  // the next choice of mode sees plainly that this one is over.
  [[nodiscard]] double first_end(double span, const Tolerance& tolerance, double time) const {
    for (const Guard& guard : std::span(all_.data(), count_)) {
      Polynomial margin = guard.margin.polynomial();
      if (guard.kind == Guard::Kind::force) {
        margin.at(0) =
            std::max(margin[0] + guard.tolerance, tolerance::guard_start * guard.tolerance);
      } else if (margin[0] <= guard.tolerance) {
        margin.at(0) = std::max(margin[0], tolerance::guard_start * guard.tolerance);
        if (guard.kind == Guard::Kind::speed && std::fabs(margin[1]) <= tolerance.force) {
          margin.at(1) = 0;
        }
      }
      // A force that depends on the clock cannot be seen to change within one of its ticks.
      const double soonest =
          guard.kind == Guard::Kind::force ? tolerance::clock_rounding * time : 0;
      span = std::min(span, std::max(geometry::first_fall(margin, span), soonest));
    }
    return span;
  }

 private:
  std::array<Guard, 20> all_{};
  std::size_t count_ = 0;
};

SeriesVector known(Tape& tape, const Track& track) {
  return {tape.known(track.x), tape.known(track.y)};
}

Track rate_of(const Track& track) { return {track.x.derivative(), track.y.derivative()}; }

Carrier carrier_of(Tape& tape, const WallTouch& touch, double time) {
  if (touch.motion->fixed()) return {.turn = {1, 0}};
  const FrameSeries series = touch.motion->series_at(time);
  const Track velocity = rate_of(series.center);
  return {known(tape, series.center), known(tape, velocity), known(tape, rate_of(velocity)),
          known(tape, series.turn)};
}

void guard_ends(Guards& guards, const WallTouch& touch, const Carrier& carrier,
                const SeriesVector& position) {
  if (touch.inset == never) return;
  const geometry::Piece& piece = *touch.piece;
  const SeriesVector offset = geometry::turned_back(position - carrier.center, carrier.turn) +
                              as_series(touch.frame.pivot - piece.origin);
  const bool arc = piece.kind == PieceKind::arc;
  const double position_error = touch.error.position;
  const Series from_start = dot(offset, as_series(arc ? perp(piece.first) : piece.first));
  const Series to_end = piece.flat() ? piece.size - from_start
                                     : dot(offset, as_series(arc ? -perp(piece.last) : piece.last));
  for (const Series& inset : {from_start, to_end}) {
    // The line through an arc's end cuts the circle a second time, where nothing ends.
    const bool far_cut = arc && inset.value() < tolerance::coincident * position_error &&
                         (touch.inset > tolerance::arc_end * position_error ||
                          inset.value() < -geometry::deep * position_error);
    if (!far_cut) guards.add(Guard::Kind::way, inset, tolerance::coincident * position_error);
  }
}

Guards guards_of(const ContactState& contact_state, const Forces& forces, const Kinematics& now,
                 const std::array<Carrier, 2>& carriers) {
  const ContactMode& mode = contact_state.mode;
  const double still = contact_state.tolerance.speed;
  Guards guards;
  for (std::size_t i = 0; i < forces.margin_count; ++i) {
    guards.add(Guard::Kind::force, forces.margins[i], contact_state.tolerance.force);
  }
  for (std::size_t i = 0; i < mode.count; ++i) {
    const ContactMode::Support& support = mode.supports[i];
    const Forces::Reaction& reaction = forces.reactions[i];
    const Surface& surface = support.touch->surface;
    if (surface.friction > 0 && !support.sticks) {
      for (const int sign : {1, -1}) {
        if (sign != -support.slip_sign) guards.add(Guard::Kind::speed, reaction.slip * sign, still);
      }
    }
    if (surface.rolling_resistance > 0) {
      guards.add(Guard::Kind::speed, reaction.roll * support.roll_sign, still);
    }
    guard_ends(guards, *support.touch, carriers[i], now.position);
  }
  if (mode.table == TableFriction::along_support) {
    guards.add(Guard::Kind::speed, dot(now.velocity, forces.reactions[0].tangent) * mode.table_sign,
               still);
  } else if (mode.table != TableFriction::none) {
    guards.add(Guard::Kind::speed, dot(now.velocity, as_series(mode.heading)), still);
  }
  return guards;
}

// How long the last terms of a series stay within the rounding of `scale` and its first terms.
double accurate_span(const std::array<double, series_degree + 1>& size, double scale) {
  const double before_last = size[series_degree - 1];
  const double last = size[series_degree];
  if (before_last == 0 && last == 0) return never;
  if (!std::isfinite(before_last + last)) return 0;
  const auto accurate = [&](double span) {
    double tail = before_last + last * span;
    for (int k = 1; k < series_degree; ++k) tail *= span;
    return tail <= epsilon * (scale + span * (size[1] + span * (size[2] + span * size[3])));
  };
  // Only square roots, so that every platform finds the same span.
  const double ratio = epsilon * scale / (last > 0 ? last : before_last);
  double span = std::sqrt(std::sqrt(std::sqrt(std::sqrt(ratio))));
  if (!(span > 0 && span < never)) span = 1;
  constexpr double factor = tolerance::span_factor;
  while (span > tolerance::shortest_span && !accurate(span)) span /= factor;
  while (span < tolerance::longest_span && accurate(span * factor)) span *= factor;
  return span;
}

// Keeps the terms that matter, and gives the time over which they are exact to rounding.
double write_terms(Trajectory& trajectory, const Particle& ball, const Kinematics& now,
                   const Powers& work) {
  const Track position{now.position.x.polynomial(), now.position.y.polynomial()};
  const Polynomial rim = now.rim.polynomial();
  const Polynomial from_walls = work.from_walls.polynomial();
  const Polynomial lost = work.lost.polynomial();
  const int degree = std::max({2, position.x.degree(), position.y.degree(), rim.degree(),
                               from_walls.degree(), lost.degree()});
  std::array<double, series_degree + 1> size{};
  trajectory.terms.clear();
  for (int k = 0; k <= degree; ++k) {
    const double spin = k == 0 ? ball.spin : ball.radius > 0 ? rim[k] / ball.radius : 0;
    trajectory.terms.push_back({geometry::term_of(position, k), spin, from_walls[k], lost[k]});
    size[static_cast<std::size_t>(k)] =
        norm1(geometry::term_of(position, k)) + (k > 0 ? std::fabs(rim[k - 1]) / k : 0);
  }
  return accurate_span(size, size[0] + ball.radius);
}

// How long the series of the table's force holds. Its direction, v / |v|, converges only briefly
// for a slow ball. On supports the path may not show that, but the loads and the energy do.
double drag_span(const Forces& forces, Vec2 velocity, double table_deceleration) {
  const Track track{forces.drag.x.polynomial(), forces.drag.y.polynomial()};
  std::array<double, series_degree + 1> size{};
  for (int k = 0; double& term : size) term = norm1(geometry::term_of(track, k++));
  // On a straight path the terms are rounding alone, and the last two may be zero by chance. The
  // others still grow like (t / change)^k, so that time bounds the span too.
  const double change = length(velocity) / length(value_of(forces.acceleration));
  return std::min(accurate_span(size, tolerance::force_series_slack * table_deceleration),
                  tolerance::table_series_span * change);
}

// Likewise for quadratic drag, whose |v| has a corner where the ball turns back.
double speed_span(const Forces& forces, const Kinematics& now, const ForceField& field,
                  const ContactState& state, double span) {
  const Vec2 velocity = state.ball.velocity;
  const Track track{now.velocity.x.polynomial(), now.velocity.y.polynomial()};
  const Polynomial onward = track.x * velocity.x + track.y * velocity.y;
  if (creeps(field, velocity)) {
    // It ends once the speed along either axis is well above that.
    const Polynomial limit{2 * std::max(field.creep_speed(), state.tolerance.speed)};
    for (const Polynomial& part : {track.x, track.y}) {
      span = std::min({span, geometry::first_fall(limit - part, span),
                       geometry::first_fall(limit + part, span)});
    }
    return span;
  }
  const Track drag{forces.drag.x.polynomial(), forces.drag.y.polynomial()};
  std::array<double, series_degree + 1> size{};
  for (int k = 0; double& term : size) term = norm1(geometry::term_of(drag, k++));
  const double scale = tolerance::force_series_slack * field.scale_at(velocity, state.ball.spin);
  span = std::min(span, accurate_span(size, scale));
  const double change = length(velocity) / length(value_of(forces.acceleration));
  if (onward.degree() > 0) span = std::min(span, tolerance::speed_series_span * change);
  return std::min(span, geometry::first_fall(onward, span));
}

// How long the series of two normal forces hold. The supports fix the path whatever their loads, so
// the path's series does not show a coming jam, at which friction raises the loads without bound.
double load_span(const Forces& forces, const Tolerance& tolerance) {
  const Polynomial first = forces.reactions[0].normal_force.polynomial();
  const Polynomial second = forces.reactions[1].normal_force.polynomial();
  std::array<double, series_degree + 1> size{};
  for (int k = 0; k <= series_degree; ++k) {
    size[static_cast<std::size_t>(k)] = std::fabs(first[k]) + std::fabs(second[k]);
  }
  return accurate_span(size, tolerance::force_series_slack * size[0] + tolerance.force / epsilon);
}

void write_supports(Trajectory& trajectory, const ContactMode& mode,
                    const std::array<SeriesVector, 2>& loads) {
  trajectory.support_count = static_cast<std::uint8_t>(mode.count);
  if (trajectory.borne_by.size() < mode.count) trajectory.borne_by.resize(mode.count);
  for (std::size_t i = 0; i < mode.count; ++i) {
    Trajectory::Support& support = trajectory.borne_by[i];
    support.wall = mode.supports[i].touch->wall;
    support.part = mode.supports[i].touch->part;
    const Track force{loads[i].x.polynomial(), loads[i].y.polynomial()};
    support.force.clear();
    for (int k = 0; k <= std::max({0, force.x.degree(), force.y.degree()}); ++k) {
      support.force.push_back(geometry::term_of(force, k));
    }
  }
}

}  // namespace

void plan_trajectory(const ContactState& contact_state, const ForceField& field, double time,
                     Trajectory& trajectory) {
  const ContactMode& mode = contact_state.mode;
  const Particle& ball = contact_state.ball;
  Tape tape;
  const Kinematics now{{tape.unknown(ball.position.x), tape.unknown(ball.position.y)},
                       {tape.unknown(ball.velocity.x), tape.unknown(ball.velocity.y)},
                       tape.unknown(ball.spin * ball.radius)};
  std::array<Carrier, 2> carriers{};
  double span = never;
  bool steady = true;
  for (std::size_t i = 0; i < mode.count; ++i) {
    const WallTouch& touch = *mode.supports[i].touch;
    carriers[i] = carrier_of(tape, touch, time);
    span = std::min(span, touch.motion->window_at(time).end - time);
    steady = steady && touch.motion->steady();
  }

  const Forces forces = forces_in(mode, ball, field, now, carriers);
  SeriesVector acceleration = forces.acceleration;
  if (mode.count == 0 && norm1(value_of(acceleration)) <= contact_state.tolerance.force &&
      field.resists()) {
    acceleration = {};  // at its final speed, or held by the table
  }
  tape.set_rate(now.position.x, now.velocity.x);
  tape.set_rate(now.position.y, now.velocity.y);
  tape.set_rate(now.velocity.x, acceleration.x);
  tape.set_rate(now.velocity.y, acceleration.y);
  const bool turns_evenly =
      std::fabs(forces.rim_acceleration.value()) <= contact_state.tolerance.force;
  tape.set_rate(now.rim,
                turns_evenly ? forces.rim_acceleration.starting_at(0) : forces.rim_acceleration);
  const Powers powers = powers_of(forces, mode, ball, now);
  const Powers work{tape.integral(powers.from_walls), tape.integral(powers.lost)};
  std::array<SeriesVector, 2> loads{};
  for (std::size_t i = 0; i < mode.count; ++i) {
    const Forces::Reaction& it = forces.reactions[i];
    loads[i] = it.normal * it.normal_force + it.tangent * it.friction;
  }
  const Guards guards = guards_of(contact_state, forces, now, carriers);

  const bool closed_form = steady && acceleration.x.constant() && acceleration.y.constant() &&
                           forces.rim_acceleration.constant();
  tape.run(closed_form ? 2 : series_degree);
  span = std::min(span, write_terms(trajectory, ball, now, work));
  write_supports(trajectory, mode, loads);
  trajectory.resisted = field.resists();
  trajectory.lone_drag = 0;
  if (mode.count == 2) span = std::min(span, load_span(forces, contact_state.tolerance));
  const bool bent = mode.count > 0 || field.turn_rate(ball.spin) != 0;
  if (field.quadratic_drag > 0) span = speed_span(forces, now, field, contact_state, span);
  if (mode.table == TableFriction::against_velocity && bent) {
    span = std::min(span, drag_span(forces, ball.velocity, field.table_deceleration));
  }
  if (mode.table == TableFriction::straight && bent && !trajectory.still()) {
    // The direction in which it starts holds only until its velocity is well above rounding.
    span = std::min(
        span, tolerance::first_heading * contact_state.tolerance.speed / field.table_deceleration);
  }
  trajectory.horizon = guards.first_end(span, contact_state.tolerance, time);
}

}  // namespace carom::physics
