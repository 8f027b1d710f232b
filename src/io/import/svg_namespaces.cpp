#include "io/import/svg_namespaces.hpp"

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace carom::io::svg {
namespace {

constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";
constexpr auto usual_prefixes = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"http://www.w3.org/1999/xlink", "xlink:"},
     {"http://www.inkscape.org/namespaces/inkscape", "inkscape:"},
     {"http://www.serif.com/", "serif:"}});

// The prefix and the local name.
std::pair<std::string, std::string> parts_of(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return {"", std::string(name)};
  return {std::string(name.substr(0, colon)), std::string(name.substr(colon + 1))};
}

class NamespaceWalker : public pugi::xml_tree_walker {
 public:
  explicit NamespaceWalker(const Entities& entities) : entities_(entities) {}

  bool begin(pugi::xml_node& root) override {
    bind(root);
    // A mistyped namespace on <svg> itself leaves no doubt about what was meant.
    const std::string_view stated = namespace_of("").value_or(own_);
    if (std::string_view(root.name()) == "svg" && stated.size() <= 100) own_ = stated;
    rename(root);
    return true;
  }

  bool for_each(pugi::xml_node& node) override {
    if (node.type() != pugi::node_element) return true;
    for (; !declared_.empty() && declared_.back().first >= depth(); declared_.pop_back()) {
      bound_[declared_.back().second].pop_back();
    }
    bind(node);
    rename(node);
    return true;
  }

 private:
  void bind(pugi::xml_node element) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view name = attribute.name();
      if (name != "xmlns" && !name.starts_with("xmlns:")) continue;
      std::string prefix(name == "xmlns" ? "" : name.substr(6));
      bound_[prefix].push_back(entities_.resolve(attribute.value()));
      declared_.emplace_back(depth(), std::move(prefix));
    }
  }

  [[nodiscard]] std::optional<std::string_view> namespace_of(const std::string& prefix) const {
    const auto found = bound_.find(prefix);
    if (found == bound_.end() || found->second.empty()) return std::nullopt;
    const std::string_view name = found->second.back();
    return name.empty() || name.starts_with('&') ? std::nullopt : std::optional(name);
  }

  // An element's name only shrinks, so it stays in place and still tells its line.
  void rename(pugi::xml_node element) const {
    const auto [prefix, tag] = parts_of(element.name());
    const std::optional<std::string_view> space = namespace_of(prefix);
    const bool ours =
        space ? space == svg_namespace || space == own_ : prefix.empty() || prefix == "svg";
    if (ours && !prefix.empty()) element.set_name(tag.c_str());
    if (!ours && prefix.empty()) element.set_name(":");
    for (pugi::xml_attribute attribute : element.attributes()) {
      if (std::string_view(attribute.name()).find(':') == std::string_view::npos) continue;
      const auto [given, name] = parts_of(attribute.name());
      for (const auto& [known, usual] : usual_prefixes) {
        if (namespace_of(given) == known) attribute.set_name((std::string(usual) + name).c_str());
      }
    }
  }

  const Entities& entities_;
  std::string_view own_ = svg_namespace;
  std::unordered_map<std::string, std::vector<std::string_view>> bound_;  // innermost last
  std::vector<std::pair<int, std::string>> declared_;                     // depths and prefixes
};

}  // namespace

void resolve_namespaces(pugi::xml_node root, const Entities& entities) {
  NamespaceWalker walker(entities);
  root.traverse(walker);
}

}  // namespace carom::io::svg
