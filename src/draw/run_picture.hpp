// A whole run as one SVG of bounded size. Its caption says what had to be left out.
#pragma once

#include <string>

#include "carom/scene.hpp"

namespace carom::draw {

/// `end` is `start` after the run. A still shows it, and the paths that led there.
std::string run_svg(const World& start, const World& end, const View& view, bool animate);

}  // namespace carom::draw
