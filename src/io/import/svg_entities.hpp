// The entities that a drawing declares. They are never expanded, since they can multiply without
// bound or name other files. Only a namespace may be given by one, as Illustrator does.
#pragma once

#include <map>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace carom::io::svg {

class Entities {
 public:
  /// The document must outlive this.
  explicit Entities(const pugi::xml_document& document);

  /// The declared value if `text` is just one reference, and otherwise `text`.
  [[nodiscard]] std::string_view resolve(std::string_view text) const;
  /// The references, such as "&wall;", in an element's attributes and its own text.
  [[nodiscard]] std::vector<std::string_view> used_by(pugi::xml_node element) const;

 private:
  std::map<std::string_view, std::string_view> values_;
};

}  // namespace carom::io::svg
