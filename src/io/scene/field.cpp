#include "io/scene/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "io/scene/format.hpp"
#include "io/scene/other_words.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace {

struct Describe {
  std::string operator()(Foreign value) const { return std::string(value.description); }
  std::string operator()(const std::string& value) const { return "the text " + excerpt(value); }
  std::string operator()(const List& list) const {
    return fmt::format("a list of {}", list.size());
  }
  std::string operator()(const Table& /*table*/) const { return "a table"; }
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
};

std::optional<double> parse_angle(std::string_view text) {
  const std::string typed = lower_case(trim(text));
  const auto amount = [&](std::string_view unit) -> std::optional<double> {
    if (!typed.ends_with(unit)) return std::nullopt;
    return parse_number(std::string_view(typed).substr(0, typed.size() - unit.size()));
  };
  for (const std::string_view unit : {"deg", "degree", "degrees", "°"}) {
    // Dividing first makes right angles exact multiples of pi / 2.
    if (const auto degrees = amount(unit)) return *degrees / 180 * std::numbers::pi;
  }
  return amount("rad");
}

bool contains(Keys keys, std::string_view name) {
  return std::ranges::find(keys, name) != keys.end();
}

}  // namespace

bool Field::flag() const {
  if (const auto* value = std::get_if<bool>(&node_->value)) return *value;
  expected("true or false");
}

double Field::number() const {
  if (const auto* value = std::get_if<std::uint64_t>(&node_->value)) {
    return static_cast<double>(*value);
  }
  const auto* value = std::get_if<double>(&node_->value);
  if (value == nullptr || !std::isfinite(*value)) expected("a finite number");
  return *value;
}

double Field::angle() const {
  const auto* value = std::get_if<std::string>(&node_->value);
  if (value == nullptr) return number();
  if (const std::optional<double> radians = parse_angle(*value)) return *radians;
  expected("a number of radians, or text such as \"30 deg\"");
}

std::uint64_t Field::whole() const {
  if (const auto* value = std::get_if<std::uint64_t>(&node_->value)) return *value;
  if (const auto* value = std::get_if<double>(&node_->value)) {
    if (*value >= 0 && *value < 0x1p64 && *value == std::floor(*value)) {
      return static_cast<std::uint64_t>(*value);
    }
  }
  // Digits in quotes are how TOML holds an integer of 64 bits.
  if (const auto* digits = std::get_if<std::string>(&node_->value)) {
    std::uint64_t value = 0;
    const char* const last = digits->data() + digits->size();
    const auto [end, error] = std::from_chars(digits->data(), last, value);
    if (error == std::errc{} && end == last) return value;
  }
  expected("a whole number from 0 to 2^64 - 1");
}

std::string Field::text() const {
  const auto* value = std::get_if<std::string>(&node_->value);
  if (value == nullptr) expected("text in quotes");
  if (!is_utf8(*value)) expected("text in UTF-8");
  return *value;
}

std::vector<Field> Field::items(std::string_view wanted) const {
  const auto* list = std::get_if<List>(&node_->value);
  if (list == nullptr) expected(wanted);
  std::vector<Field> fields;
  fields.reserve(list->size());
  for (const Node& item : *list) fields.emplace_back(item, key_of(std::to_string(fields.size())));
  return fields;
}

std::vector<std::pair<std::string, Field>> Field::members(std::string_view wanted) const {
  const auto* table = std::get_if<Table>(&node_->value);
  if (table == nullptr) expected(wanted);
  std::vector<std::pair<std::string, Field>> fields;
  for (const auto& [key, node] : *table) fields.emplace_back(key, Field(node, key_of(key)));
  return fields;
}

Vec2 Field::vector() const {
  constexpr std::string_view wanted = "two numbers, [x, y]";
  const std::vector<Field> parts = items(wanted);
  if (parts.size() != 2) expected(wanted);
  return {parts[0].number(), parts[1].number()};
}

std::pair<Vec2, Vec2> Field::two_points() const {
  constexpr std::string_view wanted = "two points, [[x, y], [x, y]]";
  const std::vector<Field> parts = items(wanted);
  if (parts.size() != 2) expected(wanted);
  return {parts[0].vector(), parts[1].vector()};
}

Box Field::box() const {
  const auto [corner, opposite] = two_points();
  return {corner, opposite};
}

void Field::allow(Keys known) const {
  const auto* table = std::get_if<Table>(&node_->value);
  if (table == nullptr) expected(fmt::format("a table with the keys {}", fmt::join(known, ", ")));
  for (const Member& member : *table) {
    if (!contains(known, member.key)) refuse_unknown(member.key, known);
  }
}

void Field::refuse_unknown(std::string_view name, Keys known) const {
  std::string advice = fmt::format("the keys here are {}", fmt::join(known, ", "));
  if (contains(scene_keys(), name)) {
    advice = "it belongs at the top level, which in TOML is above the first [table]";
  } else if (const auto key = usual_key_for(name);
             key_.empty() && (key == "restitution" || key == "friction")) {
    advice = fmt::format("each ball and wall has its own \"{}\"", *key);
  } else if (const auto meant = advice_on_word(name, known)) {
    advice = *meant;
  }
  const std::string place = key_.empty() ? "" : " in " + key_;
  throw Error(fmt::format("unknown key {}{}; {}", excerpt(name), place, advice), key_of(name));
}

bool Field::has(std::string_view name) const { return find_member(*node_, name) != nullptr; }

std::optional<Field> Field::find(std::string_view name) const {
  const Node* member = find_member(*node_, name);
  if (member == nullptr) return std::nullopt;
  return Field(*member, key_of(name));
}

Field Field::require(std::string_view name) const {
  if (std::optional<Field> member = find(name)) return *std::move(member);
  throw Error(fmt::format("{} is missing", key_of(name)), key_of(name));
}

std::string_view Field::one_of(Keys names) const {
  std::string_view found;
  for (const std::string_view name : names) {
    if (!has(name)) continue;
    if (!found.empty()) require(name).fail(fmt::format("conflicts with {}; give only one", found));
    found = name;
  }
  if (found.empty()) fail(fmt::format("needs one of {}", fmt::join(names, ", ")));
  return found;
}

void Field::fail(std::string_view predicate) const {
  // "levels\board.svg" is valid TOML and JSON, but holds a backspace.
  const auto* text = std::get_if<std::string>(&node_->value);
  const bool escaped = text != nullptr && text->find_first_of("\b\t\n\f\r") != std::string::npos;
  throw Error(fmt::format("{} {}{}", key_.empty() ? "the scene" : key_, predicate,
                          escaped ? "; in double quotes a backslash begins an escape, so write / "
                                    "or \\\\ in its place"
                                  : ""),
              key_);
}

void Field::expected(std::string_view wanted) const {
  fail(fmt::format("must be {}, not {}", wanted, std::visit(Describe{}, node_->value)));
}

std::string Field::key_of(std::string_view name) const {
  if (key_.empty() || name.empty()) return key_ + std::string(name);
  return fmt::format("{}.{}", key_, name);
}

}  // namespace carom::io
