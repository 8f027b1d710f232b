#include "views/frames_picture.hpp"

#include <algorithm>

#include "views/lettering.hpp"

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
  sketch.add(Text{area.low + Vec2{10, 16} * u, observer.title, 14 * u, palette::ink, {}, true});
  sketch.add(Text{{area.center().x, area.high.y - 16 * u},
                  "ball before " + shown(before - observer.velocity) + ", after " +
                      shown(values.ball_after - observer.velocity),
                  15 * u,
                  palette::green,
                  Align::center,
                  true});
  const double y = area.center().y + 28 * u;
  draw_ground(sketch, stage, x_of(0), y + 36 * u);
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
  arrow(bat, 72, state.bat_velocity, "bat", palette::wall);
  arrow(ball, 38, state.ball_velocity, "ball", palette::ball);
}

void draw_stages(Sketch& sketch, const Rect& area, const FramesSetup& setup,
                 const FramesValues& values, double time) {
  const double u = magnification(sketch.size());
  const double width = (area.size().x - 12 * u) / 2;
  const std::array<Observer, 2> observers{
      {{"As the ground sees it", 0},
       {setup.bat_mass ? "As the bat sees it, were it to keep its speed" : "As the bat sees it",
        setup.bat}}};
  const std::array reaches{reach(setup, observers[0]), reach(setup, observers[1])};
  const double span =
      std::max(reaches[0].second - reaches[0].first, reaches[1].second - reaches[1].first);
  const double fastest = std::max({1.0, std::abs(setup.ball), std::abs(setup.bat),
                                   std::abs(values.ball_after), std::abs(values.seen_before)});
  const SwingState state = swing_at(setup, time);
  for (std::size_t i = 0; i < observers.size(); ++i) {
    const double left = i == 0 ? area.low.x : area.high.x - width;
    const double scale = (width - 212 * u) / span;
    const Stage stage{{{left, area.low.y}, {left + width, area.high.y}},
                      left + width / 2 - (reaches[i].first + reaches[i].second) / 2 * scale,
                      scale,
                      88 * u / fastest};
    draw_stage(sketch, stage, observers[i], state, time, values, setup.ball);
  }
  sketch.set_area({{}, sketch.size()});
}

void explain(Sketch& sketch, Vec2 at, double width, const FramesSetup& setup,
             const FramesValues& values) {
  const double u = magnification(sketch.size());
  const auto line = [&](double number, const std::string& text, bool right) {
    const Color color = right ? palette::green : palette::ink;
    sketch.add(Text{at + Vec2{64 * u, 0}, shown(number), 16 * u, color, Align::right, true});
    at.y = write_paragraph(sketch, {at + Vec2{78 * u, 0}, text, 13 * u, color}, width - 78 * u) +
           8 * u;
  };
  if (!values.hits) {
    line(values.ball_after, "The ball and the bat do not approach each other: there is no impact.",
         true);
    return;
  }
  line(values.bat_ignored, "Ignores the bat's speed: true only of a fixed wall.", false);
  line(values.seen_after,
       "What the bat sees: the ball comes at " + shown(values.seen_before) +
           " and leaves at this. The bat's own speed is still to be added.",
       false);
  line(values.ball_after,
       "The true result, on the ground: " + shown(values.seen_after) + " plus the bat's " +
           shown(setup.bat) + ".",
       true);
  write_paragraph(
      sketch,
      {at,
       setup.bat_mass
           ? "A free bat pays with its own energy, and goes on at " + shown(values.bat_after) +
                 ". As its mass grows, the result tends to " + shown(values.driven_after) + "."
           : "The energy comes from whatever drives the bat: the impulse times the bat's velocity.",
       13 * u, palette::muted},
      width);
}

}  // namespace

Picture frames_picture(const FramesSetup& setup, double time, bool paused, Vec2 size) {
  Sketch sketch(size, "Frames");
  const double u = magnification(size);
  const FramesValues values = frames_values(setup);
  write_title(sketch,
              "A ball at " + shown(setup.ball) + ", a bat at " + shown(setup.bat) +
                  ": one impact, seen twice",
              paused);
  const double below = size.y - 176 * u;
  draw_stages(sketch, {{14 * u, 40 * u}, {size.x - 14 * u, below}}, setup, values, time);
  const double list_left = size.x - 284 * u;
  explain(sketch, {14 * u, below + 22 * u}, list_left - 40 * u, setup, values);
  sketch.list({list_left, below + 10 * u}, 270 * u,
              {{"restitution e", shown(setup.restitution)},
               {"bat's mass (ball: 1)", setup.bat_mass ? shown(*setup.bat_mass) : "endless"},
               {"impulse on the ball", shown(values.impulse)},
               {"× bat's mean velocity", shown(values.mean_bat_velocity)},
               {"= work of the bat", shown(values.work)},
               {"ball's energy before", shown(values.energy_before)},
               {"ball's energy after", shown(values.energy_after)},
               {"lost in the impact", shown(values.lost)}},
              13 * u);
  return sketch.finish();
}

}  // namespace carom::lab
