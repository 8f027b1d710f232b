#include "views/teaching_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double step_seconds = 0.05;

}  // namespace

Controls TeachingView::controls() {
  constexpr auto above = Control::Place::above;
  Controls all = own_controls();
  const auto step = [this](double seconds) {
    paused_ = true;
    show_moment(moment_ + seconds);
  };
  if (film_length() > 0) {
    all.push_back(button(above, "play", paused_ ? tr("Play") : tr("Pause"), "p",
                         [this] { paused_ = !paused_; }));
    if (!endless()) {
      all.push_back(
          button(above, "back", tr("Back"), "ArrowLeft", [step] { step(-step_seconds); }));
    }
    all.push_back(button(above, "step", tr("Step"), "ArrowRight", [step] { step(step_seconds); }));
  }
  all.push_back(button(above, "reset", tr("Reset"), "r", [this] {
    reset();
    show_moment(0);
  }));
  return all;
}

double TeachingView::least_height(double width) const { return least_page_height(width); }

bool TeachingView::press(const std::string& key) {
  if (key != " " || film_length() == 0) return false;
  paused_ = !paused_;
  return true;
}

void TeachingView::point(const Pointer& pointer) {
  if (pointer.phase != Pointer::Phase::move) let_go();
  if (grip_) return drag_to(pointer.pixel + *grip_);
  const bool takes = pointer.phase == Pointer::Phase::press && !pointer.secondary;
  const std::optional<Vec2> handle = reach_for(pointer, takes);
  hovering_ = handle.has_value();
  if (handle && takes) grip_ = *handle - pointer.pixel;
}

void TeachingView::tick(double seconds) {
  if (!moving()) return;
  show_moment(endless() ? moment_ + seconds : std::fmod(moment_ + seconds, film_length()));
}

void TeachingView::show_moment(double seconds) {
  const double moment = std::max(0.0, endless() ? seconds : std::min(seconds, film_length()));
  follow(moment - std::exchange(moment_, moment));
}

Control TeachingView::slider(std::string id, std::string label, Range range, double value,
                             std::function<void(double)> set) {
  return {.kind = Control::Kind::slider,
          .place = Control::Place::below,
          .id = std::move(id),
          .label = std::move(label),
          .value = value,
          .texts = {shown(value, 0)},
          .least = range.least,
          .most = range.most,
          .step = range.step,
          .act = [set = std::move(set)](const Input& input) { set(input.value); }};
}

Control TeachingView::preset(int number, std::string label, bool chosen) {
  const std::string digit = std::to_string(number);
  return toggle(Control::Place::above, "preset." + digit, std::move(label), digit, chosen,
                [this, number] { choose_preset(number); });
}

Vec2 direction_of(const std::string& key) {
  if (key == "ArrowLeft") return {-1, 0};
  if (key == "ArrowRight") return {1, 0};
  if (key == "ArrowUp") return {0, -1};
  return key == "ArrowDown" ? Vec2{0, 1} : Vec2{};
}

}  // namespace carom::lab
