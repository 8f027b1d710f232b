#include "io/files/input_file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "io/files/path_text.hpp"
#include "io/text/decode.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

std::string read_file(const std::filesystem::path& path) {
  const std::string source = name_of(path);
  std::error_code ignored;
  if (is_directory(path, ignored)) throw error_at(source, 0, "is a directory, not a file");
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 16384> block{};
  while (file) {
    file.read(block.data(), std::ssize(block));
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(bytes.size(), source);
  }
  if (!file.eof()) {
    throw error_at(source, 0, "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace carom::io
