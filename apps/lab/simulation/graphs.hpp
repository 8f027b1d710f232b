// The band below the scene: energy and momentum over time, or the ghosts' energies.
#pragma once

#include "draw/sketch.hpp"
#include "simulation.hpp"

namespace carom::lab {

inline constexpr draw::Pen shortcut_pen{draw::palette::muted, 2, draw::Dash::dashed};
inline constexpr draw::Pen frames_pen{draw::palette::magenta, 2.5, draw::Dash::dotted};

void draw_graphs(draw::Sketch& sketch, const Simulation& simulation);

}  // namespace carom::lab
