// Wall geometry for oracles. Deliberately shares nothing with the engine.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <variant>
#include <vector>

#include "carom/bodies.hpp"

namespace carom::test {

inline constexpr double full_turn = 2 * std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

inline Polygon to_polygon(const Box& box) {
  return {
      {box.corner, {box.opposite.x, box.corner.y}, box.opposite, {box.corner.x, box.opposite.y}}};
}

using Piece = std::variant<Line, Segment, Circle, Arc>;

inline Piece piece_between(Vec2 from, Vec2 to, double bulge) {
  if (std::abs(bulge) < 3e-8) return Segment{from, to};
  const double sweep = 4 * std::atan(bulge);
  const Vec2 center = (from + to) / 2 + perp(to - from) / (2 * std::tan(sweep / 2));
  const Vec2 spoke = (bulge > 0 ? from : to) - center;
  const double start = std::atan2(spoke.y, spoke.x);
  return Arc{center, length(spoke), start, start + std::abs(sweep)};
}

/// `lefts` gets, for each edge of a polyline or polygon, the sign of `height_over` on its left.
inline std::vector<Piece> pieces_of(const Shape& shape, std::vector<int>* lefts = nullptr) {
  const auto join = [&](const auto& list, bool closed) {
    std::vector<Piece> pieces;
    std::vector<std::uint64_t> ends = list.starts;
    ends.push_back(list.points.size());
    for (std::size_t begin = 0; const std::size_t end : ends) {
      for (std::size_t i = begin; i + (closed ? 0 : 1) < end; ++i) {
        const double bulge = i < list.bulges.size() ? list.bulges[i] : 0;
        pieces.push_back(
            piece_between(list.points[i], list.points[i + 1 < end ? i + 1 : begin], bulge));
        if (lefts != nullptr)
          lefts->push_back(bulge > 0 && std::holds_alternative<Arc>(pieces.back()) ? -1 : 1);
      }
      begin = end;
    }
    return pieces;
  };
  return std::visit(Overloaded{[&](const Polyline& s) { return join(s, false); },
                               [&](const Polygon& s) { return join(s, true); },
                               [&](const Box& s) { return join(to_polygon(s), true); },
                               [](const auto& s) { return std::vector<Piece>{s}; }},
                    shape);
}

/// The signed distance from the whole line or circle on which a piece lies.
inline double height_over(const Piece& piece, Vec2 point) {
  return std::visit(
      [&](const auto& s) {
        if constexpr (requires { s.center; }) {
          return length(point - s.center) - s.radius;
        } else {
          return cross(s.to - s.from, point - s.from) / length(s.to - s.from);
        }
      },
      piece);
}

/// How far along the piece the foot of `point` is from the nearer end; negative beyond it.
inline double depth_within_ends(const Piece& piece, Vec2 point) {
  if (const auto* segment = std::get_if<Segment>(&piece)) {
    const Vec2 span = segment->to - segment->from;
    return std::min(dot(point - segment->from, span), dot(segment->to - point, span)) /
           length(span);
  }
  if (const auto* arc = std::get_if<Arc>(&piece)) {
    const auto reduced = [](double a) { return a - full_turn * std::floor(a / full_turn); };
    const Vec2 ray = point - arc->center;
    const double angle = reduced(std::atan2(ray.y, ray.x) - arc->from);
    return std::min(angle, reduced(arc->to - arc->from) - angle) * arc->radius;
  }
  return infinity;
}

/// Negative only behind a line.
inline double distance_to(const Piece& piece, Vec2 point) {
  if (std::holds_alternative<Line>(piece)) return height_over(piece, point);
  if (depth_within_ends(piece, point) >= 0) return std::abs(height_over(piece, point));
  if (const auto* segment = std::get_if<Segment>(&piece)) {
    return std::min(length(point - segment->from), length(point - segment->to));
  }
  const Arc& arc = std::get<Arc>(piece);
  const auto to_end = [&](double angle) {
    return length(arc.center + Vec2{std::cos(angle), std::sin(angle)} * arc.radius - point);
  };
  return std::min(to_end(arc.from), to_end(arc.to));
}

inline double distance_to(const std::vector<Piece>& pieces, Vec2 point) {
  double least = infinity;
  for (const Piece& piece : pieces) least = std::min(least, distance_to(piece, point));
  return least;
}

/// For the pieces of a closed shape, by the parity of a ray's crossings. The ray has an odd
/// direction, since balls stop level with the joints of upright shapes.
inline bool encloses(const std::vector<Piece>& pieces, Vec2 point) {
  if (std::holds_alternative<Circle>(pieces.front())) return height_over(pieces.front(), point) < 0;
  const Vec2 ray{std::cos(0.123), std::sin(0.123)};
  bool inside = false;
  for (const Piece& piece : pieces) {
    if (const auto* arc = std::get_if<Arc>(&piece)) {
      const double miss = cross(ray, arc->center - point);
      const double half = std::sqrt((arc->radius - miss) * (arc->radius + miss));
      for (const double side : {-1.0, 1.0}) {
        const double way = dot(ray, arc->center - point) + side * half;
        if (way > 0 && depth_within_ends(piece, point + ray * way) > 0) inside = !inside;
      }
      continue;
    }
    const auto& [a, b] = std::get<Segment>(piece);
    const bool rises = cross(ray, b - point) > 0;
    if ((cross(ray, a - point) > 0) != rises && (cross(b - a, point - a) > 0) == rises)
      inside = !inside;
  }
  return inside;
}

/// From the wall's surface to a point given in the wall's own frame; negative within.
inline double clearance(const Wall& wall, const std::vector<Piece>& pieces, Vec2 point) {
  const double distance = distance_to(pieces, point);
  return (wall.solid && encloses(pieces, point) ? -distance : distance) - wall.thickness / 2;
}

/// The shortest of the periodic images of `offset`.
inline Vec2 nearest_image(Vec2 offset, const std::optional<Box>& wrap) {
  if (!wrap) return offset;
  const Vec2 size = wrap->opposite - wrap->corner;
  return {std::remainder(offset.x, size.x), std::remainder(offset.y, size.y)};
}

}  // namespace carom::test
