#include "views/table_picture.hpp"

#include "draw/plot.hpp"
#include "views/lettering.hpp"

namespace carom::lab {
namespace {

using namespace draw;

constexpr double table_length = 2.8;

void draw_lane(Sketch& sketch, const Rect& area, const char* title, Color color, SlideSample now) {
  const double u = magnification(sketch.size());
  sketch.set_area(area);
  sketch.rectangle(area, {}, palette::panel);
  sketch.add(Text{area.low + Vec2{10, 14} * u, title, 13 * u, color, {}, true});
  const Vec2 centre{area.low.x + 30 * u + now.distance / table_length * (area.size().x - 60 * u),
                    area.high.y - 21 * u};
  sketch.add(Disc{centre, 15 * u, Pen{color, 2 * u}, palette::faded(color, 40)});
  sketch.arrow(centre, centre + Vec2{now.velocity * 120 * u, 0}, {palette::ink, 2 * u});
}

void draw_velocities(Sketch& sketch, const Rect& area, const Slide& slide, double time) {
  const double u = magnification(sketch.size());
  Series exact{"exact", {}, Pen{palette::green, 3 * u}};
  for (const SlideSample& sample : slide.exact) {
    exact.points.push_back({sample.time, sample.velocity});
  }
  Series by_frames{"frame by frame", {}, Pen{palette::orange, 1.5 * u}};
  for (const SlideSample& sample : slide.by_frames) {
    if (sample.time > 0) by_frames.points.push_back({sample.time, by_frames.points.back().y});
    by_frames.points.push_back({sample.time, sample.velocity});
  }
  const Range velocities{-0.5, 1.09 * table_speed};
  sketch.set_area(area);
  const PlotFrame frame = draw_plot(sketch, area,
                                    {.x = {"time, s", Range{0, table_time}},
                                     .y = {"velocity, m/s", velocities},
                                     .series = {exact, by_frames},
                                     .text_size = 12 * u});
  sketch.line(frame.to_pixels({time, velocities.low}), frame.to_pixels({time, velocities.high}),
              {palette::muted, u, Dash::dotted});
}

void write_accounts(Sketch& sketch, const Rect& area, const Slide& slide, double time) {
  const double u = magnification(sketch.size());
  const double width = area.size().x;
  sketch.set_area(area);
  double y = sketch.list(area.low, width,
                         {{"deceleration, m/s²", shown(slide.deceleration)},
                          {"exact: stops after, m", shown(slide.exact.back().distance)},
                          {"exact: velocity", shown(sample_at(slide.exact, time).velocity)},
                          {"by frames: velocity", shown(sample_at(slide.by_frames, time).velocity)},
                          {"by frames: reversals", std::to_string(slide.reversals)}},
                         13 * u);
  const auto say = [&](const char* words, Color color) {
    y = write_paragraph(sketch, {{area.low.x, y + 12 * u}, words, 13 * u, color}, width);
  };
  say("While contact lasts, friction may be an acceleration, if it ends at the instant of the "
      "stop.",
      palette::green);
  say(slide.reversals > 0
          ? "Subtracted in every frame, it overshoots zero: the ball turns back and jitters."
          : "Subtracted in every frame, it lands on zero here only by luck.",
      palette::orange);
}

}  // namespace

Picture table_picture(const Slide& slide, double time, bool paused, Vec2 size) {
  Sketch sketch(size, "Friction on a table");
  const double u = magnification(size);
  write_title(sketch, "Friction stops a ball, and never reverses it", paused);
  const double left = 14 * u;
  const double right = size.x - left;
  draw_lane(sketch, {{left, 40 * u}, {right, 104 * u}}, "Exact", palette::green,
            sample_at(slide.exact, time));
  draw_lane(sketch, {{left, 110 * u}, {right, 174 * u}}, "Frame by frame, at 10 a second",
            palette::orange, sample_at(slide.by_frames, time));
  const double split = right - 300 * u;
  const double bottom = size.y - 4 * u;
  draw_velocities(sketch, {{left, 184 * u}, {split - 20 * u, bottom}}, slide, time);
  write_accounts(sketch, {{split, 194 * u}, {right, bottom}}, slide, time);
  return sketch.finish();
}

}  // namespace carom::lab
