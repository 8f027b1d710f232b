#include "io/import/svg_syntax.hpp"

#include <array>
#include <utility>

#include "io/text/text.hpp"

namespace carom::io::svg {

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
