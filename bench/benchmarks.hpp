// Each benchmark prints its own few lines.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/scene.hpp"

namespace carom::bench {

enum class Quality : std::uint8_t { energy_drift, escapes, settling, flow };

struct Contest {
  Scene scene;
  Quality quality;  ///< what is reported beside the time
  int rounds = 3;
  std::vector<double> hash_cell_radii{4};  ///< Chipmunk tries each of these, and its tree
};

/// Carom beside Box2D 3.1 and, except in a flow, Chipmunk.
void hold(const Contest& contest);

void accuracy();
void cost_of_a_snapshot();
void cost_of_an_impact();
void cost_of_a_large_pile();
void cost_of_game_frames();
void cost_of_other_flights();
void cost_of_observables();
void gain_of_two_threads();
void memory_of_a_million();
void memory_over_time();
void cost_of_the_law();
void cost_of_a_frame();
void cost_of_webassembly();
void sinai_ensemble();
void plinko_ensemble();

}  // namespace carom::bench
