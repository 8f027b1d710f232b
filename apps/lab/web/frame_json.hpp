// Pictures and controls as JSON, in the shapes that protocol.ts states.
#pragma once

#include <vector>

#include "draw/picture.hpp"
#include "io/text/tree.hpp"
#include "views/control.hpp"

namespace carom::lab {

/// Points would be slow as text, so they go to `numbers`, and marks name their stretch of it.
io::Node node_of(const draw::Picture& picture, std::vector<float>& numbers);
io::Node node_of(const Controls& controls);
io::Node node_of(const std::vector<std::string>& texts);

}  // namespace carom::lab
