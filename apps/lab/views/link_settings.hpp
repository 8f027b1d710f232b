// A view's settings on their way into a link, or out of one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "carom/vec2.hpp"

namespace carom::lab {

/// A view names each setting once, with its range, and that serves both ways. A link is untrusted:
/// reading throws `Error` for a value that is no number or out of range.
class LinkSettings {
 public:
  using Texts = std::map<std::string, std::string>;

  /// For writing.
  LinkSettings() = default;
  /// For reading. A setting that the link lacks keeps its value, or if optional is unset.
  explicit LinkSettings(Texts texts) : texts_(std::move(texts)), reading_(true) {}

  [[nodiscard]] bool reading() const { return reading_; }
  [[nodiscard]] const Texts& texts() const { return texts_; }

  void pass(const std::string& name, double& value, double least, double most);
  void pass(const std::string& name, std::optional<double>& value, double least, double most);
  void pass(const std::string& name, bool& value);
  void pass(const std::string& name, Vec2& value);
  void pass(const std::string& name, std::optional<Vec2>& value);

  /// No length, speed or mass in a link is larger than this, nor a size smaller than its inverse.
  static constexpr double largest = 1e30;

 private:
  Texts texts_;
  bool reading_ = false;
};

}  // namespace carom::lab
