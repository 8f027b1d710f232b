// What a TOML or JSON file holds, in a form that belongs to neither.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "carom/error.hpp"

namespace carom::io {

/// Scenes nest six deep. The limit keeps recursion over a tree within the stack.
inline constexpr std::size_t max_depth = 32;

struct Node;
struct Member;
using List = std::vector<Node>;
using Table = std::vector<Member>;

/// A value that no key takes: JSON's null, or a date or time of TOML.
struct Foreign {
  std::string_view description = "null";
};

struct Node {
  /// Integers from 0 up keep all their 64 bits; other numbers are doubles.
  std::variant<Foreign, bool, std::uint64_t, double, std::string, List, Table> value;
  std::size_t line = 0;  ///< from 1; 0 if there is none
};

struct Member {
  std::string key;
  Node node;
};

/// Null unless `node` is a table with this key.
const Node* find_member(const Node& node, std::string_view key);

/// The line of a dotted key such as "ball.2.radius", or of as much of it as exists.
std::size_t line_of(const Node& root, std::string_view dotted_key);

/// An error that begins with "source:line: ".
Error error_at(std::string_view source, std::size_t line, std::string_view message,
               std::string key = {});

/// Both take UTF-8, and throw `Error` for bad syntax, duplicate keys and too deep nesting.
Node parse_toml(std::string_view text, std::string_view source);
Node parse_json(std::string_view text, std::string_view source);

/// The root's lists of tables become [[sections]], and an entry's table of tables [sections].
std::string print_toml(const Table& root);
/// On one line, as it would stand after a key.
std::string print_toml_value(const Node& node);
std::string print_json(const Table& root);

}  // namespace carom::io
