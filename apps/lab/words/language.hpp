// The lab's words in the user's language. The English text is its own key.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace carom::lab {

enum class Language : std::uint8_t { english, japanese };

/// As in BCP 47, in the order of `Language`.
inline constexpr std::array<std::string_view, 2> language_codes{"en", "ja"};

/// From a tag such as "ja", "ja-JP" or "ja_JP".
std::optional<Language> language_of(std::string_view tag);

/// One language holds for the whole program, which draws on one thread.
void set_language(Language language);
Language language();

/// Text without a translation stays English.
std::string tr(std::string_view english);

/// With each {} filled in. A translation may number them, to change their order.
template <class... Values>
std::string tr(std::string_view english, const Values&... values) {
  return fmt::format(fmt::runtime(tr(english)), values...);
}

}  // namespace carom::lab
