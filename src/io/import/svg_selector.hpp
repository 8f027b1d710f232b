// CSS selectors: by tag, class and id, compound, and of descendants and children.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace carom::io::svg {

/// Counts the bytes that style sheets make the reader look at. Any rule may have to be tried on
/// any element, so the size of the file is no bound.
class StyleWork {
 public:
  /// Throws `Error` past the limit.
  void add(std::size_t bytes);

 private:
  std::size_t bytes_ = 0;
};

/// An element's "tag", "#id" and each ".class", sorted; and ":root" for the outer one.
std::vector<std::string> selector_keys(pugi::xml_node element, StyleWork& work);

/// What a selector asks of one element.
struct Compound {
  std::vector<std::string> keys;
  bool child = false;  ///< of the compound before it, and not just a descendant
};

struct Selector {
  std::vector<Compound> compounds;  ///< the last is about the element itself

  /// The numbers of ids, classes and tags.
  [[nodiscard]] std::array<std::size_t, 3> specificity() const;
};

/// Nothing for a selector of another kind.
std::optional<Selector> parse_selector(std::string_view text);

/// The keys of an element, and then those of each ancestor in turn.
using Lineage = std::vector<const std::vector<std::string>*>;

bool matches(const Selector& selector, const Lineage& lineage, StyleWork& work);

}  // namespace carom::io::svg
