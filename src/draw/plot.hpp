// Curves, points and bars on labelled axes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draw/sketch.hpp"

namespace carom::draw {

struct Range {
  double low = 0;
  double high = 1;
};

struct Axis {
  std::string title{};
  std::optional<Range> range{};  ///< unset: that of the data
  bool from_zero = false;        ///< the data's range is widened to hold 0
  bool numbered = true;          ///< with false, the x axis is left for the caller to label
};

enum class Style : std::uint8_t { line, points, bars };

struct Series {
  std::string name{};          ///< empty: not in the legend
  std::vector<Vec2> points{};  ///< one that is not finite breaks a line
  std::optional<Pen> pen{};    ///< unset: a colour and a dash of its own
  Style style = Style::line;
};

struct Plot {
  std::string title{};
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
  double text_size = 12;
};

/// Where a plot's data went, for drawing more on it.
struct PlotFrame {
  Rect area{};
  Range x{};
  Range y{};
  [[nodiscard]] Vec2 to_pixels(Vec2 value) const;
};

/// Draws the plot, with its titles and legend, inside `area`.
PlotFrame draw_plot(Sketch& sketch, const Rect& area, const Plot& plot);

/// About `count` multiples of 1, 2 or 5 times a power of ten, within `range`.
std::vector<double> round_ticks(Range range, int count);

}  // namespace carom::draw
