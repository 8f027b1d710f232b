#include "views/lettering.hpp"

#include <algorithm>
#include <sstream>

namespace carom::lab {

double magnification(Vec2 size) { return std::max(0.1, std::min(size.x / 900, size.y / 480)); }

std::string shown(double value, double scale) {
  if (std::abs(value) < 1e-9 * scale) return "0";
  return draw::number_text(value, std::abs(value) < 1e4 ? 4 : 6);
}

std::string shown(Vec2 value, double scale) {
  return "(" + shown(value.x, scale) + ", " + shown(value.y, scale) + ")";
}

double write_paragraph(draw::Sketch& sketch, draw::Text text, double width) {
  std::istringstream words(text.text);
  text.text.clear();
  const auto end_line = [&] {
    sketch.add(text);
    text.text.clear();
    text.at.y += 1.4 * text.size;
  };
  for (std::string word; words >> word;) {
    if (!text.text.empty() &&
        draw::text_width(text.text + " " + word, text.size, text.bold) > width) {
      end_line();
    }
    text.text += (text.text.empty() ? "" : " ") + word;
  }
  if (!text.text.empty()) end_line();
  return text.at.y;
}

void write_title(draw::Sketch& sketch, const std::string& title, bool paused) {
  const double u = magnification(sketch.size());
  sketch.add(draw::Text{{14 * u, 20 * u}, title, 17 * u, draw::palette::ink, {}, true});
  if (paused) {
    sketch.add(draw::Text{{sketch.size().x - 14 * u, 20 * u},
                          "paused",
                          13 * u,
                          draw::palette::orange,
                          draw::Align::right,
                          true});
  }
}

}  // namespace carom::lab
