#include "views/frames_view.hpp"

#include <algorithm>
#include <array>

#include "views/frames_picture.hpp"
#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr double slow_motion = 2;
constexpr double fastest_swing = 10;

/// The slider's notches; one more, at its end, is the driven bat.
constexpr std::array<double, 14> masses{0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 1000};

}  // namespace

std::string FramesView::title() const { return tr("Frames"); }
std::string FramesView::help() const { return tr("P or Space pause · ← → step · R reset"); }

draw::Picture FramesView::picture(Vec2 size, Look look) const {
  return frames_picture(setup_, moment() / slow_motion, shows_paused(look), size);
}

double FramesView::film_length() const { return swing_time * slow_motion; }

Controls FramesView::own_controls() {
  const auto plain = [](const char* id, const std::string& label, Range range, double& value) {
    return slider(id, label, range, value, [&value](double to) { value = to; });
  };
  const auto notch =
      setup_.bat_mass ? std::ranges::lower_bound(masses, *setup_.bat_mass) : masses.end();
  Control mass = slider("bat_mass", tr("Bat's mass"), {0, masses.size(), 1},
                        static_cast<double>(notch - masses.begin()), [this](double to) {
                          const auto index = static_cast<std::size_t>(to);
                          setup_.bat_mass.reset();
                          if (index < masses.size()) setup_.bat_mass = masses[index];
                        });
  mass.texts = {setup_.bat_mass ? shown(*setup_.bat_mass) : tr("infinite")};
  const Range speeds{-fastest_swing, fastest_swing, 0.5};
  return {plain("ball", tr("Ball's velocity"), speeds, setup_.ball),
          plain("bat", tr("Bat's velocity"), speeds, setup_.bat),
          plain("restitution", tr("Restitution e"), {}, setup_.restitution), mass};
}

void FramesView::reset() { setup_ = {}; }

void FramesView::share(LinkSettings& link) {
  FramesSetup setup = setup_;
  link.pass("ball", setup.ball, -fastest_swing, fastest_swing);
  link.pass("bat", setup.bat, -fastest_swing, fastest_swing);
  link.pass("restitution", setup.restitution, 0, 1);
  link.pass("bat_mass", setup.bat_mass, masses.front(), masses.back());
  setup_ = setup;
}

}  // namespace carom::lab
