#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

std::string toml_key(std::string_view key) {
  constexpr std::string_view bare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  if (!key.empty() && key.find_first_not_of(bare) == std::string_view::npos)
    return std::string(key);
  std::string quoted;
  append_json(quoted, key);
  return quoted;
}

// Prints a value on one line.
class Printer {
 public:
  Printer(std::string& out, bool json) : out_(&out), json_(json) {}

  void print(const Node& node) const { std::visit(*this, node.value); }

  void print_key(std::string_view key) const {
    if (json_) {
      append_json(*out_, key);
      *out_ += ": ";
    } else {
      *out_ += toml_key(key) + " = ";
    }
  }

  void operator()(Foreign /*value*/) const { *out_ += "null"; }
  void operator()(bool value) const { *out_ += value ? "true" : "false"; }
  void operator()(double value) const { append_number(*out_, value); }
  void operator()(const std::string& value) const { append_json(*out_, value); }

  void operator()(std::uint64_t value) const {
    // TOML's integers are signed; a larger one goes in quotes.
    const bool fits = json_ || std::in_range<std::int64_t>(value);
    *out_ += fits ? std::to_string(value) : fmt::format("\"{}\"", value);
  }

  void operator()(const List& list) const {
    *out_ += '[';
    for (const Node& item : list) {
      if (&item != &list.front()) *out_ += ", ";
      print(item);
    }
    *out_ += ']';
  }

  void operator()(const Table& table) const {
    *out_ += '{';
    for (const Member& member : table) {
      if (&member != &table.front()) *out_ += ", ";
      print_key(member.key);
      print(member.node);
    }
    *out_ += '}';
  }

 private:
  std::string* out_;
  bool json_;
};

const List* as_list_of_tables(const Node& node) {
  const auto* list = std::get_if<List>(&node.value);
  const bool tables =
      list != nullptr && !list->empty() && std::holds_alternative<Table>(list->front().value);
  return tables ? list : nullptr;
}

// A table that holds a list of tables would make too long a line.
const Table* as_section(const Node& node) {
  const auto* table = std::get_if<Table>(&node.value);
  const auto is_long = [](const Member& member) {
    return as_list_of_tables(member.node) != nullptr;
  };
  return table != nullptr && std::ranges::any_of(*table, is_long) ? table : nullptr;
}

const Table* as_table_of_tables(const Node& node) {
  const auto* table = std::get_if<Table>(&node.value);
  const auto is_table = [](const Member& member) {
    return std::holds_alternative<Table>(member.node.value);
  };
  return table != nullptr && !table->empty() && std::ranges::all_of(*table, is_table) ? table
                                                                                      : nullptr;
}

void print_line(std::string& out, const Member& member) {
  const Printer printer(out, /*json=*/false);
  printer.print_key(member.key);
  printer.print(member.node);
  out += '\n';
}

// A table of tables, such as a wall's `set`, becomes sections: each key has a line for its comment.
void print_entry(std::string& out, const Table& entry, const std::string& name) {
  out += fmt::format("\n[[{}]]\n", name);
  for (const Member& member : entry) {
    if (as_table_of_tables(member.node) == nullptr) print_line(out, member);
  }
  for (const Member& member : entry) {
    const Table* tables = as_table_of_tables(member.node);
    if (tables == nullptr) continue;
    for (const auto& [key, table] : *tables) {
      out += fmt::format("\n[{}.{}.{}]\n", name, toml_key(member.key), toml_key(key));
      for (const Member& inner : std::get<Table>(table.value)) print_line(out, inner);
    }
  }
}

void print_section(std::string& out, const Table& table, const std::string& prefix) {
  for (const Member& member : table) {
    if (as_list_of_tables(member.node) == nullptr && as_section(member.node) == nullptr)
      print_line(out, member);
  }
  for (const Member& member : table) {
    const std::string name = prefix + toml_key(member.key);
    if (const Table* section = as_section(member.node)) {
      out += fmt::format("\n[{}]\n", name);
      print_section(out, *section, name + '.');
    } else if (const List* entries = as_list_of_tables(member.node)) {
      for (const Node& entry : *entries) print_entry(out, std::get<Table>(entry.value), name);
    }
  }
}

}  // namespace

std::string print_toml(const Table& root) {
  std::string out;
  print_section(out, root, "");
  return out;
}

std::string print_toml_value(const Node& node) {
  std::string out;
  Printer(out, /*json=*/false).print(node);
  return out;
}

std::string print_json(const Table& root) {
  std::string out = "{";
  const Printer printer(out, /*json=*/true);
  for (const Member& member : root) {
    out += &member == &root.front() ? "\n  " : ",\n  ";
    printer.print_key(member.key);
    if (const List* entries = as_list_of_tables(member.node)) {
      for (const Node& entry : *entries) {
        out += &entry == &entries->front() ? "[\n    " : ",\n    ";
        printer.print(entry);
      }
      out += "\n  ]";
    } else {
      printer.print(member.node);
    }
  }
  return out + "\n}\n";
}

}  // namespace carom::io
