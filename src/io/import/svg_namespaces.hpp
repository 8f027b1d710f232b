// XML namespaces, resolved once so that the rest of the reader can go by plain names.
#pragma once

#include <pugixml.hpp>

#include "io/import/svg_entities.hpp"

namespace carom::io::svg {

/// Afterwards SVG's elements have no prefix, and the name of any other has a colon. Attributes of
/// the namespaces that are read have their usual prefixes: xlink, inkscape and serif.
void resolve_namespaces(pugi::xml_node root, const Entities& entities);

}  // namespace carom::io::svg
