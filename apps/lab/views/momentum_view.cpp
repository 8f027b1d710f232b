#include "views/momentum_view.hpp"

#include <algorithm>
#include <utility>

#include "views/lettering.hpp"
#include "views/momentum_picture.hpp"
#include "words/language.hpp"

namespace carom::lab {

std::string MomentumView::title() const { return tr("Momentum"); }

std::string MomentumView::help() const {
  return tr(
      "Drag an arrow's tip, or ball B round ball A · 1, 2 presets · Space next point · arrows move "
      "it · R reset");
}

draw::Picture MomentumView::picture(Vec2 size, Look look) const {
  return momentum_picture(setup_, pair_camera(opened_, size),
                          look == Look::live ? std::optional(selected_) : std::nullopt);
}

Controls MomentumView::own_controls() {
  const auto plain = [this](const char* id, const std::string& label, Range range, double& value) {
    return slider(id, label, range, value, [this, &value](double to) {
      value = to;
      setup_.recorded.reset();
    });
  };
  const Range masses{0.1, 10, 0.1};
  return {preset(1, tr("Glancing"), preset_ == 1), preset(2, tr("Head on"), preset_ == 2),
          plain("mass_a", tr("Mass of A"), masses, setup_.balls[0].mass),
          plain("mass_b", tr("Mass of B"), masses, setup_.balls[1].mass),
          plain("restitution", tr("Restitution e"), {}, setup_.restitution)};
}

bool MomentumView::choose_preset(int number) {
  const std::optional<PairSetup> setup = pair_preset(number);
  if (setup) open(*setup, number);
  return setup.has_value();
}

void MomentumView::show_impact(const LoggedEvent& impact, bool y_down, std::string caption) {
  open(pair_of_impact(impact, y_down, std::move(caption)), 0);
}

void MomentumView::share(LinkSettings& link) {
  constexpr double largest = LinkSettings::largest;
  PairSetup setup = link.reading() ? *pair_preset(1) : setup_;
  std::array<std::optional<Vec2>, 2> after{};
  for (std::size_t i = 0; i < 2; ++i) {
    if (setup.recorded) after.at(i) = setup.recorded->at(i);
    const std::string ball = i == 0 ? "a." : "b.";
    link.pass(ball + "velocity", setup.balls.at(i).velocity);
    link.pass(ball + "simulated", after.at(i));
    link.pass(ball + "radius", setup.balls.at(i).radius, 0, largest);
    link.pass(ball + "mass", setup.balls.at(i).mass, 1 / largest, largest);
  }
  link.pass("bearing", setup.bearing, -largest, largest);
  link.pass("restitution", setup.restitution, 0, 1);
  link.pass("arrow_time", setup.arrow_time, 1 / largest, largest);
  link.pass("y_down", setup.y_down);
  if (!link.reading()) return;
  if (setup.balls[0].radius + setup.balls[1].radius < 1 / largest) {
    throw Error(tr("two points never meet; give one of them a radius"));
  }
  if (after[0] && after[1]) setup.recorded = {*after[0], *after[1]};
  open(setup, 0);
}

void MomentumView::open(const PairSetup& setup, int preset) {
  setup_ = opened_ = setup;
  preset_ = preset;
  selected_ = PairHandle::first_tip;
  let_go();
}

void MomentumView::reset() { open(opened_, preset_); }

Vec2 MomentumView::pixel_of(Vec2 point) const {
  return pair_camera(opened_, canvas_size()).to_pixels(point);
}

draw::Rect MomentumView::touch_area() const { return pair_area(canvas_size()); }

std::optional<PairHandle> MomentumView::handle_at(const Pointer& pointer) const {
  if (!touch_area().contains(pointer.pixel)) return std::nullopt;
  const auto away = [&](PairHandle tip) {
    return length(pixel_of(setup_.point(tip)) - pointer.pixel);
  };
  const PairHandle tip = std::ranges::min(PairHandle::first_tip, PairHandle::second_tip, {}, away);
  const double scale = pair_camera(opened_, canvas_size()).scale;
  const double reach =
      std::max(10 * magnification(canvas_size()), pointer.finger ? finger_reach / 1.5 : 0);
  if (away(tip) < reach) return tip;
  if (away(PairHandle::second_ball) < setup_.balls[1].radius * scale + reach / 2) {
    return PairHandle::second_ball;
  }
  return std::nullopt;
}

std::optional<Vec2> MomentumView::reach_for(const Pointer& pointer, bool takes) {
  const std::optional<PairHandle> handle = handle_at(pointer);
  if (!handle) return {};
  if (takes) selected_ = *handle;
  return pixel_of(setup_.point(*handle));
}

void MomentumView::drag_to(Vec2 pixel) {
  const Vec2 target = touch_area().grown(-8).nearest(pixel);
  setup_.move(selected_, pair_camera(opened_, canvas_size()).to_world(target));
}

void MomentumView::nudge(Vec2 direction) {
  if (!setup_.y_down) direction.y = -direction.y;
  const double way = selected_ == PairHandle::second_ball
                         ? length(setup_.center(1)) / 10
                         : setup_.velocity_step() * setup_.arrow_time;
  setup_.move(selected_, setup_.point(selected_) + direction * way);
}

bool MomentumView::press(const std::string& key) {
  const Vec2 direction = direction_of(key);
  if (direction != Vec2{}) nudge(direction);
  if (key == " ") selected_ = static_cast<PairHandle>((static_cast<int>(selected_) + 1) % 3);
  return key == " " || direction != Vec2{};
}

}  // namespace carom::lab
