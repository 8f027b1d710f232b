// The scenes of examples/, built into the program.
#pragma once

#include <span>
#include <string_view>

namespace carom::lab {

struct Example {
  std::string_view name;  ///< its file's, without the extension
  std::string_view text;
};

std::span<const Example> examples();

}  // namespace carom::lab
