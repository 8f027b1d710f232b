#include "io/import/svg_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>
#include <utility>

#include "carom/error.hpp"
#include "geometry/trig.hpp"
#include "io/text/text.hpp"

namespace carom::io::svg {

Affine rotation(double degrees) {
  Vec2 x = geometry::unit_at(std::fmod(degrees, 360) / 180 * std::numbers::pi);
  if (std::fmod(degrees, 90) == 0) x = round(x);  // upright walls stay exactly upright
  return {x, {-x.y, x.x}};
}

Scanner::Scanner(std::string_view text, std::string_view attribute)
    : rest_(text), attribute_(attribute) {
  advance(0);
}

void Scanner::advance(std::size_t count) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,", count), rest_.size()));
}

bool Scanner::at_number() const { return rest_.substr(0, 1).find_first_of("+-.0123456789") == 0; }

double Scanner::number() {
  if (!at_number()) expected("a number");
  double value = 0;
  const char* const first = rest_.data() + (rest_.starts_with('+') ? 1 : 0);
  const auto [end, error] = std::from_chars(first, rest_.data() + rest_.size(), value);
  if (error != std::errc{} || !std::isfinite(value)) expected("a finite number");
  advance(static_cast<std::size_t>(end - rest_.data()));
  return value;
}

Vec2 Scanner::pair() { return {number(), number()}; }

bool Scanner::flag() {
  if (const std::optional<char> digit = take("01")) return digit == '1';
  expected("an arc's flag, 0 or 1,");
}

std::optional<char> Scanner::take(std::string_view characters) {
  if (done() || characters.find(rest_.front()) == std::string_view::npos) return std::nullopt;
  const char taken = rest_.front();
  advance(1);
  return taken;
}

std::string_view Scanner::word() {
  const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\r\n,("));
  advance(found.size());
  return found;
}

void Scanner::expected(std::string_view wanted) const {
  throw Error(
      fmt::format("{} needs {} at {}", attribute_, wanted, done() ? "its end" : excerpt(rest_)));
}

bool is_bad_text(const Error& error) {
  const std::string_view message = error.what();
  return message.substr(std::min(message.find(' '), message.size())).starts_with(" needs ");
}

std::optional<Length> length_in(double amount, std::string_view unit, FontSizes font) {
  static constexpr auto units =
      std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                          {"px", 1},
                                                          {"mm", 96 / 25.4},
                                                          {"cm", 96 / 2.54},
                                                          {"in", 96},
                                                          {"pt", 96.0 / 72},
                                                          {"pc", 16},
                                                          {"%", 1}});
  for (const auto& [name, pixels] : units) {
    if (unit == name) return Length{amount, pixels, unit == "%"};
  }
  if (unit == "em") return Length{.amount = amount, .unit = font.own, .by_font = true};
  if (unit == "ex") return Length{.amount = amount, .unit = font.own / 2, .by_font = true};
  if (unit == "rem") return Length{.amount = amount, .unit = font.root, .by_font = true};
  return std::nullopt;
}

std::optional<Length> parse_length(std::string_view text, std::string_view attribute,
                                   FontSizes font) {
  if (trim(text).empty() || trim(text) == "auto") return std::nullopt;
  Scanner in(text, attribute);
  const Scanner start = in;
  const double amount = in.number();
  const std::optional<Length> length = length_in(amount, lower_case(in.word()), font);
  if (!length || !in.done()) start.expected(any_length);
  return length;
}

}  // namespace carom::io::svg
