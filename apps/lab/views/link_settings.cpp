#include "views/link_settings.hpp"

#include "carom/error.hpp"
#include "io/text/text.hpp"
#include "words/language.hpp"

namespace carom::lab {

void LinkSettings::pass(const std::string& name, double& value, double least, double most) {
  if (!reading_) {
    io::append_number(texts_[name], value);
    return;
  }
  const auto found = texts_.find(name);
  if (found == texts_.end()) return;
  const std::optional<double> number = io::parse_number(found->second);
  if (!number || *number < least || *number > most) {
    throw Error(tr("{} is {}, but must be a number from {} to {}", name, io::excerpt(found->second),
                   least, most));
  }
  value = *number;
}

void LinkSettings::pass(const std::string& name, std::optional<double>& value, double least,
                        double most) {
  if (reading_) value = texts_.contains(name) ? std::optional(least) : std::nullopt;
  if (value) pass(name, *value, least, most);
}

void LinkSettings::pass(const std::string& name, bool& value) {
  double number = value ? 1 : 0;
  pass(name, number, 0, 1);
  value = number != 0;
}

void LinkSettings::pass(const std::string& name, Vec2& value) {
  pass(name + ".x", value.x, -largest, largest);
  pass(name + ".y", value.y, -largest, largest);
}

void LinkSettings::pass(const std::string& name, std::optional<Vec2>& value) {
  if (reading_) value = texts_.contains(name + ".x") ? std::optional(Vec2{}) : std::nullopt;
  if (value) pass(name, *value);
}

}  // namespace carom::lab
