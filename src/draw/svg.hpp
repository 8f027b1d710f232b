// Pictures as SVG.
#pragma once

#include <string>
#include <string_view>

#include "draw/picture.hpp"

namespace carom::draw {

/// A whole document. The elements in `overlay` go on top of the picture's marks.
std::string to_svg(const Picture& picture, std::string_view overlay = {});

/// The marks alone, as elements.
std::string svg_elements(const Picture& picture);

}  // namespace carom::draw
