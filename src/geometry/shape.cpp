#include "geometry/shape.hpp"

#include <numbers>

#include "geometry/chain.hpp"

namespace carom::geometry {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

Piece flat_piece(PieceKind kind, Vec2 from, Vec2 to, bool front_only) {
  const double size = length(to - from);
  const double scale = std::max(norm1(from), norm1(to));
  return {.kind = kind,
          .front_only = front_only,
          .origin = from,
          .first = (to - from) / size,
          .size = size,
          .scale = scale,
          .wobble = std::min(tolerance::end_rounding * scale / size, tolerance::most_wobble)};
}

Piece round_piece(PieceKind kind, Vec2 center, double radius, bool front_only) {
  return {.kind = kind,
          .front_only = front_only,
          .origin = center,
          .size = radius,
          .scale = norm1(center) + radius};
}

Piece vertex_piece(Vec2 point, double scale, Vec2 first = {}, Vec2 last = {}) {
  return {.kind = PieceKind::vertex,
          .front_only = true,
          .origin = point,
          .first = first,
          .last = last,
          .scale = scale};
}

// A face of a chain. Its front is on its left.
struct Face {
  Piece piece;
  Edge edge;
  std::array<Vec2, 2> tangents;
};

Face face_of(Edge edge, bool front_only) {
  if (std::fabs(edge.bulge) < tolerance::least_bulge) edge.bulge = 0;
  const auto [start, end] = edge.tangents();
  const Piece chord = flat_piece(PieceKind::segment, edge.from, edge.to, front_only);
  if (edge.bulge == 0) return {chord, edge, {start, end}};
  const bool hollow = edge.bulge > 0;
  const double radius = edge.radius();
  Piece arc = round_piece(PieceKind::arc, edge.from + perp(start) * (hollow ? radius : -radius),
                          radius, front_only);
  arc.first = hollow ? -perp(start) : perp(end);
  arc.last = hollow ? -perp(end) : perp(start);
  arc.wide = std::fabs(edge.bulge) > 1;
  arc.hollow = hollow;
  arc.smooth = true;
  arc.wobble = chord.wobble;
  return {arc, edge, {start, end}};
}

// Where the tangents agree, the two faces share their errors in place of a vertex, so that a ball
// which is on one is on the other.
bool join_smoothly(Face& before, Face& after, double scale) {
  const double kink = length(before.tangents[1] - after.tangents[0]) + tolerance::normal_rounding;
  if ((before.piece.flat() && after.piece.flat()) || 2 * kink > tolerance::most_wobble)
    return false;
  for (Piece* piece : {&before.piece, &after.piece}) {
    piece->smooth = true;
    piece->scale = std::max(piece->scale, scale);
    piece->wobble = std::max(piece->wobble, 2 * kink);
  }
  return true;
}

// A touch from the side, level with the face, does not point to its front.
Piece one_way_end(Vec2 point, const Piece& face, Vec2 tangent, Vec2 outward) {
  return vertex_piece(point, face.scale, perp(tangent) - outward * tolerance::one_way_slant,
                      outward);
}

// It acts only between the normals of its two faces, so a ball that is passing through one of them
// does not catch on it. In a straight or hollow joint that leaves a sliver.
Piece one_way_joint(const Face& before, const Face& after) {
  const Vec2 in = before.tangents[1];
  const Vec2 out = after.tangents[0];
  const bool ridge = cross(in, out) < 0;
  const Vec2 middle = normalize_or(in + out, in);
  const auto bound = [&](Vec2 tangent, double sign) {
    const Vec2 along = ridge ? tangent : middle;
    return along * sign + perp(along) * tolerance::one_way_slant;
  };
  Piece joint = vertex_piece(after.edge.from, after.piece.scale, bound(in, 1), bound(out, -1));
  joint.wide = true;
  return joint;
}

bool on_one_circle(const Piece& a, const Piece& b) {
  const double error = tolerance::coincident * rounding * a.scale;
  return !a.flat() && !b.flat() && a.hollow == b.hollow &&
         norm1(a.origin - b.origin) + std::fabs(a.size - b.size) <= error;
}

// Arcs of one circle become one, since only a piece that reaches round a ball tells that it does
// not fit. Those of nearly a whole turn would lose their centre to rounding.
std::vector<Face> faces_of(const Chain& chain, bool front_only) {
  std::vector<Face> faces;
  for (const Edge& edge : chain.edges) {
    const Face face = face_of(edge, front_only);
    if (!faces.empty() && on_one_circle(faces.back().piece, face.piece)) {
      const Edge& last = faces.back().edge;
      const double bulge = (last.bulge + edge.bulge) / (1 - last.bulge * edge.bulge);
      if (bulge * edge.bulge > 0 && std::fabs(bulge) < tolerance::most_joined_bulge) {
        faces.back() = face_of({last.from, edge.to, bulge}, front_only);
        continue;
      }
    }
    faces.push_back(face);
  }
  return faces;
}

void add_pieces(const Chain& chain, bool solid, bool one_way, std::vector<Piece>& pieces) {
  std::vector<Face> faces = faces_of(chain, solid || one_way);
  if (chain.closed && faces.size() == 2 && on_one_circle(faces[0].piece, faces[1].piece)) {
    const Piece& arc = faces[0].piece;
    pieces.push_back(round_piece(PieceKind::circle, arc.origin, arc.size, arc.front_only));
    pieces.back().hollow = arc.hollow;
    pieces.back().smooth = true;
    return;
  }
  std::vector<double> scales(faces.size());
  std::ranges::transform(faces, scales.begin(), [](const Face& it) { return it.piece.scale; });
  const std::size_t count = faces.size();
  const auto before = [&](std::size_t k) { return (k + count - 1) % count; };
  std::vector<bool> smooth(count);  // at the start of each face
  for (std::size_t k = chain.closed ? 0 : 1; k < count; ++k)
    smooth[k] = join_smoothly(faces[before(k)], faces[k], std::max(scales[before(k)], scales[k]));
  for (const Face& face : faces) pieces.push_back(face.piece);

  for (std::size_t k = 0; k < count; ++k) {
    const auto& [piece, edge, tangents] = faces[k];
    const std::size_t next = (k + 1) % count;
    const bool first = k == 0 && !chain.closed;
    const bool last = next == 0 && !chain.closed;
    if (!one_way) {
      const double scale =
          std::max(piece.scale, !first && !faces[before(k)].piece.flat() ? scales[before(k)] : 0);
      if (!smooth[k]) pieces.push_back(vertex_piece(edge.from, scale));
      if (last) pieces.push_back(vertex_piece(edge.to, piece.scale));
      continue;
    }
    if (first) pieces.push_back(one_way_end(edge.from, piece, tangents[0], -tangents[0]));
    if (!first && !smooth[k]) pieces.push_back(one_way_joint(faces[before(k)], faces[k]));
    if (last) pieces.push_back(one_way_end(edge.to, piece, tangents[1], tangents[1]));
    if (!last && !smooth[next]) pieces.push_back(one_way_joint(faces[k], faces[next]));
  }
}

std::vector<Piece> arc_pieces(const Arc& arc) {
  double sweep = std::fmod(arc.to - arc.from, full_turn);
  if (sweep < 0) sweep += full_turn;
  const double error = rounding * (std::fabs(arc.from) + std::fabs(arc.to));
  if (arc.to - arc.from >= full_turn || sweep <= error || sweep >= full_turn - error) {
    return {round_piece(PieceKind::circle, arc.center, arc.radius, false)};
  }
  Piece face = round_piece(PieceKind::arc, arc.center, arc.radius, false);
  face.first = unit_at(arc.from);
  face.last = unit_at(arc.to);
  face.wide = sweep > std::numbers::pi;
  return {face, vertex_piece(arc.center + face.first * arc.radius, face.scale),
          vertex_piece(arc.center + face.last * arc.radius, face.scale)};
}

}  // namespace

std::vector<Piece> pieces_of(const Shape& shape, bool solid, bool one_way) {
  if (const auto* line = std::get_if<Line>(&shape)) {
    return {flat_piece(PieceKind::line, line->from, line->to, true)};
  }
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return {round_piece(PieceKind::circle, circle->center, circle->radius, solid)};
  }
  if (const auto* arc = std::get_if<Arc>(&shape)) return arc_pieces(*arc);
  std::vector<Chain> chains = chains_of(shape);
  if (!one_way) orient(chains, solid);
  std::vector<Piece> pieces;
  for (const Chain& chain : chains) add_pieces(chain, solid, one_way, pieces);
  return pieces;
}

Shape shape_of(const Region& region) {
  Shape shape = std::visit([](const auto& outline) { return Shape(outline); }, region);
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || !is_outline(*polygon)) return shape;
  const Chain chain = chains_of(shape).at(0);
  const double stray = tolerance::region_fit * norm1(chain.bounds().size());
  Polygon chords;
  for (std::vector<Edge> left(chain.edges.rbegin(), chain.edges.rend()); !left.empty();) {
    const Edge edge = left.back();
    left.pop_back();
    if (edge.sagitta() <= stray) {
      chords.points.push_back(edge.from);
    } else {
      left.insert(left.end(), {edge.halves()[1], edge.halves()[0]});
    }
  }
  return chords;
}

bool encloses(const Shape& shape, Vec2 point) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return length(point - circle->center) <= circle->radius;
  }
  if (const auto* box = std::get_if<Box>(&shape)) {
    return bounds_between(box->corner, box->opposite).meets({point, point});
  }
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr) return false;
  bool inside = false;
  for_each_edge(*polygon,
                [&](const Edge& edge, bool) { inside = inside != edge.crosses_ray(point); });
  return inside;
}

}  // namespace carom::geometry
