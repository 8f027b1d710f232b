// The cascade: which value an element has from its attributes, the style sheets and its `style`.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/import/svg_css.hpp"
#include "io/import/svg_document.hpp"
#include "io/import/svg_selector.hpp"

namespace carom::io::svg {

/// The properties that one element is given, before inheritance.
struct Style {
  std::map<std::string_view, std::string> values;

  /// Empty if it is not given.
  [[nodiscard]] std::string_view text(std::string_view property) const;
  /// The same in lower case.
  [[nodiscard]] std::string keyword(std::string_view property) const;
};

class StyleSheet {
 public:
  /// Reads all <style> elements, and warns of what it cannot apply.
  explicit StyleSheet(Document& document);

  /// Selectors see an element where it stands in the file, also when a <use> draws it elsewhere.
  /// Throws `Error` past the limit of work.
  Style style_of(pugi::xml_node element);

 private:
  struct Ranked {
    Declaration declaration;
    std::array<std::size_t, 3> specificity{};
    std::size_t order = 0;
  };
  using Winners = std::map<std::string_view, Ranked>;
  /// All that the sheets say under one selector.
  struct Rule {
    Selector selector;
    std::array<std::size_t, 3> specificity{};
    Winners winners;
  };
  using Index = std::unordered_map<std::string, std::vector<const Rule*>>;

  static void compete(Winners& winners, const Ranked& ranked);
  void read(pugi::xml_node sheet, Document& document);
  /// Null for a selector that cannot be applied.
  Rule* rule_for(std::string_view selector);
  Lineage lineage_of(pugi::xml_node element);
  Winners winners_for(pugi::xml_node element);

  std::deque<std::string> texts_;  // the rules point into these
  std::unordered_map<std::string_view, Rule> rules_;
  Index by_own_key_;
  Index by_ancestor_key_;
  std::map<pugi::xml_node, std::vector<std::string>> keys_;
  std::size_t order_ = 0;
  StyleWork work_;
};

}  // namespace carom::io::svg
