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

std::size_t sections_of(const curves::Subpath& subpath) {
  // Flatter arcs count as straight, and so do those that are not round to the last digits.
  constexpr double flattest = 1 - 1.25e-9;
  constexpr double roundness = 1e-9;
  std::size_t sections = 0;
  bool in_run = false;
  for (const curves::Span& span : subpath.spans) {
    const double arm = length(span.handles[0] - span.from);
    const bool circular = span.kind == curves::Span::Kind::conic && span.weight < flattest &&
                          std::fabs(length(span.to - span.handles[0]) - arm) +
                                  std::fabs(length(span.to - span.from) - 2 * span.weight * arm) <=
                              roundness * arm;
    if (circular ? !span.continues : !in_run) ++sections;
    in_run = !circular;
  }
  return std::max<std::size_t>(sections, 1);
}

// A loop is an edge of the fill if just one of its sides is filled. Gives each outer edge with its
// holes.
std::map<std::size_t, std::vector<Chain>> regions_of(const std::vector<Chain>& loops,
                                                     bool even_odd) {
  const std::vector<std::uint32_t> around = geometry::nesting_of(loops);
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

std::vector<Stroke> strokes_of(const curves::Pen& pen, const curves::Accuracy& accuracy,
                               std::size_t& points) {
  if (pen.whole_ellipse() && !pen.subpaths().empty()) {
    const Ellipse ellipse = ellipse_of(*pen.whole_ellipse());
    const auto [least, most] = std::minmax(ellipse.radii.x, ellipse.radii.y);
    if (most - least <= std::min(2 * accuracy.fit, tolerance::most_closing * least))
      return {{Circle{ellipse.center, (least + most) / 2}}};
    if (most <= tolerance::most_aspect * least) {
      const Shape shape = make_ellipse(ellipse, 2 * accuracy.fit);
      curves::count_points(points, geometry::chains_of(shape).front().edges.size());
      return {{shape}};
    }
  }
  std::vector<Stroke> strokes;
  for (const curves::Subpath& subpath : pen.subpaths()) {
    Chain chain = curves::fit(subpath, accuracy, points);
    if (chain.edges.empty()) continue;
    chain.closed = chain.closed && subpath.closed;  // without Z it may be one-way
    strokes.push_back({shape_of(chain), sections_of(subpath)});
  }
  return strokes;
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

Fill fill_of(const std::vector<Stroke>& strokes, bool even_odd, bool closes) {
  Fill fill{.solids = std::vector<std::optional<Shape>>(strokes.size()),
            .hollow = std::vector<bool>(strokes.size())};
  std::vector<Chain> loops;
  std::vector<std::size_t> stroke_of;
  for (std::size_t k = 0; k < strokes.size(); ++k) {
    const Shape& shape = strokes[k].shape;
    const auto* polygon = std::get_if<Polygon>(&shape);
    if (std::holds_alternative<Circle>(shape) || (polygon != nullptr && polygon->source)) {
      fill.solids[k] = shape;
      continue;
    }
    Chain chain = geometry::chains_of(shape).at(0);
    if (closes && chain.edges.back().to != chain.edges.front().from)
      chain.edges.push_back({chain.edges.back().to, chain.edges.front().from});
    chain.closed = (closes || chain.closed) && chain.has_area();
    fill.hollow[k] = !chain.closed;
    if (!chain.closed) continue;
    loops.push_back(std::move(chain));
    stroke_of.push_back(k);
  }
  const auto crossing = geometry::find_crossing(loops);
  if (!crossing) {
    for (const auto& [outer, edges] : regions_of(loops, even_odd))
      fill.solids[stroke_of[outer]] = geometry::shape_of(edges);
    return fill;
  }
  // Loops that all run one way fill their union, whether they cross or not.
  const bool anticlockwise = loops.front().area() > 0;
  const bool is_union = !even_odd && std::ranges::all_of(loops, [&](const Chain& loop) {
    return (loop.area() > 0) == anticlockwise && !geometry::find_crossing({&loop, 1});
  });
  for (std::size_t k = 0; k < loops.size(); ++k) {
    if (is_union) fill.solids[stroke_of[k]] = geometry::shape_of({&loops[k], 1});
    fill.hollow[stroke_of[k]] = !is_union;
  }
  if (!is_union) fill.crossing = crossing->front();
  return fill;
}

}  // namespace carom::io::svg
