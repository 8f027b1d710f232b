#include "io/import/svg_css.hpp"

#include <algorithm>
#include <optional>

#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

// The size of the character, escape or string that `text` begins with.
std::size_t token_size(std::string_view text) {
  const char first = text.front();
  std::size_t size = first == '\\' ? 2 : 1;
  if (first == '"' || first == '\'') {
    while (size < text.size() && text[size] != first && text[size] != '\n') {
      size += text[size] == '\\' ? 2U : 1U;
    }
    ++size;
  }
  return std::min(size, text.size());
}

void drop_first(std::string_view& text) { text.remove_prefix(text.empty() ? 0 : 1); }

// In `font: bold 12px/14px serif` the size is the first number that has a unit.
std::string_view size_in_font(std::string_view font) {
  for (; !font.empty(); drop_first(font)) {
    const std::string_view word = take_until(font, " \t\r\n/");
    if (word.find_first_of(".0123456789") == 0 && !parse_number(word)) return word;
  }
  return {};
}

std::optional<Declaration> parse_declaration(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::string name = lower_case(trim(text.substr(0, colon)));
  std::string_view value = trim(text.substr(colon + 1));
  const std::size_t mark = value.rfind('!');
  const bool important =
      mark != std::string_view::npos && lower_case(trim(value.substr(mark + 1))) == "important";
  if (important) value = trim(value.substr(0, mark));
  if (name == "font") {
    name = "font-size";
    value = size_in_font(value);
  }
  if (name == "mask-image") name = "mask";
  if (value.empty()) return std::nullopt;
  for (const std::string_view known : presentation_properties) {
    if (name == known) return Declaration{known, value, important};
  }
  for (const std::string_view known : geometry_properties) {
    if (name == known) return Declaration{known, value, important};
  }
  return std::nullopt;
}

}  // namespace

std::string without_comments(std::string_view css) {
  std::string kept;
  while (!css.empty()) {
    if (css.starts_with("/*")) {
      css.remove_prefix(std::min(css.find("*/", 2), css.size() - 2) + 2);
    } else {
      const std::size_t size = token_size(css);
      kept += css.substr(0, size);
      css.remove_prefix(size);
    }
  }
  return kept;
}

std::string_view take_until(std::string_view& text, std::string_view stops) {
  std::size_t size = 0;
  for (std::size_t depth = 0; size < text.size(); size += token_size(text.substr(size))) {
    const char next = text[size];
    if (depth == 0 && stops.find(next) != std::string_view::npos) break;
    if (next == '(' || next == '[' || next == '{') ++depth;
    if ((next == ')' || next == ']' || next == '}') && depth > 0) --depth;
  }
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

std::vector<CssRule> parse_rules(std::string_view css) {
  std::vector<CssRule> rules;
  for (; !css.empty(); drop_first(css)) {
    CssRule rule{trim(take_until(css, "{;}")), {}};
    if (rule.head.starts_with("<!--")) rule.head = trim(rule.head.substr(4));
    if (css.starts_with('{')) {
      drop_first(css);
      rule.block = take_until(css, "}");
    }
    if (!rule.head.empty()) rules.push_back(rule);
  }
  return rules;
}

std::vector<Declaration> parse_declarations(std::string_view block) {
  std::vector<Declaration> declarations;
  for (; !block.empty(); drop_first(block)) {
    const std::string_view text = take_until(block, ";{");
    if (block.starts_with('{')) {  // a nested rule
      drop_first(block);
      take_until(block, "}");
    } else if (const std::optional<Declaration> declaration = parse_declaration(text)) {
      declarations.push_back(*declaration);
    }
  }
  return declarations;
}

bool sets_known_property(std::string_view block) {
  for (; !block.empty(); drop_first(block)) {
    if (parse_declaration(take_until(block, "{;}"))) return true;
  }
  return false;
}

}  // namespace carom::io::svg
