#include "io/import/svg_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/import/svg_entities.hpp"
#include "io/import/svg_names.hpp"
#include "io/import/svg_namespaces.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io::svg {
namespace {

constexpr std::size_t max_warnings = 100;

}  // namespace

Document::Document(std::string text, std::string_view source, Warnings& warnings)
    : text_(std::move(text)), source_(source), warnings_(warnings) {
  const pugi::xml_parse_result parsed = xml_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (!parsed) {
    throw error_at(source, line_at(parsed.offset),
                   fmt::format("not valid XML: {}", parsed.description()));
  }
  const Entities entities(xml_);
  if (const std::string_view name = root().name(); name == "svg" || name.ends_with(":svg")) {
    resolve_namespaces(root(), entities);
  }
  if (std::string_view(root().name()) != "svg") {
    throw about(root(), "an SVG drawing begins with <svg>");
  }
  const auto prologue = std::string_view(text_).substr(0, std::size_t(root().offset_debug()));
  if (prologue.find("<?xml-stylesheet") != std::string_view::npos) {
    warn(root(), "the style sheet that <?xml-stylesheet?> names is not applied");
  }
  std::set<std::string_view> named;
  for_each_element([&](pugi::xml_node element) {
    if (const pugi::xml_attribute id = element.attribute("id")) by_id_.emplace(id.value(), element);
    for (const std::string_view reference : entities.used_by(element)) {
      if (!named.insert(reference).second) continue;
      warn(element, fmt::format("the entity {} is not applied, here or elsewhere; save the "
                                "drawing without entities",
                                excerpt(reference)));
    }
  });
}

pugi::xml_node Document::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? pugi::xml_node{} : found->second;
}

std::size_t Document::line_at(std::ptrdiff_t offset) const {
  const auto before = std::string_view(text_).substr(0, static_cast<std::size_t>(offset));
  return 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
}

Error Document::about(pugi::xml_node element, std::string_view message) const {
  const std::string label = label_of(element);
  return error_at(source_, line_at(element.offset_debug()),
                  fmt::format("<{}>{}: {}", std::string_view(element.name()).substr(0, 60),
                              label.empty() ? "" : fmt::format(" {}", excerpt(label)), message));
}

void Document::warn(pugi::xml_node element, std::string_view message) {
  if (++warned_ <= max_warnings) warnings_.emplace_back(about(element, message).what());
}

void Document::end_warnings() {
  if (warned_ <= max_warnings) return;
  warnings_.emplace_back(
      error_at(source_, 0, fmt::format("and {} more warnings", warned_ - max_warnings)).what());
}

Error Document::refusal(std::string message) const {
  if (warned_ > 0) message += "; " + warnings_.back();
  return error_at(source_, 0, message);
}

}  // namespace carom::io::svg
