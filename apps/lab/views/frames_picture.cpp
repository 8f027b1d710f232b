#include "views/frames_picture.hpp"

#include <algorithm>

#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

/// An observer who moves steadily, and passes the place of the impact as it happens.
struct Observer {
  std::string title;
  double velocity = 0;
  [[nodiscard]] double sees(double place, double time) const {
    return place - velocity * (time - swing_time / 2);
  }
};

/// The places that the ball and the bat reach, for this observer.
std::pair<double, double> reach(const FramesSetup& setup, const Observer& observer) {
  double low = -1;
  double high = 1;
  for (const double time : {0.0, swing_time}) {
    const SwingState state = swing_at(setup, time);
    low = std::min(low, observer.sees(state.ball_place, time));
    high = std::max(high, observer.sees(state.bat_place, time));
  }
  return {low, high};
}

struct Stage {
  Rect area;
  double origin = 0;  ///< the pixel of place 0
  double scale = 1;
  double arrow_scale = 1;
};

void draw_ground(Sketch& sketch, const Stage& stage, double zero, double floor) {
  const double u = magnification(sketch.size());
  const double pitch = 40 * u;
  sketch.line({stage.area.low.x, floor}, {stage.area.high.x, floor}, {palette::muted, 1.5 * u});
  const double first = zero - std::ceil((zero - stage.area.low.x) / pitch) * pitch;
  for (int mark = 0; first + mark * pitch < stage.area.high.x + pitch; ++mark) {
    const double x = first + mark * pitch;
    sketch.line({x, floor}, {x - 7 * u, floor + 8 * u}, {palette::muted, u});
  }
}

void draw_stage(Sketch& sketch, const Stage& stage, const Observer& observer,
                const SwingState& state, double time, const FramesValues& values, double before) {
  const double u = magnification(sketch.size());
  const Rect& area = stage.area;
  const auto x_of = [&](double place) {
    return stage.origin + observer.sees(place, time) * stage.scale;
  };
  sketch.set_area(area);
  sketch.rectangle(area, {}, palette::panel);
  write_fitted(sketch,
               {area.low + Vec2{10, 16} * u, observer.title, 14 * u, palette::ink, {}, true},
               area.size().x - 20 * u);
  sketch.add(Text{{area.center().x, area.high.y - 16 * u},
                  tr("ball before {}, after {}", shown(before - observer.velocity),
                     shown(values.ball_after - observer.velocity)),
                  15 * u,
                  palette::green,
                  Align::center,
                  true});
  const double y = area.center().y + (is_upright(sketch.size()) ? 34 : 28) * u;
  draw_ground(sketch, stage, x_of(0), y + 31 * u);
  const Vec2 ball{x_of(state.ball_place) - 16 * u, y};
  const Vec2 bat{x_of(state.bat_place) + 7 * u, y};
  sketch.add(Disc{ball, 16 * u, Pen{palette::ball, 2 * u}, palette::ball_fill});
  sketch.rectangle({bat - Vec2{7, 30} * u, bat + Vec2{7, 30} * u}, Pen{palette::wall, 2 * u},
                   palette::wall_fill);
  // Each arrow has a row to itself, so that its label does not jump about as the two pass.
  const auto arrow = [&](Vec2 body, double rise, double velocity, const std::string& name,
                         Color color) {
    const double seen = velocity - observer.velocity;
    const Vec2 from = body - Vec2{0, rise * u};
    sketch.line(body - Vec2{0, 16 * u}, from, {palette::light_grey, u, Dash::dotted});
    sketch.arrow(from, from + Vec2{seen * stage.arrow_scale, 0}, {color, 3 * u});
    sketch.add(Text{from - Vec2{0, 14 * u}, name + " " + shown(seen), 14 * u, color, Align::center,
                    true, true});
  };
  arrow(bat, 72, state.bat_velocity, tr("bat"), palette::wall);
  arrow(ball, 38, state.ball_velocity, tr("ball"), palette::ball);
}

void draw_stages(Sketch& sketch, const Rect& area, const FramesSetup& setup,
                 const FramesValues& values, double time) {
  const double u = magnification(sketch.size());
  const Vec2 panel = is_upright(sketch.size()) ? Vec2{area.size().x, (area.size().y - 6 * u) / 2}
                                               : Vec2{(area.size().x - 12 * u) / 2, area.size().y};
  const double width = panel.x;
  const std::array<Observer, 2> observers{
      {{tr("As the ground sees it"), 0},
       {setup.bat_mass ? tr("As the bat sees it, were it to keep its speed")
                       : tr("As the bat sees it"),
        setup.bat}}};
  const std::array reaches{reach(setup, observers[0]), reach(setup, observers[1])};
  const double span =
      std::max(reaches[0].second - reaches[0].first, reaches[1].second - reaches[1].first);
  const double fastest = std::max({1.0, std::abs(setup.ball), std::abs(setup.bat),
                                   std::abs(values.ball_after), std::abs(values.seen_before)});
  const SwingState state = swing_at(setup, time);
  for (std::size_t i = 0; i < observers.size(); ++i) {
    const Vec2 corner = i == 0 ? area.low : area.high - panel;
    const double scale = (width - 212 * u) / span;
    const Stage stage{{corner, corner + panel},
                      corner.x + width / 2 - (reaches[i].first + reaches[i].second) / 2 * scale,
                      scale,
                      88 * u / fastest};
    draw_stage(sketch, stage, observers[i], state, time, values, setup.ball);
  }
  sketch.set_area({{}, sketch.size()});
}

void explain(Sketch& sketch, Vec2 at, double width, const FramesSetup& setup,
             const FramesValues& values) {
  const double u = magnification(sketch.size());
  const bool upright = is_upright(sketch.size());
  const double letters = (upright ? 12 : 13) * u;
  const double indent = 78 * u;
  const auto line = [&](double number, const std::string& text, bool right) {
    const Color color = right ? palette::green : palette::ink;
    sketch.add(
        Text{at + Vec2{indent - 14 * u, 0}, shown(number), 16 * u, color, Align::right, true});
    at.y = write_paragraph(sketch, {at + Vec2{indent, 0}, text, letters, color}, width - indent) +
           (upright ? 4 : 8) * u;
  };
  if (!values.hits) {
    line(values.ball_after,
         tr("The ball and the bat do not approach each other: there is no impact."), true);
    return;
  }
  line(values.bat_ignored, tr("Ignores the bat's speed: true only of a fixed wall."), false);
  line(values.seen_after,
       tr("What the bat sees: the ball comes at {} and leaves at this. The bat's own speed is "
          "still to be added.",
          shown(values.seen_before)),
       false);
  line(values.ball_after,
       tr("The true result, on the ground: {} plus the bat's {}.", shown(values.seen_after),
          shown(setup.bat)),
       true);
  write_paragraph(sketch,
                  {at,
                   setup.bat_mass ? tr("A free bat pays with its own energy, and goes on at {}. As "
                                       "its mass grows, the result tends to {}.",
                                       shown(values.bat_after), shown(values.driven_after))
                                  : tr("The energy comes from whatever drives the bat: the impulse "
                                       "times the bat's velocity."),
                   letters, palette::muted},
                  width);
}

}  // namespace

Picture frames_picture(const FramesSetup& setup, double time, bool paused, Vec2 size) {
  Sketch sketch(size, tr("Frames"));
  const double u = magnification(size);
  const FramesValues values = frames_values(setup);
  write_title(
      sketch,
      tr("A ball at {}, a bat at {}: one impact, seen twice", shown(setup.ball), shown(setup.bat)),
      paused, size.x - 14 * u);
  const bool upright = is_upright(size);
  const double below = size.y - (upright ? 338 : 176) * u;
  draw_stages(sketch, {{14 * u, 36 * u}, {size.x - 14 * u, below}}, setup, values, time);
  const Vec2 list =
      upright ? Vec2{14 * u, size.y - 128 * u} : Vec2{size.x - 284 * u, below + 10 * u};
  explain(sketch, {upright ? 4 * u : 14 * u, below + (upright ? 16 : 22) * u},
          upright ? size.x - 12 * u : list.x - 40 * u, setup, values);
  sketch.list(
      list, size.x - 14 * u - list.x,
      {{tr("restitution e"), shown(setup.restitution)},
       {tr("bat's mass (ball: 1)"), setup.bat_mass ? shown(*setup.bat_mass) : tr("infinite")},
       {tr("impulse on the ball"), shown(values.impulse)},
       {tr("× bat's mean velocity"), shown(values.mean_bat_velocity)},
       {tr("= work of the bat"), shown(values.work)},
       {tr("ball's energy before"), shown(values.energy_before)},
       {tr("ball's energy after"), shown(values.energy_after)},
       {tr("lost in the impact"), shown(values.lost)}},
      (upright ? 10.5 : 13) * u);
  return sketch.finish();
}

}  // namespace carom::lab
