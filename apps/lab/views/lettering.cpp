#include "views/lettering.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "io/text/text.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

constexpr Vec2 wide_page{900, 480};
constexpr Vec2 upright_page{400, 800};
constexpr double least_magnification = 0.8;

double fitting(Vec2 page, Vec2 size) { return std::min(size.x / page.x, size.y / page.y); }

// The start of `text` that must stay on one line, with the spaces before it. Japanese breaks
// between any two letters, except before closing marks and small kana.
std::string_view unbroken_start(std::string_view text) {
  constexpr std::u32string_view never_first = U"、。）」：ーっゃゅょッャュョァィゥェォ";
  constexpr char32_t first_ideograph = 0x2E80;
  std::size_t end = std::min(text.find_first_not_of(' '), text.size());
  const std::size_t start = end;
  for (bool after_wide = false; end < text.size() && text[end] != ' ';) {
    const io::Character next = io::first_character(text.substr(end));
    const bool wide = next.code >= first_ideograph;
    const bool bound = never_first.find(next.code) != std::u32string_view::npos;
    if (end > start && (wide || after_wide) && !bound) break;
    after_wide = wide;
    end += next.size;
  }
  return text.substr(0, end);
}

}  // namespace

bool is_upright(Vec2 size) { return fitting(upright_page, size) > fitting(wide_page, size); }

double magnification(Vec2 size) {
  return std::max({0.1, fitting(wide_page, size), fitting(upright_page, size)});
}

double least_page_height(double width) {
  if (width >= least_magnification * wide_page.x) return least_magnification * wide_page.y;
  return upright_page.y * std::min(1.0, width / upright_page.x);
}

std::string shown(double value, double scale) {
  if (std::abs(value) < 1e-9 * scale) return "0";
  return draw::number_text(value, std::abs(value) < 1e4 ? 4 : 6);
}

std::string shown(Vec2 value, double scale) {
  return "(" + shown(value.x, scale) + ", " + shown(value.y, scale) + ")";
}

double write_paragraph(draw::Sketch& sketch, draw::Text text, double width) {
  const std::string whole = std::exchange(text.text, {});
  const auto end_line = [&] {
    sketch.add(text);
    text.text.clear();
    text.at.y += 1.4 * text.size;
  };
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string word(unbroken_start(rest));
    rest.remove_prefix(word.size());
    if (!text.text.empty() && draw::text_width(text.text + word, text.size, text.bold) > width) {
      end_line();
    }
    text.text += text.text.empty() ? io::trim(word) : word;
  }
  if (!text.text.empty()) end_line();
  return text.at.y;
}

void write_fitted(draw::Sketch& sketch, draw::Text text, double width) {
  constexpr double least_share = 0.7;
  const double needed = draw::text_width(text.text, text.size, text.bold);
  if (needed > width) text.size *= std::max(least_share, width / needed);
  if (needed * least_share > width) {
    const double boldness = draw::text_width("x", 1, text.bold) / draw::text_width("x", 1);
    text.text = draw::elide(text.text, text.size * boldness, width);
  }
  sketch.add(std::move(text));
}

void draw_grip(draw::Sketch& sketch, Vec2 pixel, bool selected) {
  const double u = magnification(sketch.size());
  sketch.add(draw::Disc{pixel, 8 * u, draw::Pen{draw::palette::orange, (selected ? 3 : 1) * u},
                        draw::palette::faded(draw::palette::orange, 40)});
}

void write_title(draw::Sketch& sketch, const std::string& title, bool paused, double right) {
  const double u = magnification(sketch.size());
  // An upright page has no room for both, and its buttons are right above it.
  if (paused && !is_upright(sketch.size())) {
    const draw::Text mark{{right, 20 * u},       tr("paused"),       13 * u,
                          draw::palette::orange, draw::Align::right, true};
    sketch.add(mark);
    right = draw::text_box(mark).low.x - 8 * u;
  }
  write_fitted(sketch, {{14 * u, 20 * u}, title, 17 * u, draw::palette::ink, {}, true},
               right - 14 * u);
}

}  // namespace carom::lab
