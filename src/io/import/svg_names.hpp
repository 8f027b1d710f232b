// What an element is called, and the names by which a scene's `set` reaches it.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace carom::io::svg {

/// Its Inkscape label or its id, cut to 100 bytes; empty if it has neither.
std::string label_of(pugi::xml_node element);

/// Its label, after the names that its editor shows for it.
std::vector<std::string> all_names_of(pugi::xml_node element);

/// The name that this one is a numbered copy of, such as "peg" for "peg_2"; empty if there is none.
std::string_view original_of(std::string_view name);

}  // namespace carom::io::svg
