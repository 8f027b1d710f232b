#include "geometry/edge.hpp"

namespace carom::geometry {
namespace {

// The bulge times the power of the point, |point - centre|^2 - radius^2.
double scaled_power(const Edge& edge, Vec2 point) {
  return edge.bulge * dot(point - edge.from, point - edge.to) -
         (1 - square(edge.bulge)) * cross(edge.to - edge.from, point - edge.from) / 2;
}

// Whether the ends of `other` are not both on one side of the line through those of `edge`.
bool splits(const Edge& edge, const Edge& other) {
  const double first = cross(edge.to - edge.from, other.from - edge.from);
  const double second = cross(edge.to - edge.from, other.to - edge.from);
  return std::min(first, second) <= 0 && std::max(first, second) >= 0;
}

bool chords_meet(const Edge& a, const Edge& b) {
  return bounds_between(a.from, a.to).meets(bounds_between(b.from, b.to)) && splits(a, b) &&
         splits(b, a);
}

// An arc lies within its sagitta of its chord. The more curved one is halved until that decides.
bool arcs_meet(const Edge& a, const Edge& b, double straight) {  // NOLINT(misc-no-recursion)
  if (a.sagitta() < b.sagitta()) return arcs_meet(b, a, straight);
  const Edge one{a.from, a.to};
  const Edge two{b.from, b.to};
  const double apart = chords_meet(a, b)
                           ? 0
                           : std::min({one.distance_to(b.from), one.distance_to(b.to),
                                       two.distance_to(a.from), two.distance_to(a.to)});
  if (apart > a.sagitta() + b.sagitta()) return false;
  if (a.sagitta() <= straight) return true;
  const auto [first, second] = a.halves();
  return arcs_meet(first, b, straight) || arcs_meet(second, b, straight);
}

}  // namespace

// With P the power and R the radius, the distance from the circle is |P| / (sqrt(P + R^2) + R).
double Edge::distance_to(Vec2 point) const {
  if (from == to) return length(point - from);
  const auto [first, last] = tangents();
  const bool past_start = dot(point - from, first) >= 0;
  const bool before_end = dot(point - to, last) <= 0;
  if (!(std::fabs(bulge) > 1 ? past_start || before_end : past_start && before_end))
    return std::min(length(point - from), length(point - to));
  const double power = scaled_power(*this, point);
  const double scaled_radius = length(to - from) * (1 + bulge * bulge) / 4;
  return std::fabs(power) /
         (std::sqrt(std::max(bulge * power + square(scaled_radius), 0.0)) + scaled_radius);
}

// An arc differs from its chord just for the points between the two. One on the chord counts as a
// little towards +x, and far less towards +y, in both tests.
bool Edge::crosses_ray(Vec2 point) const {
  const Vec2 chord = to - from;
  const double side = cross(chord, point - from);
  const bool left =
      side > 0 || (bulge != 0 && side == 0 && (chord.y != 0 ? chord.y < 0 : chord.x > 0));
  const bool rises = to.y > point.y;
  const bool crosses_chord = (from.y > point.y) != rises && left == rises;
  if (bulge == 0) return crosses_chord;
  return crosses_chord != (left == (bulge < 0) && bulge * scaled_power(*this, point) < 0);
}

bool Edge::meets(const Edge& other) const {
  if (bulge == 0 && other.bulge == 0) return chords_meet(*this, other);
  const double straight = tolerance::index_padding * std::max(sagitta(), other.sagitta()) +
                          rounding * (norm1(from) + norm1(other.from));
  return bounds().meets(other.bounds()) && arcs_meet(*this, other, straight);
}

}  // namespace carom::geometry
