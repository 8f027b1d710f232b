#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "definitions/memory.hpp"
#include "io/text/slips.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

// The index of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::size_t width = text.substr(start).starts_with(triple) ? 3 : 1;
  for (std::size_t at = start + width; at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (text.substr(at, width) == text.substr(start, width)) {
      return width == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

// A little less than what the parser's nodes and ours take for what follows this letter.
double bytes_after(char letter, char next) {
  if (letter == '[')
    return std::string_view("0123456789+- \r\n").find(next) != std::string_view::npos ? 160 : 20;
  return letter == ',' ? 112 : letter == '=' ? 270 : letter == '{' ? 50 : 0;
}

// The parser has no limit on its memory, nor on its recursion over a dotted key, so this comes
// before it.
// Gives the least memory that it will take.
double check_limits(std::string_view text, std::string_view source) {
  std::size_t brackets = 0;
  std::size_t dots = 0;
  double bytes = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') at = end_of_string(text, at);
    if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (letter == '[' || letter == '{') ++brackets;
    if ((letter == ']' || letter == '}') && brackets > 0) --brackets;
    if (letter == '.') ++dots;
    bytes += bytes_after(letter, at + 1 < text.size() ? text[at + 1] : ' ');
    if (letter == '=' || letter == ',' || letter == '\n') dots = 0;
    if (brackets > max_depth || dots > max_depth) {
      const auto line = static_cast<std::size_t>(std::ranges::count(text.substr(0, at), '\n'));
      throw error_at(source, line + 1, fmt::format("nested more than {} deep", max_depth));
    }
  }
  if (const auto lack = definitions::lack_of_memory(bytes))
    throw error_at(source, 0, "reading it as TOML needs " + *lack);
  return bytes;
}

Node convert(const toml::node& from) {
  Node node{Foreign{"a date or time"}, from.source().begin.line};
  if (const auto* table = from.as_table()) {
    Table members;
    for (const auto& [key, value] : *table) members.push_back({std::string(key), convert(value)});
    // In the file's order, so that the first fault is the one reported.
    std::ranges::stable_sort(members, {}, [](const Member& member) { return member.node.line; });
    node.value = std::move(members);
  } else if (const auto* array = from.as_array()) {
    List items;
    items.reserve(array->size());
    for (const toml::node& item : *array) items.push_back(convert(item));
    node.value = std::move(items);
  } else if (const auto* integer = from.as_integer()) {
    if (integer->get() >= 0) {
      node.value = static_cast<std::uint64_t>(integer->get());
    } else {
      node.value = static_cast<double>(integer->get());
    }
  } else if (const auto* number = from.as_floating_point()) {
    node.value = number->get();
  } else if (const auto* flag = from.as_boolean()) {
    node.value = flag->get();
  } else if (const auto* text = from.as_string()) {
    node.value = text->get();
  }
  return node;
}

std::string_view text_of_line(std::string_view text, std::size_t line) {
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

std::string_view cause_of(const toml::parse_error& error, std::string_view line) {
  const std::string_view said = error.description();
  const auto says = [&](std::string_view part) { return said.find(part) != std::string::npos; };
  // A clash with an earlier key is no slip of typing.
  if (says("cannot redefine") || says("cannot insert")) return said;
  if (const std::string_view slip = toml_slip(line); !slip.empty()) return slip;
  if (says("inline table") && (says("'\\n'") || says("'\\r'") || says("'#'"))) {
    return "{ } must close on the line where it opens; for several lines, write a [table] or a "
           "[[table]] with a key on each";
  }
  return said;
}

}  // namespace

Node parse_toml(std::string_view text, std::string_view source) {
  const double bytes = check_limits(text, source);
  try {
    return convert(toml::parse(text));
  } catch (const std::bad_alloc&) {
    throw error_at(source, 0, "reading it as TOML needs " + definitions::memory_ran_out(bytes));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view typed = trim(text_of_line(text, line));
    throw error_at(source, line,
                   fmt::format("not valid TOML at {}: {}", excerpt(typed), cause_of(error, typed)));
  }
}

}  // namespace carom::io
