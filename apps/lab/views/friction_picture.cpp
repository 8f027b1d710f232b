#include "views/friction_picture.hpp"

#include <algorithm>
#include <numbers>

#include "draw/camera.hpp"
#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

/// On the screen, for an angle that is anticlockwise with y up.
Vec2 towards(double angle) { return {std::cos(angle), -std::sin(angle)}; }

void draw_floor(Sketch& sketch, const Rect& area, double y) {
  sketch.set_area(area);
  sketch.rectangle(area, {}, palette::panel);
  sketch.rectangle({{area.low.x, y}, area.high}, {}, palette::wall_fill);
  sketch.line({area.low.x, y}, {area.high.x, y}, {palette::wall, 2 * magnification(sketch.size())});
}

void draw_flight(Sketch& sketch, const Rect& area, const Throw& flight, double time) {
  const double u = magnification(sketch.size());
  Rect bounds{{-throw_radius, 0}, {throw_radius, throw_drop + 2 * throw_radius}};
  for (const Vec2 point : flight.path) bounds = bounds.with(point);
  for (const Vec2 point : flight.smooth_path) bounds = bounds.with(point);
  Camera camera = Camera::fit({bounds.low, bounds.high}, sketch.size(),
                              {area.low + Vec2{24, 34} * u, area.high - Vec2{24, 30} * u}, false);
  const double floor = area.high.y - 30 * u;
  camera.pan({0, floor - camera.to_pixels({}).y});
  draw_floor(sketch, area, floor);
  const auto draw_path = [&](std::vector<Vec2> points, const Pen& pen) {
    for (Vec2& point : points) point = camera.to_pixels(point);
    sketch.polyline(points, pen);
  };
  const Pen rough{palette::green, 2.5 * u};
  const Pen smooth{palette::muted, 1.5 * u, Dash::dashed};
  draw_path(flight.smooth_path, smooth);
  draw_path(flight.path, rough);
  sketch.list({area.high.x - 150 * u, area.low.y + 4 * u}, 145 * u,
              {{tr("this throw"), "", rough}, {tr("without friction"), "", smooth}}, 12 * u);
  sketch.add(Text{area.low + Vec2{10, 16} * u,
                  tr("The throw, in slow motion"),
                  13 * u,
                  palette::ink,
                  {},
                  true});
  const Vec2 touch = camera.to_pixels(flight.touch);
  sketch.point(touch, palette::ink, {}, 3 * u);
  sketch.add(
      Text{touch + Vec2{0, 15 * u}, tr("first impact"), 12 * u, palette::ink, Align::center});
  const ThrowSample now = flight.at(time);
  const Vec2 centre = camera.to_pixels(now.position);
  const double radius = throw_radius * camera.scale;
  sketch.add(Disc{centre, radius, Pen{palette::ball, 2 * u}, palette::ball_fill});
  sketch.line(centre, centre + towards(now.angle) * radius, {palette::ball, 2.5 * u});
}

void draw_spin(Sketch& sketch, Vec2 centre, double radius, double spin) {
  if (std::abs(spin) < 1e-9) return;
  const Pen pen{palette::magenta, 2 * magnification(sketch.size())};
  const double sweep = std::copysign(std::min(0.9 + std::abs(spin) / 8, 4.0), spin);
  const auto along = [&](double part) {
    return centre + towards(std::numbers::pi / 2 + sweep * (part - 0.5)) * radius;
  };
  std::vector<Vec2> arc;
  for (int i = 0; i <= 24; ++i) arc.push_back(along(i / 24.0));
  sketch.polyline(arc, pen);
  const double end = std::numbers::pi / 2 + sweep / 2;
  const Vec2 onward = towards(end + std::copysign(std::numbers::pi / 2, spin));
  sketch.arrow(arc.back(), arc.back() + onward * (7 * pen.width), pen);
}

void draw_impulses(Sketch& sketch, const Rect& area, const Throw& flight) {
  const double u = magnification(sketch.size());
  const Vec2 touch{area.center().x, area.high.y - 30 * u};
  draw_floor(sketch, area, touch.y);
  sketch.add(Text{area.low + Vec2{10, 16} * u,
                  tr("Impulses of the first impact"),
                  13 * u,
                  palette::ink,
                  {},
                  true});
  // The scale is that of the largest impulse, at e = 1, so that lowering e shortens the arrow.
  const double height = area.size().y - 90 * u;
  const double scale = height / (2 * std::abs(flight.velocity_before.y));
  const Vec2 normal{0, -flight.result.normal_impulse * scale};
  const Vec2 along{flight.impulse_along * scale, 0};
  const Vec2 rim{flight.setup.friction * height, 0};
  const Vec2 top = touch - Vec2{0, height};
  const double radius = 0.27 * height;
  const Vec2 centre = touch - Vec2{0, radius};
  sketch.add(Disc{centre, radius, Pen{palette::ball, 1.5 * u}, palette::ball_fill});
  const Rect inside = area.grown(-2 * u);
  std::vector<Vec2> cone{touch};
  if (const auto edge = clip(touch, top + rim, inside)) {
    const Vec2 end = (*edge)[1];
    cone = {touch, end, {end.x, top.y}, {2 * touch.x - end.x, top.y}, {2 * touch.x - end.x, end.y}};
    sketch.label({end.x, top.y + 8 * u}, tr("friction cone"), palette::orange, 8 * u);
  }
  sketch.add(Stroke{cone, true, {}, palette::faded(palette::orange, 50)});
  for (const Vec2 side : {rim, rim * -1.0}) {
    sketch.line(touch, top + side, {palette::orange, 1.5 * u, Dash::dashed});
  }
  sketch.line(touch + normal, touch + normal + along, {palette::muted, u, Dash::dotted});
  sketch.line(touch + along, touch + normal + along, {palette::muted, u, Dash::dotted});
  sketch.arrow(touch, touch + normal + along, {palette::ink, 1.5 * u}, tr("sum"));
  sketch.arrow(touch, touch + normal, {palette::blue, 3 * u}, tr("normal"));
  sketch.arrow(touch, touch + along, {palette::red, 3 * u});
  sketch.add(
      Text{touch + along + Vec2{0, 15 * u}, tr("friction"), 13 * u, palette::red, Align::center});
  draw_spin(sketch, centre, radius * 0.7, flight.result.spin);
  sketch.label(centre + Vec2{radius, 0}, tr("spin after"), palette::magenta, 6 * u);
}

std::string friction_verdict(const Throw& flight) {
  if (flight.setup.friction == 0) return tr("No friction: speed and spin are kept.");
  if (std::abs(flight.slip_before) < 1e-9)
    return tr("The ball does not slip, so friction has nothing to do.");
  return flight.grips() ? tr("It grips: the slip ends, and the sum lies inside the cone.")
                        : tr("It slides: friction is at its limit, the edge of the cone.");
}

void write_accounts(Sketch& sketch, const Rect& area, const Throw& flight) {
  const double u = magnification(sketch.size());
  const bool upright = is_upright(sketch.size());
  const double width = upright ? area.size().x : (area.size().x - 30 * u) / 2;
  const auto column = [&](Vec2 at, const std::string& title, Color color,
                          const std::vector<Entry>& rows, const std::string& verdict) {
    sketch.add(Text{at + Vec2{0, 10 * u}, title, 14 * u, color, {}, true});
    const double below = sketch.list(at + Vec2{0, 24 * u}, width, rows, 13 * u);
    write_paragraph(sketch, {{at.x, below + 14 * u}, verdict, 13 * u, color}, width);
  };
  const auto change = [](double from, double to) { return shown(from) + " → " + shown(to); };
  const ImpactResult& after = flight.result;
  column(area.low, tr("Restitution acts along the normal"), palette::blue,
         {{tr("restitution e"), shown(flight.setup.restitution)},
          {tr("normal impulse, N s"), shown(after.normal_impulse)},
          {tr("upward speed, m/s"), change(flight.velocity_before.y, after.velocity.y)}},
         tr("It sets how high the ball rises: both paths are equally high. By itself it changes "
            "neither the speed along the floor nor the spin."));
  column({area.high.x - width, area.low.y + (upright ? 150 * u : 0)},
         tr("Friction acts along the floor"), palette::red,
         {{tr("friction μ"), shown(flight.setup.friction)},
          {tr("limit, μ × normal impulse"), shown(flight.limit)},
          {tr("friction impulse, N s"), shown(flight.impulse_along)},
          {tr("speed along the floor, m/s"), change(flight.velocity_before.x, after.velocity.x)},
          {tr("spin, rad/s anticlockwise"), change(flight.setup.spin, after.spin)}},
         friction_verdict(flight));
}

/// All of the throw, within `area`.
void draw_throw(Sketch& sketch, const Rect& area, const Throw& flight, double time) {
  const double u = magnification(sketch.size());
  const bool upright = is_upright(sketch.size());
  const double below = area.high.y - (upright ? 326 : 166) * u;
  if (upright) {
    const double split = area.low.y + 0.42 * (below - area.low.y);
    draw_flight(sketch, {area.low, {area.high.x, split - 6 * u}}, flight, time);
    draw_impulses(sketch, {{area.low.x, split}, {area.high.x, below}}, flight);
  } else {
    const double split = area.high.x - 0.34 * area.size().x;
    draw_flight(sketch, {area.low, {split - 12 * u, below}}, flight, time);
    draw_impulses(sketch, {{split, area.low.y}, {area.high.x, below}}, flight);
  }
  sketch.set_area(area);
  write_accounts(sketch, {{area.low.x, below + 6 * u}, area.high}, flight);
}

}  // namespace

Picture friction_picture(const Throw& flight, double time, bool paused, Vec2 size) {
  Sketch sketch(size, tr("Friction"));
  const double u = magnification(size);
  sketch.set_label_size(13 * u);
  write_title(sketch, tr("Restitution is not friction"), paused, size.x - 14 * u);
  draw_throw(sketch, {{14 * u, 40 * u}, size - Vec2{14, 4} * u}, flight, time);
  return sketch.finish();
}

}  // namespace carom::lab
