// Tracks as SVG elements that move by SMIL.
#pragma once

#include <string>

#include "draw/camera.hpp"
#include "draw/tracks.hpp"

namespace carom::draw {

/// The moving walls and the balls of `start` along their tracks, over `seconds`, again and again.
/// A viewer without SMIL shows the start. The tracks must last for some time.
std::string animated_elements(const World& start, const Tracks& tracks, const Camera& camera,
                              double seconds);

}  // namespace carom::draw
