#include "curves/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace carom::curves {
namespace {

bool take_sign(std::string_view& text, char sign) {
  const bool found = text.starts_with(sign);
  if (found) text.remove_prefix(1);
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::int64_t take_exponent(std::string_view& text) {
  constexpr std::int64_t beyond_any_text = std::int64_t{1} << 50U;
  std::string_view rest = text;
  if (!take_sign(rest, 'e') && !take_sign(rest, 'E')) return 0;
  const bool negative = !take_sign(rest, '+') && take_sign(rest, '-');
  const std::string_view digits = take_digits(rest);
  if (!digits.empty()) text = rest;
  std::int64_t size = 0;
  for (const char digit : digits) size = std::min(10 * size + (digit - '0'), beyond_any_text);
  return negative ? -size : size;
}

}  // namespace

// strtod wants the locale's decimal point, so it gets none: 1.5e3 goes in as 15e2.
std::optional<double> take_decimal_by_strtod(std::string_view& text) {
  std::string_view rest = text;
  const bool negative = take_sign(rest, '-');
  std::string digits(take_digits(rest));
  const std::string_view fraction = take_sign(rest, '.') ? take_digits(rest) : "";
  digits += fraction;
  if (digits.empty()) return std::nullopt;
  const bool zero = digits.find_first_not_of('0') == std::string::npos;
  digits += 'e';
  digits += std::to_string(take_exponent(rest) - static_cast<std::int64_t>(fraction.size()));
  const double size = std::strtod(digits.c_str(), nullptr);
  if (!std::isfinite(size) || (size == 0 && !zero)) return std::nullopt;
  text = rest;
  return negative ? -size : size;
}

std::optional<double> take_decimal(std::string_view& text) {
#if defined(__cpp_lib_to_chars)
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
#else
  return take_decimal_by_strtod(text);
#endif
}

}  // namespace carom::curves
