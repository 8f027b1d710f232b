// The page of a teaching view, and its headings, sentences and numbers.
#pragma once

#include <string>

#include "draw/sketch.hpp"

namespace carom::lab {

/// A page is laid out for 900 × 480, or if that would be smaller, upright for 400 × 800.
bool is_upright(Vec2 size);
/// 1 at those sizes; text and lines grow by it.
double magnification(Vec2 size);
/// The height at which a page of this width is large enough to read.
double least_page_height(double width);

/// Four digits; what is only the rounding error of a number of size `scale` shows as 0.
std::string shown(double value, double scale = 1);
std::string shown(Vec2 value, double scale = 1);

/// Writes `text` from its `at` downwards, broken between words or Japanese letters. Returns the y
/// of the next line.
double write_paragraph(draw::Sketch& sketch, draw::Text text, double width);
/// On one line, in smaller letters if it is wider than `width`.
void write_fitted(draw::Sketch& sketch, draw::Text text, double width);

/// The ring that shows that a point can be dragged.
void draw_grip(draw::Sketch& sketch, Vec2 pixel, bool selected);

/// The title, which ends before `right`, and there "paused" if it is.
void write_title(draw::Sketch& sketch, const std::string& title, bool paused, double right);

}  // namespace carom::lab
