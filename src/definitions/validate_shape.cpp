#include "definitions/validate_shape.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "definitions/check_fields.hpp"
#include "geometry/chain.hpp"

namespace carom::definitions {
namespace {

constexpr Rule bulge_rule{-1e6, 1e6, "made of edges whose bulges are from -1e6 to 1e6"};

bool coincide(Vec2 a, Vec2 b) { return length(a - b) < Rules::smallest_size; }

void check_chain(const Rules& rules, std::string_view key, std::span<const Vec2> points,
                 std::size_t fewest) {
  if (points.size() < fewest) {
    rules.refuse(key, "needs at least " + std::to_string(fewest) + " points, but has " +
                          std::to_string(points.size()));
  }
  for (const Vec2 point : points) rules.vector(key, point);
  const auto repeated = std::adjacent_find(points.begin(), points.end(), coincide);
  if (repeated != points.end()) {
    rules.refuse(key, "repeats the point " + to_text(*repeated) +
                          ", which gives no direction; neighbouring points must differ");
  }
}

// Of a polyline or a polygon, each of whose subpaths needs `fewest` points, or two with a curve.
template <class List>
void check_subpaths(const Rules& rules, std::string_view key, const List& list,
                    std::size_t fewest) {
  if (list.source) validate_source(rules, *list.source);
  if (list.source && list.points.empty())
    rules.refuse(key, "cannot be made with these values, or would open or close");
  if (list.bulges.size() > list.points.size())
    rules.refuse(key, "has more bulges than points; each point starts one edge");
  for (const double bulge : list.bulges) rules.check(key, bulge_rule, bulge);
  const std::span<const Vec2> points = list.points;
  for (std::size_t subpath = 0, begin = 0; subpath <= list.starts.size(); ++subpath) {
    const std::uint64_t end = subpath < list.starts.size() ? list.starts[subpath] : points.size();
    if (end < begin || end > points.size())
      rules.refuse(key, "has starts that are not places among its points, in rising order");
    const std::span<const Vec2> own = points.subspan(begin, static_cast<std::size_t>(end) - begin);
    check_chain(rules, key, own, list.bulges.empty() ? fewest : 2);
    if (std::is_same_v<List, Polygon> && coincide(own.front(), own.back())) {
      rules.refuse(key, "repeats its first point " + to_text(own.front()) +
                            " at the end; leave that out, since a polygon closes by itself");
    }
    begin += own.size();
  }
}

template <definitions::PointList List>
std::string_view key_of(const List& list) {
  return !list.source ? Table<List>::key : list.source->ellipse ? "ellipse" : "outline";
}

struct ShapeCheck {
  const Rules& rules;
  bool filled;

  void operator()(const Line& line) const {
    check_chain(rules, "line", std::array{line.from, line.to}, 2);
  }

  void operator()(const Segment& segment) const {
    check_chain(rules, "segment", std::array{segment.from, segment.to}, 2);
  }

  void operator()(const Polyline& polyline) const {
    check_subpaths(rules, key_of(polyline), polyline, 2);
  }

  void operator()(const Polygon& polygon) const {
    const std::string_view key = key_of(polygon);
    check_subpaths(rules, key, polygon, 3);
    const std::vector<geometry::Chain> chains = geometry::chains_of(polygon);
    if (!std::ranges::all_of(chains, &geometry::Chain::has_area)) {
      rules.refuse(key, "has no area: its points must not all lie on one line");
    }
    if (const auto crossing = filled ? geometry::find_crossing(chains) : std::nullopt) {
      rules.refuse(key, "crosses or touches itself, at the edges that start at " +
                            to_text(crossing->front()) + " and " + to_text(crossing->back()) +
                            "; a filled " + std::string(key) +
                            " needs its points in order around it");
    }
  }

  void operator()(const Box& box) const { rules.box("box", box); }

  void operator()(const Circle& circle) const {
    check_fields(rules.inside(Table<Circle>::key), circle);
  }

  void operator()(const Arc& arc) const {
    check_fields(rules.inside(Table<Arc>::key), arc);
    if (std::fabs(arc.to - arc.from) * arc.radius < Rules::smallest_size) {
      rules.refuse("arc", "has no length: from and to must differ, but both are " +
                              to_text(arc.from) + "; for a whole ring use circle");
    }
  }
};

}  // namespace

void validate_region(const Rules& rules, const Region& region) {
  const auto* polygon = std::get_if<Polygon>(&region);
  if (polygon != nullptr && !polygon->starts.empty())
    rules.refuse("polygon", "has several subpaths, which only a wall may have");
  std::visit(ShapeCheck{rules, true}, region);
}

void validate_source(const Rules& rules, const CurveSource& source) {
  check_fields(rules, source);
  if (!source.ellipse) return;
  const auto [a, b] = source.ellipse->radii;
  rules.size("ellipse.radii", std::min(a, b));
  if (std::max(a, b) > tolerance::most_aspect * std::min(a, b))
    rules.refuse("ellipse.radii",
                 "differ by more than 10,000 times; use a segment with a thickness");
}

void validate_shape(const Rules& rules, const Shape& shape, bool filled) {
  std::visit(ShapeCheck{rules, filled}, shape);
}

}  // namespace carom::definitions
