// Headings, sentences and numbers for the teaching views.
#pragma once

#include <string>

#include "draw/sketch.hpp"

namespace carom::lab {

/// 1 in the smallest window; text and lines grow by it.
double magnification(Vec2 size);

/// Four digits; what is only the rounding error of a number of size `scale` shows as 0.
std::string shown(double value, double scale = 1);
std::string shown(Vec2 value, double scale = 1);

/// Writes `text` from its `at` downwards, broken between words. Returns the y of the next line.
double write_paragraph(draw::Sketch& sketch, draw::Text text, double width);

/// The title, and on its right "paused" if it is.
void write_title(draw::Sketch& sketch, const std::string& title, bool paused);

}  // namespace carom::lab
