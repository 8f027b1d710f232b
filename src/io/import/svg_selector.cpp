#include "io/import/svg_selector.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "carom/error.hpp"
#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

constexpr std::size_t max_style_work = 200'000'000;
constexpr std::string_view css_spaces = " \t\r\n";

bool is_name_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '-' || byte == '_' ||
         static_cast<unsigned char>(byte) >= 0x80;
}

// After a backslash comes the character itself, or its number and perhaps a space.
void take_escape(std::string_view& text, std::string& name) {
  const std::string_view digits = text.substr(0, 6);
  std::uint32_t code = 0;
  const char* const end =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
  if (end == digits.data()) {
    name += text.front();
    return text.remove_prefix(1);
  }
  utf8::unchecked::append(code, std::back_inserter(name));
  text.remove_prefix(static_cast<std::size_t>(end - digits.data()));
  if (text.starts_with(' ')) text.remove_prefix(1);
}

std::string take_identifier(std::string_view& text) {
  std::string name;
  while (!text.empty() && (is_name_byte(text[0]) || (text[0] == '\\' && text.size() > 1))) {
    const char first = text.front();
    text.remove_prefix(1);
    if (first == '\\') {
      take_escape(text, name);
    } else {
      name += first;
    }
  }
  return name;
}

std::optional<Compound> take_compound(std::string_view& text) {
  Compound compound;
  const bool any = text.starts_with('*');
  if (any) {
    text.remove_prefix(1);
  } else if (std::string tag = take_identifier(text); !tag.empty()) {
    compound.keys.push_back(std::move(tag));
  }
  while (text.starts_with('.') || text.starts_with('#') || text.starts_with(':')) {
    std::string key(1, text.front());
    text.remove_prefix(1);
    key += take_identifier(text);
    if (key.size() == 1 || (key.starts_with(':') && key != ":root")) return std::nullopt;
    compound.keys.push_back(std::move(key));
  }
  return any || !compound.keys.empty() ? std::optional(compound) : std::nullopt;
}

// Whether a chain of children fits, with its last on the first of `lineage`.
bool chain_fits(std::span<const Compound> chain,
                std::span<const std::vector<std::string>* const> lineage, StyleWork& work) {
  for (std::size_t up = 0; up < chain.size(); ++up) {
    work.add(1);
    for (const std::string& key : chain[chain.size() - 1 - up].keys) {
      work.add(key.size());
      if (!std::ranges::binary_search(*lineage[up], key)) return false;
    }
  }
  return true;
}

}  // namespace

void StyleWork::add(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > max_style_work) {
    throw Error(
        fmt::format("the style sheets take more than {} steps to apply; save the drawing "
                    "with its styles as attributes",
                    max_style_work));
  }
}

std::vector<std::string> selector_keys(pugi::xml_node element, StyleWork& work) {
  std::vector<std::string> keys{element.name()};
  if (element.parent().type() == pugi::node_document) keys.emplace_back(":root");
  if (const auto id = element.attribute("id")) keys.push_back(fmt::format("#{}", id.value()));
  for (auto rest = trim(element.attribute("class").value()); !rest.empty(); rest = trim(rest)) {
    const std::string_view name = rest.substr(0, rest.find_first_of(css_spaces));
    work.add(sizeof(std::string));
    keys.push_back(fmt::format(".{}", name));
    rest.remove_prefix(name.size());
  }
  std::ranges::sort(keys);
  return keys;
}

std::array<std::size_t, 3> Selector::specificity() const {
  std::array<std::size_t, 3> counts{};
  for (const Compound& compound : compounds) {
    for (const std::string& key : compound.keys) {
      const std::size_t if_no_id = key.starts_with('.') || key.starts_with(':') ? 1 : 2;
      ++counts.at(key.starts_with('#') ? 0 : if_no_id);
    }
  }
  return counts;
}

std::optional<Selector> parse_selector(std::string_view text) {
  Selector selector;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const bool child = !selector.compounds.empty() && text.starts_with('>');
    if (child) text = trim(text.substr(1));
    std::optional<Compound> compound = take_compound(text);
    if (!compound) return std::nullopt;
    compound->child = child;
    selector.compounds.push_back(*std::move(compound));
  }
  return selector.compounds.empty() ? std::nullopt : std::optional(selector);
}

// Each chain of children takes the nearest place that fits. That leaves the most ancestors for the
// rest, so no choice is ever taken back.
bool matches(const Selector& selector, const Lineage& lineage, StyleWork& work) {
  std::span<const Compound> rest = selector.compounds;
  std::span<const std::vector<std::string>* const> above = lineage;
  for (bool anchored = true; !rest.empty(); anchored = false) {
    std::size_t size = 1;
    while (rest[rest.size() - size].child) ++size;
    work.add(size);
    while (above.size() >= size && !chain_fits(rest.last(size), above, work)) {
      if (anchored) return false;
      above = above.subspan(1);
    }
    if (above.size() < size) return false;
    above = above.subspan(size);
    rest = rest.first(rest.size() - size);
  }
  return true;
}

}  // namespace carom::io::svg
