/// The one exception that Carom throws for bad input.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace carom {

/// A value, file or id that cannot be used. `what()` names the cause and what is allowed.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string key = {})
      : std::runtime_error(message), key_(std::move(key)) {}

  /// The scene key at fault, such as "radius" or "ball.2.radius"; empty if there is none.
  [[nodiscard]] const std::string& key() const noexcept { return key_; }

 private:
  std::string key_;
};

}  // namespace carom
