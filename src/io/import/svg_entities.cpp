#include "io/import/svg_entities.hpp"

#include <algorithm>

namespace carom::io::svg {
namespace {

std::string_view entity_name(std::string_view reference) {
  return reference.substr(1, reference.size() - 2);
}

// Takes the next "&name;" off `text`; empty if there is none.
std::string_view take_reference(std::string_view& text) {
  while (true) {
    text.remove_prefix(std::min(text.find('&'), text.size()));
    const std::size_t end = text.find_first_of("&; \t\r\n", 1);
    if (end == std::string_view::npos) return {};
    const std::string_view found = text.substr(0, end + 1);
    text.remove_prefix(end);
    if (found.ends_with(';')) return found;
  }
}

}  // namespace

Entities::Entities(const pugi::xml_document& document) {
  constexpr std::string_view opening = "<!ENTITY";
  constexpr std::string_view spaces = " \t\r\n";
  std::string_view rest =
      document.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; })
          .value();
  const auto take = [&](std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  };
  for (take(rest.find(opening)); !take(opening.size()).empty(); take(rest.find(opening))) {
    take(rest.find_first_not_of(spaces));
    const std::string_view name = take(rest.find_first_of(spaces));
    take(rest.find_first_not_of(spaces));
    const std::string_view quote = take(1);
    values_.emplace(name, quote == "\"" || quote == "'" ? take(rest.find(quote)) : "");
  }
}

std::string_view Entities::resolve(std::string_view text) const {
  if (!text.starts_with('&') || !text.ends_with(';')) return text;
  const auto found = values_.find(entity_name(text));
  return found == values_.end() ? text : found->second;
}

std::vector<std::string_view> Entities::used_by(pugi::xml_node element) const {
  std::vector<std::string_view> references;
  // An escaped "&amp;lt;" looks like a reference by now, so most places count only declared ones.
  const auto search = [&](std::string_view text, bool undeclared_too) {
    for (auto found = take_reference(text); !found.empty(); found = take_reference(text)) {
      if (undeclared_too || values_.contains(entity_name(found))) references.push_back(found);
    }
  };
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (!name.starts_with("xmlns") && name != "requiredExtensions")
      search(attribute.value(), false);
  }
  const std::string_view tag = element.name();
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_pcdata) search(child.value(), tag == "svg" || tag == "g");
  }
  return references;
}

}  // namespace carom::io::svg
