#include "words/language.hpp"

#include <algorithm>

#include "words/japanese.hpp"

namespace carom::lab {
namespace {

Language chosen = Language::english;

}  // namespace

std::optional<Language> language_of(std::string_view tag) {
  const auto found = std::ranges::find(language_codes, tag.substr(0, tag.find_first_of("-_")));
  if (found == language_codes.end()) return std::nullopt;
  return static_cast<Language>(found - language_codes.begin());
}

void set_language(Language language) { chosen = language; }
Language language() { return chosen; }

std::string tr(std::string_view english) {
  if (chosen == Language::english) return std::string(english);
  const std::span<const Phrase> phrases = japanese_phrases();
  const auto found = std::ranges::find(phrases, english, &Phrase::english);
  return std::string(found == phrases.end() ? english : found->translated);
}

}  // namespace carom::lab
