#include "views/momentum_picture.hpp"

#include <algorithm>

#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

constexpr std::array ball_colors{palette::blue, palette::orange};
constexpr std::array ball_names{"A", "B"};

/// Before and after stand side by side: the balls above, their momenta below.
struct PairPage {
  Rect balls;
  Rect momenta;
  Vec2 to_after;
  Rect verdict;
  Rect list;
};

PairPage pair_page(Vec2 size) {
  const double u = magnification(size);
  const bool upright = is_upright(size);
  const double right = upright ? size.x - 8 * u : size.x - 290 * u;
  const double bottom = upright ? size.y - 350 * u : size.y - 50 * u;
  const double left = 8 * u;
  const double width = (right - left - 6 * u) / 2;
  const double split = 38 * u + 0.62 * (bottom - 38 * u);
  return {{{left, 38 * u}, {left + width, split}},
          {{left, split + 6 * u}, {left + width, bottom}},
          {width + 6 * u, 0},
          {{14 * u, bottom + 15 * u}, {right - 6 * u, size.y}},
          upright ? Rect{{14 * u, bottom + 84 * u}, size - Vec2{14 * u, 0}}
                  : Rect{{right + 18 * u, 36 * u}, size - Vec2{12 * u, 0}}};
}

Rect moved(const Rect& area, Vec2 by) { return {area.low + by, area.high + by}; }

void start_panel(Sketch& sketch, const Rect& area, const std::string& title) {
  const double u = magnification(sketch.size());
  sketch.set_area(area);
  sketch.rectangle(area, {}, palette::panel);
  write_fitted(sketch, {area.low + Vec2{8, 14} * u, title, 13 * u, palette::ink, {}, true},
               area.size().x - 16 * u);
}

// The usual sign of a centre of mass: a disc with two dark quarters.
void draw_center_of_mass(Sketch& sketch, Vec2 at, double radius) {
  sketch.add(Disc{at, radius, Pen{palette::ink, radius / 5}, palette::paper});
  for (const double reach : {radius, -radius}) {
    const Vec2 corner = Vec2{reach, reach} / std::sqrt(2.0);
    sketch.add(Stroke{
        {at, at + Vec2{reach, 0}, at + corner, at + Vec2{0, reach}}, true, {}, palette::ink});
  }
}

void draw_pair(Sketch& sketch, const Camera& camera, const PairSetup& setup, Vec2 center_of_mass,
               const PairMoment& moment) {
  const double u = magnification(sketch.size());
  const auto arrow = [&](Vec2 from, Vec2 velocity, const Pen& pen, const std::string& name) {
    sketch.arrow(camera.to_pixels(from), camera.to_pixels(from + velocity * setup.arrow_time), pen,
                 name);
  };
  sketch.endless_line(camera.to_pixels(setup.center(0)), camera.to_pixels(setup.center(1)),
                      {palette::muted, u, Dash::dotted});
  for (std::size_t i = 0; i < 2; ++i) {
    sketch.add(Disc{camera.to_pixels(setup.center(i)),
                    std::max(setup.balls.at(i).radius * camera.scale, 2 * u),
                    Pen{ball_colors.at(i), 1.5 * u}, palette::faded(ball_colors.at(i), 35)});
  }
  for (std::size_t i = 0; i < 2; ++i) {
    arrow(setup.center(i), moment.velocities.at(i), {ball_colors.at(i), 3 * u}, ball_names.at(i));
  }
  arrow(center_of_mass, moment.drift, {palette::ink, 1.5 * u}, "w");
  draw_center_of_mass(sketch, camera.to_pixels(center_of_mass), 6 * u);
}

void draw_momenta(Sketch& sketch, const Camera& camera, const PairMoment& moment) {
  const double u = magnification(sketch.size());
  const Vec2 start = camera.to_pixels({});
  const Vec2 joint = camera.to_pixels(moment.momenta[0]);
  const Vec2 end = camera.to_pixels(moment.momentum);
  // Momenta along one line would hide one another.
  const bool in_line = std::abs(cross(joint - start, end - joint)) <=
                       4 * u * std::max(length(joint - start), length(end - joint));
  const Vec2 aside =
      in_line ? perp(normalize_or(joint == start ? end - start : joint - start, {1, 0})) * (12 * u)
              : Vec2{};
  sketch.arrow(start + aside, end + aside, {palette::green, 4 * u}, tr("total"));
  sketch.arrow(start - aside, joint - aside, {ball_colors[0], 2.5 * u}, ball_names[0]);
  sketch.arrow(joint, end, {ball_colors[1], 2.5 * u}, ball_names[1]);
}

Camera momenta_camera(const PairValues& values, const Rect& area, Vec2 size, bool y_down) {
  const double u = magnification(size);
  Rect bounds{};
  for (const PairMoment& moment : {values.before, values.after}) {
    bounds = bounds.with(moment.momenta[0]).with(moment.momentum);
  }
  return Camera::fit({bounds.low, bounds.high}, size,
                     {area.low + Vec2{24, 42} * u, area.high - Vec2{24, 22} * u}, y_down);
}

std::vector<Entry> pair_entries(const PairSetup& setup, const PairValues& values, double u) {
  const double scale = values.momentum_scale;
  const double speed = length(values.before.velocities[0]) + length(values.before.velocities[1]);
  const Pen first{ball_colors[0], 3 * u};
  const Pen second{ball_colors[1], 3 * u};
  const Pen total{palette::green, 4 * u};
  const auto& [before, after] = std::tie(values.before, values.after);
  return {{tr("masses of A and B"),
           shown(setup.balls[0].mass, 0) + ", " + shown(setup.balls[1].mass, 0)},
          {tr("restitution e"), shown(setup.restitution)},
          {tr("A before"), shown(before.velocities[0], speed), first},
          {tr("A after"), shown(after.velocities[0], speed), first},
          {tr("B before"), shown(before.velocities[1], speed), second},
          {tr("B after"), shown(after.velocities[1], speed), second},
          {tr("w, of the centre of mass"), shown(before.drift, speed), Pen{palette::ink, 1.5 * u}},
          {tr("impulse on A"), shown(after.momenta[0] - before.momenta[0], scale)},
          {tr("impulse on B"), shown(after.momenta[1] - before.momenta[1], scale)},
          {tr("momentum before"), shown(before.momentum, scale), total},
          {tr("momentum after"), shown(after.momentum, scale), total},
          {tr("energy of translation"),
           shown(before.energy, 0) + " → " + shown(after.energy, before.energy)}};
}

std::string pair_verdict(const PairSetup& setup, const PairValues& values) {
  if (!values.conserved) {
    return tr("A third body took part at the same instant, so the momentum of these two changed.");
  }
  if (values.rubbed) {
    return tr(
        "Friction also acted: it turns some energy into spin and heat. Its impulses too are equal "
        "and opposite, so the total momentum stays.");
  }
  if (!values.hits && !setup.recorded) {
    return tr("The balls do not approach each other: there is no impact. Drag an arrow's tip.");
  }
  return tr(
      "The impulses are equal and opposite, so the total momentum stays, and the centre of mass "
      "goes on at w. Energy stays only if e = 1.");
}

}  // namespace

Rect pair_area(Vec2 size) { return pair_page(size).balls; }

Camera pair_camera(const PairSetup& setup, Vec2 size) {
  const double u = magnification(size);
  const PairValues values = pair_values(setup);
  Rect bounds{};
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 center = setup.center(i);
    const Vec2 corner = Vec2{1, 1} * setup.balls.at(i).radius;
    bounds = bounds.with(center - corner).with(center + corner);
    for (const PairMoment& moment : {values.before, values.after}) {
      bounds = bounds.with(center + moment.velocities.at(i) * setup.arrow_time);
    }
  }
  const Rect area = pair_area(size);
  return Camera::fit({bounds.low, bounds.high}, size,
                     {area.low + Vec2{20, 44} * u, area.high - Vec2{20, 24} * u}, setup.y_down);
}

Picture momentum_picture(const PairSetup& setup, const Camera& camera,
                         std::optional<PairHandle> selected) {
  Sketch sketch(camera.size, tr("Momentum"));
  const double u = magnification(camera.size);
  const PairPage page = pair_page(camera.size);
  const PairValues values = pair_values(setup);
  sketch.set_label_size(14 * u);
  std::string title = tr("Two balls keep their momentum");
  if (!setup.caption.empty()) {
    title = setup.recorded ? setup.caption : tr("Changed: {}", setup.caption);
  }
  write_title(sketch, showable(title), false, camera.size.x - 14 * u);
  for (const bool after : {false, true}) {
    const Vec2 shift = after ? page.to_after : Vec2{};
    const PairMoment& moment = after ? values.after : values.before;
    Camera shifted = camera;
    shifted.pan(shift);
    start_panel(sketch, moved(page.balls, shift),
                after ? tr("Velocities after") : tr("Velocities before"));
    draw_pair(sketch, shifted, setup, values.center_of_mass, moment);
    const Rect below = moved(page.momenta, shift);
    start_panel(sketch, below, after ? tr("Momentum after") : tr("Momentum before"));
    draw_momenta(sketch, momenta_camera(values, below, camera.size, setup.y_down), moment);
  }
  for (const PairHandle tip :
       {PairHandle::first_tip, PairHandle::second_tip, PairHandle::second_ball}) {
    if (!selected || (tip == PairHandle::second_ball && tip != selected)) continue;
    draw_grip(sketch, camera.to_pixels(setup.point(tip)), tip == selected);
  }
  sketch.set_area({{}, camera.size});
  write_paragraph(sketch, {page.verdict.low, pair_verdict(setup, values), 13 * u, palette::ink},
                  page.verdict.size().x);
  sketch.list(page.list.low, page.list.size().x, pair_entries(setup, values, u), 13.5 * u);
  return sketch.finish();
}

}  // namespace carom::lab
