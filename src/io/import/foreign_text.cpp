#include "io/import/foreign_text.hpp"

#include <utf8.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <optional>

#include "io/text/decode.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

// The code page differs from Unicode only in the bytes 0x80 to 0x9F. Five of them are unused.
constexpr std::array<char16_t, 32> from_0x80{
    u'€', 0,    u'‚', u'ƒ', u'„', u'…', u'†', u'‡', u'ˆ', u'‰', u'Š', u'‹', u'Œ', 0, u'Ž', 0,
    0,    u'‘', u'’', u'“', u'”', u'•', u'–', u'—', u'˜', u'™', u'š', u'›', u'œ', 0, u'ž', u'Ÿ'};

std::optional<std::string> from_windows_1252(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    std::uint32_t code = static_cast<unsigned char>(byte);
    if (code >= 0x80 && code <= 0x9F) code = from_0x80[code - 0x80];
    if (code == 0) return std::nullopt;
    utf8::append(code, std::back_inserter(text));
  }
  return text;
}

}  // namespace

std::string decode_foreign_text(std::string_view bytes, std::string_view source,
                                std::vector<std::string>& warnings) {
  check_size(bytes.size(), source);
  const bool unicode = is_utf8(bytes) || bytes.starts_with("\xEF\xBB\xBF") ||
                       bytes.find('\0') != std::string_view::npos;
  const auto text = unicode ? std::nullopt : from_windows_1252(bytes);
  if (!text) return decode_text(bytes, source);
  warnings.emplace_back(
      error_at(source, 0, "read as Windows-1252; if names look wrong, save it as UTF-8").what());
  return decode_text(*text, source);
}

}  // namespace carom::io
