#include "views/table_picture.hpp"

#include "draw/plot.hpp"
#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

constexpr double table_length = 2.8;

void draw_lane(Sketch& sketch, const Rect& area, const std::string& title, Color color,
               SlideSample now) {
  const double u = magnification(sketch.size());
  sketch.set_area(area);
  sketch.rectangle(area, {}, palette::panel);
  sketch.add(Text{area.low + Vec2{10, 14} * u, title, 13 * u, color, {}, true});
  const Vec2 centre{area.low.x + 30 * u + now.distance / table_length * (area.size().x - 60 * u),
                    area.high.y - 21 * u};
  sketch.add(Disc{centre, 15 * u, Pen{color, 2 * u}, palette::faded(color, 40)});
  sketch.arrow(centre, centre + Vec2{now.velocity * 0.14 * area.size().x, 0},
               {palette::ink, 2 * u});
}

void draw_velocities(Sketch& sketch, const Rect& area, const Slide& slide, double time) {
  const double u = magnification(sketch.size());
  Series exact{tr("exact"), {}, Pen{palette::green, 3 * u}};
  for (const SlideSample& sample : slide.exact) {
    exact.points.push_back({sample.time, sample.velocity});
  }
  Series by_frames{tr("frame by frame"), {}, Pen{palette::orange, 1.5 * u}};
  for (const SlideSample& sample : slide.by_frames) {
    if (sample.time > 0) by_frames.points.push_back({sample.time, by_frames.points.back().y});
    by_frames.points.push_back({sample.time, sample.velocity});
  }
  const Range velocities{-0.5, 1.09 * table_speed};
  sketch.set_area(area);
  const PlotFrame frame = draw_plot(sketch, area,
                                    {.x = {tr("time, s"), Range{0, table_time}},
                                     .y = {tr("velocity, m/s"), velocities},
                                     .series = {exact, by_frames},
                                     .text_size = 12 * u});
  sketch.line(frame.to_pixels({time, velocities.low}), frame.to_pixels({time, velocities.high}),
              {palette::muted, u, Dash::dotted});
}

void write_accounts(Sketch& sketch, const Rect& area, const Slide& slide, double time) {
  const double u = magnification(sketch.size());
  const double width = area.size().x;
  sketch.set_area(area);
  double y =
      sketch.list(area.low, width,
                  {{tr("deceleration, m/s²"), shown(slide.deceleration)},
                   {tr("exact: stops after, m"), shown(slide.exact.back().distance)},
                   {tr("exact: velocity"), shown(sample_at(slide.exact, time).velocity)},
                   {tr("by frames: velocity"), shown(sample_at(slide.by_frames, time).velocity)},
                   {tr("by frames: reversals"), std::to_string(slide.reversals)}},
                  13 * u);
  const auto say = [&](const std::string& words, Color color) {
    y = write_paragraph(sketch, {{area.low.x, y + 12 * u}, words, 13 * u, color}, width);
  };
  say(tr("While contact lasts, friction may be an acceleration, if it ends at the instant of the "
         "stop."),
      palette::green);
  say(slide.reversals > 0
          ? tr("Subtracted in every frame, it overshoots zero: the ball turns back and jitters.")
          : tr("Subtracted in every frame, it lands on zero here only by luck."),
      palette::orange);
}

}  // namespace

Picture table_picture(const Slide& slide, double time, bool paused, Vec2 size) {
  Sketch sketch(size, tr("Friction on a table"));
  const double u = magnification(size);
  write_title(sketch, tr("Friction stops a ball, and never reverses it"), paused, size.x - 14 * u);
  const double left = 14 * u;
  const double right = size.x - left;
  draw_lane(sketch, {{left, 40 * u}, {right, 104 * u}}, tr("Exact"), palette::green,
            sample_at(slide.exact, time));
  draw_lane(sketch, {{left, 110 * u}, {right, 174 * u}}, tr("Frame by frame, at 10 a second"),
            palette::orange, sample_at(slide.by_frames, time));
  const Vec2 end{right, size.y - 4 * u};
  if (is_upright(size)) {
    const double split = end.y - 280 * u;
    draw_velocities(sketch, {{left, 184 * u}, {right, split - 10 * u}}, slide, time);
    write_accounts(sketch, {{left, split}, end}, slide, time);
  } else {
    const double split = right - 300 * u;
    draw_velocities(sketch, {{left, 184 * u}, {split - 20 * u, end.y}}, slide, time);
    write_accounts(sketch, {{split, 194 * u}, end}, slide, time);
  }
  return sketch.finish();
}

}  // namespace carom::lab
