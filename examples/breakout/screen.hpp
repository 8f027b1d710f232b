// A game as ANSI text.
#pragma once

#include <string>
#include <string_view>

#include "game.hpp"
#include "terminal.hpp"

namespace breakout {

/// A whole frame, as large as fits. Clear the screen when the size changes.
std::string render(const Game& game, Size size, std::string_view message);

/// The place in the field that a column of that frame shows.
double field_x(int column, Size size);

}  // namespace breakout
