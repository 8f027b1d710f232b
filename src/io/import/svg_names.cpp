#include "io/import/svg_names.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <utility>

#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

constexpr std::size_t longest_name = 100;

std::string name_in(pugi::xml_node element, const char* attribute) {
  const std::string_view name = trim(element.attribute(attribute).value());
  std::size_t size = std::min(name.size(), longest_name);
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; };
  while (size > 0 && size < name.size() && continues(name[size])) --size;
  return printable(name.substr(0, size));
}

// Illustrator spells what an id cannot hold as _x20_.
std::string without_escapes(std::string_view id) {
  std::string name;
  while (!id.empty()) {
    if (id.starts_with("_x")) {
      std::uint16_t code = 0;
      const auto [end, error] = std::from_chars(id.data() + 2, id.data() + id.size(), code, 16);
      const auto size = static_cast<std::size_t>(end - id.data());
      const bool surrogate = code >= 0xD800 && code < 0xE000;
      if (error == std::errc{} && size >= 4 && id.substr(size).starts_with('_') && !surrogate) {
        utf8::unchecked::append(code, std::back_inserter(name));
        id.remove_prefix(size + 1);
        continue;
      }
    }
    name += id.front();
    id.remove_prefix(1);
  }
  return name;
}

// Figma writes each byte of a name's UTF-8 as a character. Empty if the id is not of that kind.
std::string characters_as_bytes(std::string_view id) {
  std::string bytes;
  while (!id.empty()) {
    const Character next = first_character(id);
    if (next.code > 0xFF) return {};
    bytes += static_cast<char>(next.code);
    id.remove_prefix(next.size);
  }
  return is_utf8(bytes) ? bytes : "";
}

}  // namespace

std::string label_of(pugi::xml_node element) {
  const std::string label = name_in(element, "inkscape:label");
  return label.empty() ? name_in(element, "id") : label;
}

std::vector<std::string> all_names_of(pugi::xml_node element) {
  std::vector<std::string> names;
  const auto add = [&](std::string name) {
    std::erase(names, name);
    if (!name.empty()) names.push_back(std::move(name));
  };
  // From draw.io, Affinity and Illustrator.
  for (const char* const attribute : {"data-cell-id", "serif:id", "data-name"}) {
    add(name_in(element, attribute));
  }
  if (name_in(element, "inkscape:label").empty()) {
    const std::string_view id = trim(element.attribute("id").value());
    if (id.size() <= 2 * longest_name) add(characters_as_bytes(id));
  }
  std::string label = label_of(element);
  add(without_escapes(label));
  add(std::move(label));
  return names;
}

std::string_view original_of(std::string_view name) {
  constexpr std::string_view separators = "_- ";
  const std::size_t cut = name.find_last_of(separators, name.size() - 2);
  if (name.size() < 3 || cut == std::string_view::npos) return {};
  std::string_view suffix = name.substr(cut + 1);
  if (name[cut] == '_' && suffix.ends_with('_')) suffix.remove_suffix(1);  // Illustrator's peg_1_
  const bool number =
      !suffix.empty() && suffix.find_first_not_of("0123456789") == std::string_view::npos;
  return number || suffix == "copy" || suffix == "Copy" ? name.substr(0, cut) : "";
}

}  // namespace carom::io::svg
