#include "views/gas_picture.hpp"

#include <algorithm>
#include <cmath>

#include "draw/plot.hpp"
#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

constexpr double wall_depth = 0.25;
constexpr double rod_length = 0.9;

struct GasPage {
  Rect vessel;
  Rect list;
  Rect sentence;
  Rect speeds;
  Rect history;
};

GasPage gas_page(Vec2 size) {
  const double u = magnification(size);
  const double left = 8 * u;
  const Vec2 end = size - Vec2{8, 4} * u;
  if (is_upright(size)) {
    const double plots = 410 * u;
    const double middle = (plots + end.y) / 2;
    return {{{left, 38 * u}, {end.x, 222 * u}},
            {{14 * u, 238 * u}, {end.x - 6 * u, 340 * u}},
            {{14 * u, 350 * u}, {end.x - 6 * u, plots}},
            {{left, plots}, {end.x, middle}},
            {{left, middle}, end}};
  }
  const Vec2 split{size.x - 350 * u, 0.6 * size.y};
  return {{{left, 38 * u}, split - Vec2{10, 6} * u},
          {{split.x + 6 * u, 46 * u}, {end.x - 4 * u, 150 * u}},
          {{split.x + 6 * u, 158 * u}, {end.x - 4 * u, 226 * u}},
          {{split.x, 226 * u}, end},
          {{left, split.y}, {split.x - 10 * u, end.y}}};
}

void draw_vessel(Sketch& sketch, const Gas& gas, bool with_grip) {
  const Camera camera = gas_camera(sketch.size());
  const auto block = [&](Vec2 from, Vec2 to, Color color) {
    sketch.rectangle(rect_between(camera.to_pixels(from), camera.to_pixels(to)), {}, color);
  };
  constexpr double height = GasSetup::height;
  constexpr double end = GasSetup::widest + wall_depth;
  const GasSetup& setup = gas.setup();
  const double piston = gas.width();
  block({}, {piston, height}, palette::panel);
  block({-wall_depth, -wall_depth}, {end, 0}, palette::wall_fill);
  block({-wall_depth, height}, {end, height + wall_depth}, palette::wall_fill);
  const Color warmth =
      setup.wall_temperature < gas.reading().temperature / 1.2 ? palette::light_blue : palette::red;
  block({-wall_depth, 0}, {0, height}, setup.heated ? warmth : palette::wall_fill);
  block({piston, 0}, {piston + wall_depth, height}, palette::wall);
  block({piston, height / 2 - 0.1}, {end + rod_length, height / 2 + 0.1}, palette::wall);

  Dots dots{.fill = palette::ball};
  const double radius = std::max(GasSetup::radius * camera.scale, 1.5);
  for (const BallId ball : gas.world().balls()) {
    dots.dots.push_back({camera.to_pixels(gas.world().state(ball).position), radius});
  }
  sketch.add(std::move(dots));
  if (with_grip)
    draw_grip(sketch, camera.to_pixels({setup.width + wall_depth / 2, height / 2}), true);
}

// In two dimensions Maxwell's density is (v / T) exp(-v^2 / 2 T).
Plot speeds_plot(const std::deque<double>& speeds, double u) {
  constexpr std::size_t bins = 20;
  const auto count = static_cast<double>(speeds.size());
  double temperature = 0;
  for (const double speed : speeds) temperature += speed * speed / (2 * count);
  const double width = std::max(6.0, 2 * std::ceil(2 * std::sqrt(temperature))) / bins;
  Series bars{tr("measured speeds"), {}, Pen{palette::light_blue, 4 * u}, Style::bars};
  for (std::size_t k = 0; k < bins; ++k)
    bars.points.push_back({(static_cast<double>(k) + 0.5) * width, 0});
  for (const double speed : speeds) {
    const auto bin = static_cast<std::size_t>(speed / width);
    if (bin < bins) bars.points[bin].y += 1 / (count * width);
  }
  Series maxwell{tr("Maxwell"), {}, Pen{palette::ink, 2 * u}};
  for (int k = 0; k <= 100; ++k) {
    const double speed = k * width * bins / 100;
    maxwell.points.push_back(
        {speed, speed / temperature * std::exp(-speed * speed / (2 * temperature))});
  }
  const double peak = std::exp(-0.5) / std::sqrt(temperature);
  return {.x = {tr("speed"), Range{0, width * bins}},
          .y = {.range = Range{0, 0.75 * std::ceil(peak / 0.65)}},
          .series = {std::move(bars), std::move(maxwell)},
          .text_size = 12 * u};
}

Plot pressure_plot(const std::deque<GasReading>& history, double u) {
  Series measured{tr("measured"), {}, Pen{palette::blue, 2 * u}};
  Series ideal{tr("N T / area"), {}, Pen{palette::orange, 2 * u, Dash::dashed}};
  for (const GasReading& it : history) {
    if (it.time > 0) measured.points.push_back({it.time, it.pressure});
    ideal.points.push_back({it.time, it.ideal_pressure});
  }
  const double from = history.front().time;
  return {.title = tr("Pressure"),
          .x = {tr("time"), Range{from, std::max(from + 40, history.back().time)}},
          .y = {.from_zero = true},
          .series = {std::move(measured), std::move(ideal)},
          .text_size = 12 * u};
}

std::vector<Entry> gas_entries(const Gas& gas) {
  const GasReading& it = gas.reading();
  const auto fixed = [&](double value, bool measured = false) {
    return measured && it.time == 0 ? std::string("—") : fmt::format("{:.2f}", value);
  };
  return {{tr("balls, N"), std::to_string(GasSetup::balls)},
          {tr("area"), fixed(gas.width() * GasSetup::height)},
          {tr("temperature, T"), fixed(it.temperature)},
          {tr("pressure on the walls"), fixed(it.pressure, true)},
          {tr("pressure × area / (N T)"), fixed(it.pressure / it.ideal_pressure, true)}};
}

}  // namespace

Camera gas_camera(Vec2 size) {
  const Vec2 far{GasSetup::widest + wall_depth + rod_length, GasSetup::height + wall_depth};
  return Camera::fit({{-wall_depth, -wall_depth}, far}, size, gas_page(size).vessel, false);
}

Picture gas_picture(const Gas& gas, bool paused, bool with_grip, Vec2 size) {
  Sketch sketch(size, tr("Gas"));
  const double u = magnification(size);
  const GasPage page = gas_page(size);
  write_title(sketch, tr("Pressure is the sum of many impacts"), paused, size.x - 14 * u);
  draw_vessel(sketch, gas, with_grip);
  sketch.list(page.list.low, page.list.size().x, gas_entries(gas), 13.5 * u);
  const std::string sentence =
      gas.setup().heated ? tr("The gas takes the temperature of the left wall. The last ratio "
                              "stays a little over 1, since the balls take up room.")
                         : tr("Balls leave a piston that comes at them faster than they came, so "
                              "the gas warms as it is compressed.");
  write_paragraph(sketch, {page.sentence.low, sentence, 13 * u, palette::ink},
                  page.sentence.size().x);
  draw_plot(sketch, page.speeds, speeds_plot(gas.speeds(), u));
  draw_plot(sketch, page.history, pressure_plot(gas.history(), u));
  return sketch.finish();
}

}  // namespace carom::lab
