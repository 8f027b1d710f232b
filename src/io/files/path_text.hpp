// Paths as UTF-8. On Windows, `path::string` and `path(string)` use other encodings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace carom::io {

inline std::string name_of(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

inline std::filesystem::path path_named(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace carom::io
