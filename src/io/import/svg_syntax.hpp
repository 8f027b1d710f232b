// The small languages inside SVG attributes. Bad text throws an Error without a place.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carom/error.hpp"
#include "carom/vec2.hpp"

namespace carom::io::svg {

/// The images of the two axes and of the origin.
struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin{};

  [[nodiscard]] Vec2 direction(Vec2 a) const { return x * a.x + y * a.y; }
  [[nodiscard]] Vec2 point(Vec2 a) const { return direction(a) + origin; }
  /// `inner` acts first.
  Affine operator*(const Affine& inner) const {
    return {direction(inner.x), direction(inner.y), point(inner.origin)};
  }
};

inline Affine translation(Vec2 offset) { return {.origin = offset}; }
inline Affine scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }
Affine rotation(double degrees);

/// Reads numbers that need nothing between them where the syntax is clear, as in "1-2.5.5".
class Scanner {
 public:
  /// `attribute` is for messages.
  Scanner(std::string_view text, std::string_view attribute);

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] bool at_number() const;
  double number();
  Vec2 pair();
  bool flag();
  /// The next character, if it is one of these.
  std::optional<char> take(std::string_view characters);
  std::string_view word();
  [[noreturn]] void expected(std::string_view wanted) const;

 private:
  void advance(std::size_t count);

  std::string_view rest_;
  std::string_view attribute_;
};

/// Whether the error is one of `Scanner::expected`, and not of a limit.
bool is_bad_text(const Error& error);

/// What is wrong with the text that `read` reads, if anything. Other errors pass.
template <class Read>
std::optional<std::string> fault_in(const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    if (!is_bad_text(error)) throw;
    return error.what();
  }
  return std::nullopt;
}

/// In px: what 1em and 1rem stand for.
struct FontSizes {
  double own = 16;
  double root = 16;
};

/// What relative lengths are measured against.
struct Ruler {
  Vec2 box{};  ///< 100% each way
  FontSizes font{};
};

struct Length {
  double amount = 0;
  double unit = 1;  ///< in px, at 96 to the inch
  bool percent = false;
  bool by_font = false;

  /// `whole` is what 100% stands for.
  [[nodiscard]] double pixels(double whole) const {
    return percent ? amount / 100 * whole : amount * unit;
  }
};

/// What a message asks for in place of a bad length.
inline constexpr std::string_view any_length =
    "a number, bare or with px, mm, cm, in, pt, pc, em, ex, rem or %,";

/// Nothing for an unknown unit. It must be in lower case.
std::optional<Length> length_in(double amount, std::string_view unit, FontSizes font);

/// Nothing for an empty text or "auto".
std::optional<Length> parse_length(std::string_view text, std::string_view attribute,
                                   FontSizes font);

}  // namespace carom::io::svg
