// A POSIX terminal with keys and a mouse.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace breakout {

struct Size {
  int columns = 80;
  int rows = 24;
  bool operator==(const Size&) const = default;
};

struct Input {
  std::string keys{};  ///< the left and right arrows come as '<' and '>', and a click as a space
  std::optional<int> mouse_column{};  ///< from 0
  bool closed = false;
};

/// Takes over the terminal, and gives it back when destroyed or when a signal ends or suspends the
/// program. Only one may exist at a time.
class Terminal {
 public:
  /// Throws if standard input or output is not a terminal.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  [[nodiscard]] Size size() const;
  /// What came since the last call; never waits.
  Input read();
  void write(std::string_view text);

 private:
  std::string pending_;  // an escape sequence may arrive in parts
};

}  // namespace breakout
