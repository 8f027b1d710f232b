// The numbers above the scene, and the ghosts' energies below it.
#pragma once

#include "draw/sketch.hpp"
#include "simulation.hpp"

namespace carom::lab {

inline constexpr draw::Pen shortcut_pen{draw::palette::muted, 2, draw::Dash::dashed};
inline constexpr draw::Pen frames_pen{draw::palette::magenta, 2.5, draw::Dash::dotted};

/// `ball` is the one in focus.
void draw_readouts(draw::Sketch& sketch, const Simulation& simulation,
                   const std::optional<Ball>& ball);

}  // namespace carom::lab
