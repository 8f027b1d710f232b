// The small languages inside SVG attributes. Bad text throws an Error without a place.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "curves/affine.hpp"
#include "curves/scanner.hpp"

namespace carom::io::svg {

using curves::Affine;
using curves::BadText;
using curves::rotation;
using curves::scaling;
using curves::Scanner;
using curves::translation;

/// What is wrong with the text that `read` reads, if anything. Other errors pass.
template <class Read>
std::optional<std::string> fault_in(const Read& read) {
  try {
    read();
  } catch (const BadText& error) {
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
