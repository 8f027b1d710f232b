#include "io/import/svg_shapes.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "carom/curves.hpp"
#include "geometry/shape.hpp"

namespace carom::io::svg {
namespace {

using geometry::Chain;
using geometry::none;

double angle_of(Vec2 a) { return std::atan2(a.y, a.x); }

// The image of the unit circle. A map of the plane is the sum of one that turns and one that
// mirrors, and the radii are the sum and the difference of their sizes.
Ellipse ellipse_of(const curves::Affine& frame) {
  const auto [x, y, center] = frame;
  if (x.y == 0 && y.x == 0) return {center, {std::fabs(x.x), std::fabs(y.y)}};
  const Vec2 turning = (x - perp(y)) / 2;
  const Vec2 mirroring = (x + perp(y)) / 2;
  return {center,
          {length(turning) + length(mirroring), std::fabs(length(turning) - length(mirroring))},
          (angle_of(turning) + angle_of(mirroring)) / 2};
}

Shape shape_of(const Chain& chain) {
  const geometry::Edge& first = chain.edges.front();
  if (chain.edges.size() == 1 && first.bulge == 0) return Segment{first.from, first.to};
  return geometry::shape_of({&chain, 1});
}

// As `nesting_of`, but a loop that crosses another is not within it.
std::vector<std::uint32_t> true_nesting(const std::vector<Chain>& loops, bool crossing) {
  std::vector<std::uint32_t> around = geometry::nesting_of(loops);
  for (std::size_t k = 0; crossing && k < loops.size(); ++k) {
    if (around[k] != none && geometry::find_crossing(std::vector{loops[around[k]], loops[k]}))
      around[k] = none;
  }
  return around;
}

// A loop is an edge of the fill if just one of its sides is filled. Gives each outer edge with its
// holes.
std::map<std::size_t, std::vector<Chain>> regions_of(const std::vector<Chain>& loops,
                                                     const std::vector<std::uint32_t>& around,
                                                     bool even_odd) {
  std::vector<double> areas(loops.size());
  std::ranges::transform(loops, areas.begin(), &Chain::area);
  std::vector<std::size_t> largest_first(loops.size());
  std::iota(largest_first.begin(), largest_first.end(), std::size_t{0});
  std::ranges::stable_sort(largest_first, {}, [&](std::size_t k) { return -std::fabs(areas[k]); });
  const auto filled = [&](int winding) { return (even_odd ? winding % 2 : winding) != 0; };
  std::vector<int> windings(loops.size());
  std::vector<std::size_t> owners(loops.size());  // the outer edge of the fill within each
  std::map<std::size_t, std::vector<Chain>> regions;
  for (const std::size_t k : largest_first) {
    const int outside = around[k] == none ? 0 : windings[around[k]];
    windings[k] = outside + (areas[k] > 0 ? 1 : -1);
    owners[k] = filled(outside) ? owners[around[k]] : k;
    if (filled(outside) != filled(windings[k])) regions[owners[k]].push_back(loops[k]);
  }
  return regions;
}

}  // namespace

std::vector<Shape> shapes_of(const curves::Pen& pen, const curves::Accuracy& accuracy,
                             std::size_t& points) {
  if (pen.whole_ellipse() && !pen.subpaths().empty()) {
    const Ellipse ellipse = ellipse_of(*pen.whole_ellipse());
    const auto [least, most] = std::minmax(ellipse.radii.x, ellipse.radii.y);
    if (most - least <= std::min(2 * accuracy.fit, tolerance::most_closing * least))
      return {Circle{ellipse.center, (least + most) / 2}};
    if (most <= tolerance::most_aspect * least) {
      const Shape shape = make_ellipse(ellipse, 2 * accuracy.fit);
      curves::count_points(points, geometry::chains_of(shape).front().edges.size());
      return {shape};
    }
  }
  std::vector<Shape> shapes;
  for (const curves::Subpath& subpath : pen.subpaths()) {
    Chain chain = curves::fit(subpath, accuracy, points);
    if (chain.edges.empty()) continue;
    // Without Z, straight edges stay an open polyline, which may be one-way.
    const bool curved =
        std::ranges::any_of(chain.edges, [](const auto& it) { return it.bulge != 0; });
    chain.closed = chain.closed && (subpath.closed || curved);
    shapes.push_back(shape_of(chain));
  }
  return shapes;
}

Shape simplest(Shape shape) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  const auto* polyline = std::get_if<Polyline>(&shape);
  const std::size_t arcs = polygon != nullptr    ? polygon->bulges.size()
                           : polyline != nullptr ? polyline->bulges.size()
                                                 : 0;
  constexpr std::size_t most_arcs_of_a_circle = 9;
  if (arcs == 0 || arcs > most_arcs_of_a_circle) return shape;
  const std::vector<geometry::Piece> pieces = geometry::pieces_of(shape);
  const geometry::Piece& face = pieces.front();
  if (pieces.size() == 1 && face.kind == geometry::PieceKind::circle)
    return Circle{face.origin, face.size};
  if (pieces.size() != 3 || face.kind != geometry::PieceKind::arc ||
      pieces[1].kind != geometry::PieceKind::vertex)
    return shape;
  const double from = angle_of(face.first);
  const double to = angle_of(face.last);
  return Arc{face.origin, face.size, from, to > from ? to : to + 2 * std::numbers::pi};
}

Fill fill_of(const std::vector<Shape>& shapes, bool even_odd, bool closes) {
  Fill fill;
  std::vector<Chain> loops;
  for (const Shape& shape : shapes) {
    const auto* polygon = std::get_if<Polygon>(&shape);
    if (std::holds_alternative<Circle>(shape) || (polygon != nullptr && polygon->source)) {
      fill.solids.push_back(shape);
      continue;
    }
    Chain chain = geometry::chains_of(shape).at(0);
    if (closes && chain.edges.back().to != chain.edges.front().from)
      chain.edges.push_back({chain.edges.back().to, chain.edges.front().from});
    chain.closed = (closes || chain.closed) && chain.has_area();
    chain.closed ? loops.push_back(std::move(chain)) : fill.outlines.push_back(shape);
  }
  const bool crossing = geometry::find_crossing(loops).has_value();
  bool both_ways = false;
  std::optional<bool> anticlockwise;
  for (const auto& [outer, edges] : regions_of(loops, true_nesting(loops, crossing), even_odd)) {
    const bool own = edges.front().area() > 0;
    both_ways = both_ways || std::exchange(anticlockwise, own) == !own;
    if (!crossing || !geometry::find_crossing(edges)) {
      fill.solids.push_back(geometry::shape_of(edges));
      continue;
    }
    for (const Chain& chain : edges) fill.outlines.push_back(shape_of(chain));
    fill.warning = "crosses or touches itself, so it is a hollow outline and not a solid";
  }
  if (crossing && fill.warning.empty() && (even_odd || both_ways))
    fill.warning = "has subpaths that cross, and is solid also where they overlap";
  return fill;
}

}  // namespace carom::io::svg
