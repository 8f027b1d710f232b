#include "io/text/text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "curves/decimal.hpp"

#include "scene/spelling.hpp"

namespace carom::io {
namespace {

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

// Most names need no care in any format, and rows repeat them millions of times.
bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
}

// Each `quote` character in the text is preceded by `escape`.
void append_escaped(std::string& out, std::string_view text, std::string_view quotes = {},
                    char escape = '\\') {
  while (!text.empty()) {
    const Character next = first_character(text);
    if (!next.valid || is_control(next.code)) {
      out += fmt::format("\\u{:04x}", std::uint32_t{next.code});
    } else {
      if (quotes.find(text.front()) != std::string_view::npos) out += escape;
      out += text.substr(0, next.size);
    }
    text.remove_prefix(next.size);
  }
}

}  // namespace

void append_number(std::string& out, double value) {
  // Readers take "-0" for an integer, and lose its sign.
  if (value == 0 && std::signbit(value)) {
    out += "-0.0";
    return;
  }
  std::array<char, 32> digits{};
  const char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_json(std::string& out, double value) {
  if (std::isfinite(value)) {
    append_number(out, value);
  } else {
    out += "null";
  }
}

void append_json(std::string& out, Vec2 value) {
  out += '[';
  append_json(out, value.x);
  out += ", ";
  append_json(out, value.y);
  out += ']';
}

void append_json(std::string& out, std::string_view text) {
  out += '"';
  if (is_plain(text)) {
    out += text;
  } else {
    append_escaped(out, text, "\"\\");
  }
  out += '"';
}

void append_csv(std::string& out, std::string_view text) {
  if (is_plain(text)) {
    out += text;
    return;
  }
  const bool formula = trim(text).find_first_of("=+-@") == 0;
  const bool quoted = text.find_first_of(",;\"") != std::string_view::npos;
  if (quoted) out += '"';
  if (formula) out += '\'';
  append_escaped(out, text, "\"", '"');
  if (quoted) out += '"';
}

std::string printable(std::string_view text) {
  std::string out;
  append_escaped(out, text);
  return out;
}

std::string readable(double value) { return fmt::format("{:.10g}", value == 0 ? 0.0 : value); }

std::string readable(Vec2 value) {
  return fmt::format("({}, {})", readable(value.x), readable(value.y));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("\"{}{}\"", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

Character first_character(std::string_view text) {
  constexpr std::size_t longest = 4;
  const std::string_view start = text.substr(0, longest);
  auto next = start.begin();
  if (utf8::find_invalid(next, start.end()) == next) return {};
  const auto code = static_cast<char32_t>(utf8::unchecked::next(next));
  return {code, static_cast<std::size_t>(next - start.begin()), true};
}

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> value = curves::take_decimal(text);
  return text.empty() ? value : std::nullopt;
}

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates) {
  constexpr std::size_t longest = 64;
  const std::string typed = lower_case(word.substr(0, longest));
  std::optional<std::string_view> best;
  std::size_t least = longest;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = scene::edit_distance(typed, candidate);
    const bool part = typed.size() >= 3 && candidate.find(typed) != std::string_view::npos;
    const bool close = part || 2 * distance <= std::max(typed.size(), candidate.size());
    if (close && distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace carom::io
