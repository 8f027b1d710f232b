#include "views/frames_view.hpp"

#include "views/frames_picture.hpp"
#include "views/lettering.hpp"

namespace carom::lab {
namespace {

constexpr double slow_motion = 2;

/// The slider's notches; one more, at its end, is the driven bat.
constexpr std::array<double, 14> masses{0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 1000};

}  // namespace

FramesView::FramesView(QWidget* parent) : TeachingView("frames", parent) {
  const auto add = [this](const char* name, const char* label, double least, double most,
                          double step, double& value) {
    add_slider({name, label, least, most, step, [&value] { return value; },
                [&value](double to) { value = to; }});
  };
  add("frames_ball", "Ball's velocity", -10, 10, 0.5, setup_.ball);
  add("frames_bat", "Bat's velocity", -10, 10, 0.5, setup_.bat);
  add("frames_restitution", "Restitution e", 0, 1, 0.01, setup_.restitution);
  add_slider({"frames_mass", "Bat's mass", 0, masses.size(), 1,
              [this] {
                return static_cast<double>(std::ranges::find(masses, setup_.bat_mass.value_or(0)) -
                                           masses.begin());
              },
              [this](double notch) {
                const auto index = static_cast<std::size_t>(notch);
                setup_.bat_mass =
                    index < masses.size() ? std::optional(masses[index]) : std::nullopt;
              },
              [this] { return setup_.bat_mass ? shown(*setup_.bat_mass) : "endless"; }});
}

draw::Picture FramesView::picture(Vec2 size) const {
  return frames_picture(setup_, moment() / slow_motion, paused(), size);
}

double FramesView::film_length() const { return swing_time * slow_motion; }

QString FramesView::keys() const { return "P or Space pause · ← → step · R reset"; }

void FramesView::reset() { setup_ = {}; }

}  // namespace carom::lab
