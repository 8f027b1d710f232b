// Other engines' words for Carom's keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom::io {

/// What to write in place of `word`, if it is another word for one of `known`, or misspells one.
std::optional<std::string> advice_on_word(std::string_view word,
                                          std::span<const std::string_view> known);

/// The key that `word` most often stands for, wherever that belongs.
std::optional<std::string_view> usual_key_for(std::string_view word);

}  // namespace carom::io
