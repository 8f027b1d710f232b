// Text for pictures, measured without a font.
#pragma once

#include <string>
#include <string_view>

#include "draw/picture.hpp"
#include "draw/rect.hpp"

namespace carom::draw {

/// A slight overestimate for a sans-serif font, in pixels.
double text_width(std::string_view text, double size, bool bold = false);
Rect text_box(const Text& text);

/// `text`, cut and ended with an ellipsis if it is wider than `width`.
std::string elide(std::string_view text, double size, double width);

/// `text` with U+FFFD for broken UTF-8 and for whatever else cannot be shown or put in XML.
std::string showable(std::string_view text);

/// At most `digits` significant digits, and no negative zero: "-56.5", "(240, -113)".
std::string number_text(double value, int digits = 5);
std::string vector_text(Vec2 value, int digits = 5);

}  // namespace carom::draw
