// What the Vectors view says: its list of values, with each one's pen, and its verdict.
#pragma once

#include "draw/sketch.hpp"
#include "views/vectors_model.hpp"

namespace carom::lab {

/// Each differs from its neighbours in width or dash, as well as in colour.
struct VectorsPens {
  double u = 1;
  draw::Pen velocity{draw::palette::black, 3 * u};
  draw::Pen normal_part{draw::palette::blue, 2 * u};
  draw::Pen tangential_part{draw::palette::red, 2 * u, draw::Dash::dashed};
  draw::Pen after{draw::palette::magenta, 2 * u, draw::Dash::dotted};
  draw::Pen rebound{draw::palette::green, 4 * u};
  draw::Pen shortcut{draw::palette::light_grey, 2.5 * u, draw::Dash::dashed};
  draw::Pen corrected{draw::palette::light_blue, 2 * u, draw::Dash::dashed};
  draw::Pen wall_velocity{draw::palette::orange, 3 * u};
  draw::Pen relative{draw::palette::muted, 1.5 * u};
  draw::Pen simulated{draw::palette::zone, 3 * u, draw::Dash::dashed};
  draw::Pen to_d{draw::palette::zone, 2 * u};
  draw::Pen projection{draw::palette::orange, 3 * u, draw::Dash::dotted};
};

/// Whether the simulation's result is not that of the bare law.
bool departs_from_law(const VectorsSetup& setup, const WallValues& wall);

std::vector<draw::Entry> vectors_entries(const VectorsSetup& setup,
                                         const std::optional<WallValues>& wall,
                                         const VectorsPens& pens);

std::string vectors_verdict(const VectorsSetup& setup, const std::optional<WallValues>& wall);

}  // namespace carom::lab
