// The lab in Japanese.
#pragma once

#include <span>
#include <string_view>

namespace carom::lab {

struct Phrase {
  std::string_view english;
  std::string_view translated;
};

std::span<const Phrase> japanese_phrases();

}  // namespace carom::lab
