#include <fmt/format.h>

#include <utility>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace carom::io {
namespace {

// Prints a value on one line.
class Printer {
 public:
  Printer(std::string& out, bool json) : out_(&out), json_(json) {}

  void print(const Node& node) const { std::visit(*this, node.value); }

  void print_key(std::string_view key) const {
    *out_ += json_ ? fmt::format("\"{}\": ", key) : fmt::format("{} = ", key);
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

}  // namespace

std::string print_toml(const Table& root) {
  std::string out;
  const Printer printer(out, /*json=*/false);
  const auto print_line = [&](const Member& member) {
    printer.print_key(member.key);
    printer.print(member.node);
    out += '\n';
  };
  for (const Member& member : root) {
    if (as_list_of_tables(member.node) == nullptr) print_line(member);
  }
  for (const Member& member : root) {
    const List* sections = as_list_of_tables(member.node);
    if (sections == nullptr) continue;
    for (const Node& section : *sections) {
      out += fmt::format("\n[[{}]]\n", member.key);
      for (const Member& inner : std::get<Table>(section.value)) print_line(inner);
    }
  }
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
