// The numbers and letters of SVG's small languages. Bad text throws `BadText`, without a place.
#pragma once

#include <optional>
#include <string_view>

#include "carom/error.hpp"
#include "carom/vec2.hpp"

namespace carom::curves {

/// A fault of the text itself, and not a limit.
class BadText : public Error {
 public:
  using Error::Error;
};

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

}  // namespace carom::curves
