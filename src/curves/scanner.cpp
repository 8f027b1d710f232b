#include "curves/scanner.hpp"

#include <algorithm>
#include <string>

#include "curves/decimal.hpp"

namespace carom::curves {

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
  std::string_view after = rest_.substr(rest_.starts_with('+') ? 1 : 0);
  const std::optional<double> value = take_decimal(after);
  if (!value) expected("a finite number");
  advance(rest_.size() - after.size());
  return *value;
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
  constexpr std::size_t longest = 60;
  std::string shown(rest_.substr(0, longest));
  std::ranges::replace_if(
      shown, [](char it) { return it >= '\t' && it <= '\r'; }, ' ');
  std::ranges::replace_if(
      shown, [](char it) { return it < ' ' || it > '~'; }, '?');
  shown = done() ? "its end" : '"' + shown + (rest_.size() > longest ? "...\"" : "\"");
  throw BadText(
      std::string(attribute_) + " needs " + std::string(wanted) + " at " + shown +
      (done() || static_cast<unsigned char>(rest_.front()) < 0x80
           ? ""
           : ", which starts with a character that is not ASCII, such as a typographic minus"));
}

}  // namespace carom::curves
