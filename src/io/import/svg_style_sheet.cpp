#include "io/import/svg_style_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "io/text/text.hpp"

namespace carom::io::svg {
namespace {

// A still picture is never in these states, so nothing is lost with their rules.
bool needs_a_pointer(std::string_view selector) {
  const auto has = [&](std::string_view word) {
    return selector.find(word) != std::string_view::npos;
  };
  return (has(":hover") || has(":focus") || has(":active")) && !has(":not(");
}

// The id or else a class, since few elements have it; empty if there is neither.
std::string rare_key(const Compound& compound) {
  for (const char mark : {'#', '.'}) {
    for (const std::string& key : compound.keys) {
      if (key.starts_with(mark)) return key;
    }
  }
  return {};
}

}  // namespace

std::string_view Style::text(std::string_view property) const {
  const auto found = values.find(property);
  return found == values.end() ? std::string_view() : found->second;
}

std::string Style::keyword(std::string_view property) const { return lower_case(text(property)); }

StyleSheet::StyleSheet(Document& document) {
  document.for_each_element([&](pugi::xml_node element) {
    if (std::string_view(element.name()) != "style") return;
    const std::string media = lower_case(trim(element.attribute("media").value()));
    if (!media.empty() && media != "all" && media != "screen") {
      return document.warn(element, "not applied, since it is for the media " + excerpt(media));
    }
    try {
      read(element, document);
    } catch (const Error& error) {
      throw document.about(element, error.what());
    }
  });
}

void StyleSheet::compete(Winners& winners, const Ranked& ranked) {
  const auto rank = [](const Ranked& a) {
    return std::tie(a.declaration.important, a.specificity, a.order);
  };
  Ranked& held = winners.try_emplace(ranked.declaration.property, ranked).first->second;
  if (rank(held) < rank(ranked)) held = ranked;
}

void StyleSheet::read(pugi::xml_node sheet, Document& document) {
  std::string css;
  for (const pugi::xml_node part : sheet.children()) css += part.value();  // text and CDATA
  const auto not_applied = [&](std::string_view what, std::string_view text) {
    document.warn(sheet, fmt::format("{} {} is not applied", what, excerpt(trim(text))));
  };
  for (auto [head, block] : parse_rules(texts_.emplace_back(without_comments(css)))) {
    if (head.starts_with('@')) {
      if (lower_case(head).starts_with("@import") || sets_known_property(block)) {
        not_applied("the rule", head);
      }
      continue;
    }
    std::string_view nested = block;
    take_until(nested, "{");
    if (sets_known_property(nested)) not_applied("the rule that is nested in", head);
    Winners own;
    for (const Declaration& one : parse_declarations(block)) compete(own, {one, {}, ++order_});
    for (; !own.empty() && !head.empty(); head.remove_prefix(head.empty() ? 0 : 1)) {
      const std::string_view selector = trim(take_until(head, ","));
      work_.add((selector.size() + own.size()) * sizeof(Ranked));  // about the rule's memory
      if (Rule* const rule = rule_for(selector)) {
        for (const auto& [property, ranked] : own) {
          compete(rule->winners, {ranked.declaration, rule->specificity, ranked.order});
        }
      } else if (!needs_a_pointer(selector)) {
        not_applied("the selector", selector);
      }
    }
  }
}

// A rule is filed under a key that an element or an ancestor must have, so most are never tried.
StyleSheet::Rule* StyleSheet::rule_for(std::string_view selector) {
  if (const auto known = rules_.find(selector); known != rules_.end()) return &known->second;
  std::optional<Selector> parsed = parse_selector(selector);
  if (!parsed) return nullptr;
  Rule& rule = rules_[selector];
  rule.specificity = parsed->specificity();
  rule.selector = *std::move(parsed);
  const std::vector<Compound>& compounds = rule.selector.compounds;
  for (auto compound = compounds.rbegin(); compound != compounds.rend(); ++compound) {
    if (const std::string key = rare_key(*compound); !key.empty()) {
      (compound == compounds.rbegin() ? by_own_key_ : by_ancestor_key_)[key].push_back(&rule);
      return &rule;
    }
  }
  const std::vector<std::string>& keys = compounds.back().keys;
  by_own_key_[keys.empty() ? "*" : keys.front()].push_back(&rule);
  return &rule;
}

Lineage StyleSheet::lineage_of(pugi::xml_node element) {
  Lineage lineage;
  for (; element.type() == pugi::node_element; element = element.parent()) {
    work_.add(1);
    std::vector<std::string>& keys = keys_[element];
    if (keys.empty()) keys = selector_keys(element, work_);
    lineage.push_back(&keys);
  }
  return lineage;
}

StyleSheet::Winners StyleSheet::winners_for(pugi::xml_node element) {
  Winners winners;
  if (rules_.empty()) return winners;
  const Lineage lineage = lineage_of(element);
  const auto try_rules = [&](const Index& index, const std::string& key) {
    work_.add(key.size());
    const auto filed = index.find(key);
    if (filed == index.end()) return;
    for (const Rule* const rule : filed->second) {
      if (!matches(rule->selector, lineage, work_)) continue;
      work_.add(rule->winners.size());
      for (const auto& [property, ranked] : rule->winners) compete(winners, ranked);
    }
  };
  try_rules(by_own_key_, "*");
  for (const std::string& key : *lineage.front()) try_rules(by_own_key_, key);
  for (std::size_t up = 1; up < lineage.size() && !by_ancestor_key_.empty(); ++up) {
    for (const std::string& key : *lineage[up]) try_rules(by_ancestor_key_, key);
  }
  return winners;
}

Style StyleSheet::style_of(pugi::xml_node element) {
  Winners winners = winners_for(element);
  const std::string own = without_comments(element.attribute("style").value());
  for (const Declaration& declaration : parse_declarations(own)) {
    compete(winners, {declaration, {std::numeric_limits<std::size_t>::max()}, ++order_});
  }
  Style style;
  for (const auto& [property, ranked] : winners) {
    work_.add(ranked.declaration.value.size());
    style.values.emplace(property, ranked.declaration.value);
  }
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const auto known = std::ranges::find(presentation_properties, attribute.name());
    if (known != presentation_properties.end())
      style.values.emplace(*known, trim(attribute.value()));
  }
  return style;
}

}  // namespace carom::io::svg
