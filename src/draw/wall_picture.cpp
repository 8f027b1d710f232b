// Walls, zones and the wrap box.
#include "draw/world_picture.hpp"

namespace carom::draw {
namespace {

constexpr double least_wall_width = 2;
constexpr double longest_name = 260;

using Outlines = std::vector<std::vector<Vec2>>;

Outlines pixels_of(const Camera& camera, const Shape& shape, const Pose& pose, bool solid = false) {
  Outlines all = outlines_of(shape, camera.scale, solid);
  for (std::vector<Vec2>& points : all) {
    for (Vec2& point : points) point = camera.to_pixels(pose.apply(point));
  }
  if (all.empty()) all.emplace_back();
  return all;
}

// One polygon with the same fill. Each way to a further outline and back covers nothing.
std::vector<Vec2> joined(const Outlines& all) {
  std::vector<Vec2> polygon = all.front();
  for (auto next = all.begin() + 1; next != all.end(); ++next) {
    polygon.insert(polygon.end(), next->begin(), next->end());
    polygon.push_back(polygon.front());
  }
  return polygon;
}

// The part of a polygon on the side of the line through `point` that `side` points to.
std::vector<Vec2> cut(const std::vector<Vec2>& polygon, Vec2 point, Vec2 side) {
  std::vector<Vec2> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i];
    const Vec2 b = polygon[(i + 1) % polygon.size()];
    const double from = dot(a - point, side);
    const double to = dot(b - point, side);
    if (from >= 0) kept.push_back(a);
    if ((from < 0) != (to < 0)) kept.push_back(a + (b - a) * (from / (from - to)));
  }
  return kept;
}

void fill(Sketch& sketch, std::vector<Vec2> polygon, Color color) {
  const auto [low, high] = sketch.area();
  polygon = cut(cut(polygon, low, {1, 0}), low, {0, 1});
  polygon = cut(cut(polygon, high, {-1, 0}), high, {0, -1});
  if (polygon.size() > 2) {
    sketch.add(Stroke{.points = std::move(polygon), .closed = true, .fill = color});
  }
}

// perp(to - from) of the world, as it points on screen.
Vec2 free_side(const Camera& camera, Vec2 from, Vec2 to) {
  return normalize_or(perp(to - from), {}) * (camera.y_down ? 1.0 : -1.0);
}

// Small arrows that point the way in which a ball may pass, evenly along what shows of the wall.
void mark_one_way(Sketch& sketch, const Camera& camera, const std::vector<Vec2>& points,
                  double width) {
  std::vector<std::array<Vec2, 2>> parts;
  double whole = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (const auto part = clip(points[i - 1], points[i], sketch.area())) {
      parts.push_back({part->front(), part->back()});
      whole += length(part->back() - part->front());
    }
  }
  const int count = static_cast<int>(std::min(whole / 60 + 0.8, 200.0));
  if (count == 0) return;
  double next = whole / count / 2;
  for (const auto& [from, to] : parts) {
    const double span = length(to - from);
    const Vec2 side = free_side(camera, from, to);
    while (next < span) {
      const Vec2 at = from + (to - from) * (next / span);
      sketch.arrow(at - side * (width / 2 + 6), at + side * (width / 2 + 12), {palette::muted, 1});
      next += whole / count;
    }
    next -= span;
  }
}

void draw_line(Sketch& sketch, const Camera& camera, const Wall& wall, Vec2 b, Vec2 c) {
  if (b != c && !wall.one_way) {
    const auto corners = sketch.area().corners();
    fill(sketch, cut({corners.begin(), corners.end()}, b, -free_side(camera, b, c)),
         palette::faded(palette::wall, 26));
  }
  const double width = wall.thickness * camera.scale;
  if (const auto part = clip(b, c, sketch.area().grown(width / 2), true)) {
    sketch.polyline({part->front(), part->back()}, {palette::wall, std::max(width, 1.0)});
  }
  sketch.arrow(b, c, {palette::wall, 2.5});
}

// Keeps labels off the part of an outline that is near `anchor`.
void reserve_outline(Sketch& sketch, const std::vector<Vec2>& points, Vec2 anchor) {
  constexpr double spacing = 10;
  std::optional<Vec2> last;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto part = clip(points[i - 1], points[i], Rect{anchor, anchor}.grown(80));
    if (!part) continue;
    const Vec2 span = part->back() - part->front();
    const int steps = static_cast<int>(std::fmin(length(span) / spacing, 30)) + 1;
    for (int step = 0; step <= steps; ++step) {
      const Vec2 at = part->front() + span * (1.0 * step / steps);
      if (last && length(at - *last) < spacing / 2) continue;
      sketch.reserve(Rect{at, at}.grown(1));
      last = at;
    }
  }
}

void name_outline(Sketch& sketch, const std::vector<Vec2>& points, const std::string& name,
                  Color color, double gap) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (const auto part = clip(points[i - 1], points[i], sketch.area())) {
      const Vec2 anchor = (part->front() + part->back()) / 2;
      reserve_outline(sketch, points, anchor);
      sketch.label(anchor, elide(name, 14, longest_name), color, gap);
      return;
    }
  }
}

}  // namespace

void draw_wall(Sketch& sketch, const Camera& camera, const Wall& wall, const Pose& pose,
               bool named) {
  const Outlines all = pixels_of(camera, wall.shape, pose, wall.solid);
  const std::vector<Vec2>& points = all.front();
  const double width = std::max(wall.thickness * camera.scale, least_wall_width);
  const auto* circle = std::get_if<Circle>(&wall.shape);
  if (std::holds_alternative<Line>(wall.shape)) {
    draw_line(sketch, camera, wall, points[0], points[1]);
  } else if (circle != nullptr && circle->radius * camera.scale < 100) {
    const Disc disc{camera.to_pixels(pose.apply(circle->center)), circle->radius * camera.scale,
                    Pen{palette::wall, width},
                    wall.solid ? std::optional(palette::wall_fill) : std::nullopt};
    if (sketch.area().grown(disc.radius + width).contains(disc.center)) sketch.add(disc);
  } else {
    if (wall.solid) fill(sketch, joined(all), palette::wall_fill);
    for (const std::vector<Vec2>& subpath : all) sketch.polyline(subpath, {palette::wall, width});
  }
  for (const std::vector<Vec2>& subpath : all) {
    if (wall.one_way) mark_one_way(sketch, camera, subpath, width);
  }
  if (named) name_outline(sketch, points, wall.name, palette::wall, width / 2 + 5);
}

void draw_zone(Sketch& sketch, const Camera& camera, const Zone& zone, const Pose& pose,
               bool named) {
  const std::vector<Vec2> points = pixels_of(camera, shape_of(zone.region), pose).front();
  fill(sketch, points, palette::faded(palette::zone, zone.absorb ? 70 : 28));
  sketch.polyline(points, {palette::zone, 1.5, zone.absorb ? Dash::dotted : Dash::dashed});
  if (named) name_outline(sketch, points, zone.name, palette::zone, 5);
}

void draw_wrap(Sketch& sketch, const Camera& camera, const Box& wrap) {
  sketch.polyline(pixels_of(camera, wrap, {}).front(), {palette::muted, 1, Dash::dashed});
}

}  // namespace carom::draw
