// A list of shapes in pixels, with y down. The window and every kind of file show the same list.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "carom/vec2.hpp"

namespace carom::draw {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
  bool operator==(const Color&) const = default;
};

enum class Dash : std::uint8_t { solid, dashed, dotted };

/// Ends and joints are round.
struct Pen {
  Color color{};
  double width = 1;
  Dash dash = Dash::solid;
};

struct Stroke {
  std::vector<Vec2> points{};
  bool closed = false;
  std::optional<Pen> pen{};
  std::optional<Color> fill{};
};

struct Disc {
  Vec2 center{};
  double radius = 0;
  std::optional<Pen> pen{};
  std::optional<Color> fill{};
};

/// Many filled discs of one colour, which a painter may draw much faster than one by one.
struct Dots {
  struct Dot {
    Vec2 center{};
    double radius = 0;
  };
  std::vector<Dot> dots{};
  Color fill{};
};

enum class Align : std::uint8_t { left, center, right };

/// One line of UTF-8, never markup. `at` is halfway up the line.
struct Text {
  Vec2 at{};
  std::string text{};
  double size = 14;
  Color color{};
  Align align = Align::left;
  bool bold = false;
  bool halo = false;     ///< outlined in the background's colour, to stand out from lines
  bool upright = false;  ///< reads from bottom to top
};

using Mark = std::variant<Stroke, Disc, Dots, Text>;

struct Picture {
  Vec2 size{};
  Color background{255, 255, 255};
  std::string title{};
  std::vector<Mark> marks{};  ///< back to front
};

}  // namespace carom::draw
