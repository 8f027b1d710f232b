#include "io/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>

#include "io/text.hpp"
#include "io/tree.hpp"

namespace carom::io {
namespace {

void append_utf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  unsigned following = 1;
  if (code >= 0x800) following = code >= 0x10000 ? 3 : 2;
  out += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  while (following-- > 0) out += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
}

// A lone surrogate or an odd byte becomes broken UTF-8, which the caller refuses.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8U) | second : (second << 8U) | first;
  };
  std::string out;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    append_utf8(out, code);
  }
  if (bytes.size() % 2 != 0) out += '\xFF';
  return out;
}

std::string without_mark(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), /*big_endian=*/false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), /*big_endian=*/true);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return std::string(bytes);
}

}  // namespace

void check_size(std::size_t size, std::string_view source) {
  if (size <= max_file_size) return;
  throw error_at(source, 0, fmt::format("larger than the limit of {} MiB", max_file_size >> 20U));
}

std::string read_file(const std::filesystem::path& path) {
  const std::string source = path.string();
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

std::string decode_text(std::string_view bytes, std::string_view source) {
  check_size(bytes.size(), source);
  std::string text = without_mark(bytes);
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
      throw error_at(source, number, "not UTF-8 text; save the file as UTF-8");
    }
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return text;
}

}  // namespace carom::io
