#include "views/gas_view.hpp"

#include <algorithm>
#include <cmath>

#include "views/gas_picture.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double gas_time_per_second = 4;
constexpr double gas_film_seconds = 20;
// By then the gas has settled, so a longer leap of the clock would show nothing new.
constexpr double longest_leap = 120;

}  // namespace

std::string GasView::title() const { return tr("Gas"); }

std::string GasView::help() const {
  return tr("Drag the piston · 1 insulated · 2 heated wall · P or Space pause · → step · R reset");
}

draw::Picture GasView::picture(Vec2 size, Look look) const {
  return gas_picture(gas_, shows_paused(look), look == Look::live, size);
}

double GasView::film_length() const { return gas_film_seconds; }

void GasView::follow(double seconds) {
  if (seconds < 0) {
    gas_ = Gas(gas_.setup());
    seconds = moment();
  }
  gas_.advance(std::min(seconds, longest_leap) * gas_time_per_second);
}

void GasView::set(double GasSetup::*field, double value) {
  GasSetup setup = gas_.setup();
  setup.*field = value;
  gas_.change(setup);
}

Controls GasView::own_controls() {
  const GasSetup& setup = gas_.setup();
  Controls all{preset(1, tr("Insulated"), !setup.heated),
               preset(2, tr("Heated wall"), setup.heated),
               slider("width", tr("Piston"), {GasSetup::narrowest, GasSetup::widest, 0.1},
                      setup.width, [this](double to) { set(&GasSetup::width, to); })};
  if (setup.heated) {
    all.push_back(slider("wall_temperature", tr("Wall's temperature"),
                         {GasSetup::coldest, GasSetup::hottest, 0.1}, setup.wall_temperature,
                         [this](double to) { set(&GasSetup::wall_temperature, to); }));
  }
  return all;
}

bool GasView::choose_preset(int number) {
  if (number != 1 && number != 2) return false;
  GasSetup setup = gas_.setup();
  setup.heated = number == 2;
  gas_.change(setup);
  return true;
}

void GasView::reset() { gas_ = Gas({.heated = gas_.setup().heated}); }

void GasView::share(LinkSettings& link) {
  GasSetup setup = gas_.setup();
  link.pass("width", setup.width, GasSetup::narrowest, GasSetup::widest);
  link.pass("heated", setup.heated);
  link.pass("wall_temperature", setup.wall_temperature, GasSetup::coldest, GasSetup::hottest);
  if (!link.reading()) return;
  show_moment(0);
  gas_ = Gas(setup);
}

Vec2 GasView::pixel_of(Vec2 point) const { return gas_camera(canvas_size()).to_pixels(point); }

draw::Rect GasView::touch_area() const {
  return draw::rect_between(pixel_of({}), pixel_of({GasSetup::widest + 1, GasSetup::height}));
}

// The piston is held by itself, by its rod, or by the grip that shows where it is going.
std::optional<Vec2> GasView::reach_for(const Pointer& pointer, bool /*takes*/) {
  if (!touch_area().contains(pointer.pixel)) return {};
  const Vec2 grip = pixel_of({gas_.setup().width, 0});
  if (std::fabs(pointer.pixel.x - grip.x) < finger_reach) return grip;
  const Vec2 piston = pixel_of({gas_.width(), 0});
  if (pointer.pixel.x > piston.x - finger_reach) return piston;
  return {};
}

void GasView::drag_to(Vec2 pixel) {
  const double goal = std::round(10 * gas_camera(canvas_size()).to_world(pixel).x) / 10;
  set(&GasSetup::width, std::clamp(goal, GasSetup::narrowest, GasSetup::widest));
}

}  // namespace carom::lab
