// The XML of a drawing, and messages that point into it.
#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <unordered_map>

#include "carom/io.hpp"

namespace carom::io::svg {

/// Its elements have the names that `resolve_namespaces` gives.
class Document {
 public:
  /// Throws `Error` unless the text is XML that begins with <svg>.
  Document(std::string text, std::string_view source, Warnings& warnings);

  [[nodiscard]] pugi::xml_node root() const { return xml_.document_element(); }
  /// Null if no element has this id.
  [[nodiscard]] pugi::xml_node find(std::string_view id) const;

  /// In the file's order, at any depth: `find_node` does not recurse.
  template <class Action>
  void for_each_element(const Action& action) const {
    static_cast<void>(xml_.find_node([&](pugi::xml_node node) {
      if (node.type() == pugi::node_element) action(node);
      return false;
    }));
  }

  /// An error with the file, and the element's line, tag and name.
  [[nodiscard]] Error about(pugi::xml_node element, std::string_view message) const;
  void warn(pugi::xml_node element, std::string_view message);
  /// Says how many warnings were held back, if any.
  void end_warnings();
  /// An error about the whole file, with the last warning as a hint.
  [[nodiscard]] Error refusal(std::string message) const;

 private:
  [[nodiscard]] std::size_t line_at(std::ptrdiff_t offset) const;

  std::string text_;
  std::string_view source_;
  Warnings& warnings_;
  std::size_t warned_ = 0;
  pugi::xml_document xml_;
  std::unordered_map<std::string_view, pugi::xml_node> by_id_;
};

}  // namespace carom::io::svg
