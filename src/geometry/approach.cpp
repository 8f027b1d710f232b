#include "geometry/approach.hpp"

#include "geometry/ellipse.hpp"
#include "geometry/gate.hpp"

namespace carom::geometry {
namespace {

using tolerance::doubtful;
using tolerance::doubtful_squared;
using tolerance::shallow;

// The radius of the circle on which the centre touches a face of a round piece.
double touch_radius(const Piece& piece, int side, double reach) {
  return piece.size + side * reach;
}

bool has_face(const Piece& piece, int side, const Probe& probe) {
  if (probe.boundary_side != 0) return side == probe.boundary_side;
  if (piece.front_only && side != piece.front_side()) return false;
  return piece.flat() || touch_radius(piece, side, probe.reach) > 0;
}

// For a round piece (|d|^2 - r^2) / 2r stands in for the gap: it agrees with it near zero.
Polynomial gap_of(const Piece& piece, const Track& offset, int side, const Probe& probe) {
  const double radius = touch_radius(piece, side, probe.reach);
  Polynomial touch{piece.flat() ? probe.reach : radius};
  if (probe.growth != 0) touch.at(1) = piece.flat() ? probe.growth : side * probe.growth;
  if (piece.flat()) return along(offset, piece.normal() * side) - touch;
  return (dot(offset, offset) - touch * touch) * (side / (2 * radius));
}

// If a gap starts at zero with a rate that errors can explain, clears that rate, and likewise the
// acceleration. Gives whether it did.
bool level_off(Polynomial& gap, const ErrorBound& error) {
  if (gap[0] > error.position) return false;
  const bool still = square(gap[1]) <= tolerance::still_hop * std::fabs(gap[2]) * error.position;
  if (std::fabs(gap[1]) > error.speed && !still) return false;
  gap.at(1) = 0;
  if (std::fabs(2 * gap[2]) <= error.acceleration) gap.at(2) = 0;
  return true;
}

// Whether a ball whose gap to this face starts at `gap` is on the face's side of the piece.
bool starts_before(const Piece& piece, const Polynomial& gap, int side, const Probe& probe) {
  const double position_error = probe.error.position;
  if (gap[0] > doubtful * position_error) return true;
  const bool known = probe.known_side == side;
  if (probe.passable)
    return gap[0] >= (known ? -probe.reach - doubtful * position_error : -deep * position_error);
  if (piece.front_only)
    return piece.kind == PieceKind::line || gap[0] >= -probe.reach - deep * position_error;
  const double distance = gap[0] + probe.reach;
  if (probe.known_side != 0 && std::fabs(distance) <= doubtful * position_error) return known;
  if (std::fabs(distance) <= position_error) return gap[1] < -probe.error.speed;
  return distance > 0;
}

// How far the centre is past the line through each end of a segment or an arc.
std::array<Polynomial, 2> past_ends(const Piece& piece, const Track& offset) {
  if (piece.flat())
    return {along(offset, -piece.first), along(offset, piece.first) - Polynomial{piece.size}};
  return {along(offset, -perp(piece.first)), along(offset, perp(piece.last))};
}

// A ball that is sunk in a face of a curve would come onto the next from behind its surface, where
// no vertex stops it. So it has an event as it leaves this one.
double leaves_sunk(const Piece& piece, const Track& track, double span, const Probe& probe) {
  if (piece.kind == PieceKind::circle) return never;
  const double error = probe.error.position;
  const Standing at = standing(piece, term_of(track, 0));
  if (at.inset < -tolerance::face_end * error || std::fabs(at.distance) > probe.reach - error)
    return never;
  double time = never;
  for (const Polynomial& past : past_ends(piece, moved(track, -piece.origin))) {
    const Polynomial left = Polynomial{tolerance::coincident * error} - past;
    if (left[0] > 0) time = std::min(time, first_fall(left, span));
  }
  return time;
}

// A ball that comes in level over a face's end may, by rounding, miss both the vertex and the
// face's root. Gives the time at which it passes that end with no gap, or `never`.
double skims_in(const Piece& piece, const Track& offset, const Polynomial& gap, double span,
                const Probe& probe) {
  if (piece.kind != PieceKind::segment && piece.kind != PieceKind::arc) return never;
  const double position_error = probe.error.position;
  double earliest = never;
  for (const Polynomial& outside : past_ends(piece, offset)) {
    for (const Descent& descent : Descents(outside, span)) {
      if (outside(descent.begin) <= (descent.begin == 0 ? position_error : 0) ||
          outside(descent.end) >= 0) {
        continue;
      }
      const double time = zero_in(outside, descent);
      const double height = gap(time);
      if (height > position_error || height < -shallow * position_error) continue;
      if (standing(piece, point_at(offset, time) + piece.origin).inset < -deep * position_error)
        continue;
      earliest = std::min(earliest, time);
    }
  }
  return earliest;
}

// The error of a position grows with the way travelled.
double position_error_after(const Probe& probe, Vec2 velocity, double time) {
  return probe.error.position + rounding * norm1(velocity) * time;
}

// The gap to a round face is a sum of large terms that cancel, so its root may miss the face by
// more than the position's error. Newton's steps on the distance itself mend that.
double refined(const Track& offset, double radius, double time, const Descent& descent,
               double position_error) {
  const auto miss_at = [&](double when) { return length(point_at(offset, when)) - radius; };
  double miss = miss_at(time);
  for (int round = 0; round < tolerance::most_refinements && time > descent.begin &&
                      std::fabs(miss) > tolerance::refined_miss * position_error;
       ++round) {
    const Vec2 velocity{offset.x.derivative()(time), offset.y.derivative()(time)};
    const double next = time - miss * radius / dot(point_at(offset, time), velocity);
    if (!(next > descent.begin && next < descent.end && std::fabs(miss_at(next)) < std::fabs(miss)))
      break;
    time = next;
    miss = miss_at(next);
  }
  return time;
}

// At the very centre of a ring, the gap of a growing ball only touches zero. Gives that time, or
// `never`.
double fills(const Piece& piece, const Track& offset, double span, const Probe& probe) {
  if (piece.flat() || probe.growth <= 0) return never;
  const double time = touch_radius(piece, -1, probe.reach) / probe.growth;
  const bool centred = time <= span && length(point_at(offset, time)) <=
                                           std::sqrt(doubtful * probe.error.position * piece.size);
  return centred ? time : never;
}

// The general solver: the first descent of the gap that starts in front of the face, goes deeper
// than the error, and has its root between the ends.
double touch_face(const Piece& piece, const Track& offset, double span, int side,
                  const Probe& probe) {
  Polynomial gap = gap_of(piece, offset, side, probe);
  const double position_error = probe.error.position;
  if (span < never &&
      (gap[0] - gap.most_fall(span) > position_error ||
       (piece.kind != PieceKind::line &&
        gap[0] + gap.most_rise(span) < -2 * probe.reach - doubtful * position_error &&
        piece.size >= 2 * probe.reach && probe.growth == 0))) {
    return never;
  }
  const double latest =
      std::min(probe.boundary_side == 0 ? skims_in(piece, offset, gap, span, probe) : never,
               side < 0 ? fills(piece, offset, span, probe) : never);

  const bool within = standing(piece, term_of(offset, 0) + piece.origin).inset >=
                      -tolerance::face_end * position_error;
  const bool before =
      starts_before(piece, gap, side, probe) && (within || gap[0] >= -deep * position_error);
  ErrorBound error = probe.error;
  if (!piece.flat()) {
    const double angle = position_error / touch_radius(piece, side, probe.reach);
    error.speed += angle * norm1(term_of(offset, 1));
    error.acceleration += 2 * angle * norm1(term_of(offset, 2));
  }
  bool levelled = false;
  if (before) {
    levelled = level_off(gap, error);
    if (levelled) gap.at(0) = position_error;
  } else if (gap[0] > -position_error) {
    level_off(gap, error);
    gap.at(0) = -position_error;
  }

  // A point may dip through the other face by the error of its position, and is then still there.
  const double clear = probe.reach > 0 ? -shallow * position_error : position_error;
  bool outside = before;
  for (const Descent& descent : Descents(gap + Polynomial{position_error}, span)) {
    const double top = gap(descent.begin);
    outside = outside || top > clear;
    if (!outside || gap(descent.end) >= std::min(top, 0.0) - position_error) continue;
    outside = false;
    double time = zero_in(gap, descent);
    if (!piece.flat() && !levelled && probe.growth == 0)
      time = refined(offset, touch_radius(piece, side, probe.reach), time, descent, position_error);
    if (time >= latest) break;
    const double inset = standing(piece, point_at(offset, time) + piece.origin).inset;
    if (inset >= -position_error_after(probe, term_of(offset, 1), time)) return time;
  }
  return latest;
}

// The quick forms below give nothing where rounding could decide the answer.

// A root counts only between the piece's ends. `speed_squared` is that of the approach: the flatter
// it is, the farther an error moves the hit along the face.
std::optional<double> confirm(const Piece& piece, const Parabola& path, const Probe& probe,
                              double time, double speed_squared) {
  if (piece.kind == PieceKind::line || piece.kind == PieceKind::circle) return time;
  const double inset = standing(piece, path.at(time)).inset;
  if (inset >= 0) return time;
  const double margin = tolerance::doubtful_end * position_error_after(probe, path.velocity, time);
  if (inset * inset * speed_squared <= margin * margin * length_squared(path.velocity_at(time))) {
    return std::nullopt;
  }
  return never;
}

std::optional<double> quick_flat(const Piece& piece, const Parabola& path, int side,
                                 const Probe& probe, double limit) {
  const Vec2 normal = piece.normal() * side;
  const double gap = dot(path.position - piece.origin, normal) - probe.reach;
  const double rate = dot(path.velocity, normal);
  const double pull = dot(path.acceleration, normal);
  const double margin = doubtful * probe.error.position;
  const bool near = std::fabs(gap) <= margin;
  if (near && std::fabs(rate) <= probe.error.speed) return std::nullopt;
  if (rate >= 0 && pull >= 0) return never;
  if (rate < 0 && gap <= margin) {
    if (probe.known_side == -side) return never;
    const bool behind = piece.kind != PieceKind::line || probe.passable;
    if (behind && gap < -probe.reach - margin) return never;
    return std::nullopt;
  }
  const Closing<double> closing = close_flat(gap, rate, pull);
  if (std::fabs(closing.speed_squared) <= 2 * std::fabs(pull) * margin) {
    return pull == 0 ? std::optional(never) : std::nullopt;
  }
  if (closing.speed_squared < 0) {
    return gap < 0 && gap >= -probe.reach ? std::nullopt : std::optional(never);
  }
  if (closing.time > tolerance::flat_limit * limit) return never;
  return confirm(piece, path, probe, closing.time, closing.speed_squared);
}

std::optional<double> quick_straight(const Piece& piece, const Parabola& path, int side,
                                     const Probe& probe, double limit) {
  const double radius = touch_radius(piece, side, probe.reach);
  const Chord<double> chord = chord_of(path.position - piece.origin, path.velocity, radius);
  if (chord.speed_squared == 0 || (side > 0 && chord.outward >= 0)) return never;
  const double margin = doubtful_squared * radius * probe.error.position;
  if (std::fabs(chord.discriminant) <= margin * chord.speed_squared) return std::nullopt;
  const double gap = side * chord.excess;
  if (gap <= margin && (side > 0 || chord.outward > 0 || chord.discriminant < 0)) {
    if (probe.known_side == -side) return never;
    const double crossed = side * (square(piece.size) - square(radius)) - margin;
    return gap < crossed ? std::optional(never) : std::nullopt;
  }
  if (chord.discriminant < 0) return never;
  const double time = side > 0 ? entry_time(chord) : exit_time(chord);
  if (time > limit + tolerance::limit_padding * limit) return never;
  return confirm(piece, path, probe, time, chord.discriminant / (radius * radius));
}

std::optional<double> quick_convex(const Piece& piece, const Parabola& path, const Probe& probe,
                                   double limit) {
  const double radius = touch_radius(piece, 1, probe.reach);
  const Vec2 offset = path.position - piece.origin;
  const double margin = doubtful * probe.error.position;
  const double acceleration_squared = length_squared(path.acceleration);
  double time = 0;
  for (int count = 0; count < tolerance::most_tangent_steps; ++count) {
    const auto step = step_to_tangent(offset, path.velocity, path.acceleration, radius, time);
    const double firm = 2 * margin * (std::fabs(step.acceleration) + step.speed_squared / radius) +
                        square(probe.error.speed);
    if (count == 0 && !(step.gap > margin) &&
        (!(step.gap >= -margin) || step.rate <= 0 || square(step.rate) <= firm ||
         probe.known_side < 0)) {
      return std::nullopt;
    }
    if (step.acceleration >= 0 && (step.rate >= 0 || step.closing.speed_squared < -firm)) {
      return never;
    }
    if (step.closing.speed_squared <= firm) return std::nullopt;
    time += step.closing.time;
    if (time > limit + tolerance::limit_padding * limit) return never;
    if (is_last_step(step, acceleration_squared, radius)) {
      const std::optional<double> hit =
          confirm(piece, path, probe, time, step.closing.speed_squared);
      return hit == never ? std::nullopt : hit;  // it may come round to the arc a second time
    }
  }
  return std::nullopt;
}

std::optional<double> quick_face(const Piece& piece, const Parabola& path, int side,
                                 const Probe& probe, double limit) {
  if (probe.growth != 0) return std::nullopt;
  if (piece.flat()) return quick_flat(piece, path, side, probe, limit);
  if (path.acceleration == Vec2{}) return quick_straight(piece, path, side, probe, limit);
  if (side > 0) return quick_convex(piece, path, probe, limit);
  return std::nullopt;
}

// The one face of a closed circle that a ball can reach, or 0 if that is not plain.
int plain_side(const Piece& piece, Vec2 position, const Probe& probe) {
  if (piece.kind != PieceKind::circle || probe.boundary_side != 0 || probe.passable) return 0;
  const double excess = length_squared(position - piece.origin) - square(piece.size);
  if (std::fabs(excess) <= doubtful_squared * piece.size * probe.error.position)
    return probe.known_side;
  return excess > 0 ? 1 : -1;
}

// A point meets an ellipse as it meets the circle that the ellipse is squeezed to. That shortens
// gaps at the tips, so the errors of a thin one shrink too, lest they hide a real gap.
std::pair<Piece, Probe> as_circle(const Piece& ellipse, Probe probe) {
  const double share = std::min(shallow * ellipse.minor_radius / ellipse.size, 1.0);
  probe.error = {probe.error.position * share, probe.error.speed * share,
                 probe.error.acceleration * share};
  return {{.kind = PieceKind::circle,
           .front_only = ellipse.front_only,
           .hollow = ellipse.hollow,
           .size = ellipse.minor_radius},
          probe};
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion)
double first_touch(const Piece& piece, const Track& track, double span, const Probe& probe) {
  const Track offset = moved(track, -piece.origin);
  if (piece.kind == PieceKind::ellipse) {
    const auto [circle, seen] = as_circle(piece, probe);
    return first_touch(circle, squeezed(piece, offset), span, seen);
  }
  const int only = plain_side(piece, term_of(track, 0), probe);
  double time = probe.sunk && piece.smooth ? leaves_sunk(piece, track, span, probe) : never;
  for (const int side : {1, -1}) {
    if (side == -only || !has_face(piece, side, probe)) continue;
    const std::optional<Circle> gate = gate_of(piece, side, term_of(track, 0), probe);
    if (gate && span < never &&
        !bounds_of(track, span).meets(Bounds::around(gate->center, gate->radius)))
      continue;
    const bool whole = piece.kind == PieceKind::circle ||
                       (piece.kind == PieceKind::vertex && piece.first == Vec2{});
    const std::optional<double> quick =
        whole && side > 0 && probe.growth == 0 && span < never
            ? steps_to_disc([&](double when) { return motion_at(offset, when); },
                            term_of(offset, 2) * 2, most_change(offset, 2, span), span,
                            touch_radius(piece, side, probe.reach), probe)
            : std::nullopt;
    time = std::min(time, quick ? *quick : touch_face(piece, offset, span, side, probe));
  }
  return time;
}

double first_touch(const Piece& piece, const Parabola& path, const Probe& probe, double limit) {
  if (piece.kind == PieceKind::ellipse) {
    const auto [circle, seen] = as_circle(piece, probe);
    return first_touch(circle,
                       {squeezed(piece, path.position - piece.origin),
                        squeezed(piece, path.velocity), squeezed(piece, path.acceleration)},
                       seen, limit);
  }
  const int only = plain_side(piece, path.position, probe);
  double time =
      probe.sunk && piece.smooth ? leaves_sunk(piece, track_of(path), never, probe) : never;
  for (const int side : {1, -1}) {
    if (side == -only || !has_face(piece, side, probe)) continue;
    if (piece.smooth && misses(path, piece, side, probe, limit)) continue;
    const std::optional<double> quick = quick_face(piece, path, side, probe, limit);
    time = std::min(
        time, quick ? *quick
                    : touch_face(piece, moved(track_of(path), -piece.origin), never, side, probe));
  }
  return time;
}
// NOLINTEND(misc-no-recursion)

double first_closing(Polynomial gap, double span, const ErrorBound& error) {
  if (level_off(gap, error)) gap.at(0) = error.position;
  return first_fall(gap, span, error.position);
}

}  // namespace carom::geometry
