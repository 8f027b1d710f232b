// Typed access to a tree. Every failure is an Error whose key is the dotted key at fault.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/bodies.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

using Keys = std::span<const std::string_view>;

/// A node and the dotted key that leads to it. The tree must outlive it.
class Field {
 public:
  explicit Field(const Node& node, std::string key = {}) : node_(&node), key_(std::move(key)) {}

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;  ///< finite
  [[nodiscard]] double angle() const;   ///< radians, from a number or such as "30 deg"
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Vec2 vector() const;
  [[nodiscard]] std::pair<Vec2, Vec2> two_points() const;
  [[nodiscard]] Box box() const;
  /// `wanted` says what the list should be, should it be none.
  [[nodiscard]] std::vector<Field> items(std::string_view wanted) const;
  /// Likewise for a table whose keys are the user's own.
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members(std::string_view wanted) const;

  /// Checks that this is a table with no key but these.
  void allow(Keys known) const;
  void allow(std::initializer_list<std::string_view> known) const { allow(Keys(known)); }

  [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(node_->value); }
  [[nodiscard]] bool is_table() const { return std::holds_alternative<Table>(node_->value); }
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::optional<Field> find(std::string_view name) const;
  [[nodiscard]] Field require(std::string_view name) const;
  /// The one of these keys that the table has; none or several are an error.
  [[nodiscard]] std::string_view one_of(Keys names) const;

  /// Sets `target` to `convert(member)`, if the table has that member.
  template <class Target, class Convert>
  void read(std::string_view name, Target& target, Convert convert) const {
    if (const std::optional<Field> member = find(name)) target = std::invoke(convert, *member);
  }

  /// `predicate` follows the key in the message: "is missing".
  [[noreturn]] void fail(std::string_view predicate) const;
  /// Fails with "must be `wanted`, not" the value.
  [[noreturn]] void expected(std::string_view wanted) const;
  /// The dotted key of a member.
  [[nodiscard]] std::string key_of(std::string_view name) const;

 private:
  [[noreturn]] void refuse_unknown(std::string_view name, Keys known) const;

  const Node* node_;
  std::string key_;
};

}  // namespace carom::io
