// What people type by habit that TOML and JSON forbid. The parsers' own messages name no cure.
#pragma once

#include <string_view>

namespace carom::io {

/// Advice on the first slip in a line that the parser refused; empty if none is known.
std::string_view toml_slip(std::string_view line);
std::string_view json_slip(std::string_view line);

}  // namespace carom::io
