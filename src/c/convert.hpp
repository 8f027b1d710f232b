// Between the definitions of C and of C++, by the table of fields. The world checks the values.
#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "c/members.hpp"
#include "c/shapes.hpp"

namespace carom::c {

template <class Value>
inline constexpr bool is_optional = false;
template <class Value>
inline constexpr bool is_optional<std::optional<Value>> = true;

/// How C says that an optional `Value` is absent.
template <class Value>
auto unset() {
  if constexpr (std::is_same_v<Value, double>) {
    return CAROM_UNSET;
  } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
    return std::uint64_t{CAROM_UNLIMITED};
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    return carom_vec2{CAROM_UNSET, CAROM_UNSET};
  } else if constexpr (std::is_same_v<Value, bool>) {
    return carom_bool{0};
  } else if constexpr (std::is_same_v<Value, std::vector<Keyframe>>) {
    return carom_keyframes{};
  } else {
    typename Twin<Value>::Struct group{};
    for_each_twin<Value>([&](const auto& field, auto member) {
      group.*member = unset<definitions::ValueOf<Value, decltype(field)>>();
    });
    return group;
  }
}

template <class Value, class Given>
bool is_unset(const Given& given) {
  if constexpr (std::is_same_v<Value, Vec2>) {
    return given.x == CAROM_UNSET && given.y == CAROM_UNSET;
  } else if constexpr (std::is_same_v<Given, carom_keyframes>) {
    return given.count == 0;
  } else if constexpr (Twinned<Value>) {
    bool all = true;
    for_each_twin<Value>([&](const auto& field, auto member) {
      all = all && is_unset<definitions::ValueOf<Value, decltype(field)>>(given.*member);
    });
    return all;
  } else {
    return given == unset<Value>();
  }
}

template <Twinned Definition>
Definition definition_from_c(const typename Twin<Definition>::Struct& given,
                             std::string_view group = {});

template <class Value, class Given>
Value value_from_c(const Given& given, std::string_view key) {
  if constexpr (is_optional<Value>) {
    if (is_unset<typename Value::value_type>(given)) return std::nullopt;
    return value_from_c<typename Value::value_type>(given, key);
  } else if constexpr (Twinned<Value>) {
    return definition_from_c<Value>(given, key);
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    return from_c(given);
  } else if constexpr (std::is_same_v<Value, Shape>) {
    return shape_from_c(given);
  } else if constexpr (std::is_same_v<Value, Region>) {
    return region_from_c(given);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return given != nullptr ? given : "";
  } else if constexpr (std::is_same_v<Given, carom_keyframes>) {
    Value keys;
    for (const carom_keyframe& frame : array_of(given.items, given.count, "keys.items"))
      keys.push_back(definition_from_c<Keyframe>(frame, key));
    return keys;
  } else if constexpr (std::is_enum_v<Value>) {
    if (given < 0 || given >= std::ssize(definitions::Choices<Value>::names))
      throw Misuse(std::string(key) + " has no constant " + std::to_string(given));
    return static_cast<Value>(given);
  } else if constexpr (std::is_same_v<Value, bool>) {
    return given != 0;
  } else {
    static_assert(std::is_same_v<Value, Given>, "a number has the same type in C and C++");
    return given;
  }
}

/// A number of a `group` that is left unset takes its default, if it has one.
template <Twinned Definition>
Definition definition_from_c(const typename Twin<Definition>::Struct& given,
                             std::string_view group) {
  Definition result;
  for_each_twin<Definition>([&](const auto& field, auto member) {
    using Value = definitions::ValueOf<Definition, decltype(field)>;
    if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, Vec2>) {
      if (!group.empty() && is_unset<Value>(given.*member)) {
        if (!field.options.required && !std::is_same_v<Definition, Box>) return;
        const std::string key = std::string(group).append(".").append(field.key);
        throw Error(key + " is missing", key);
      }
    }
    field.of(result) = value_from_c<Value>(given.*member, field.key);
  });
  return result;
}

template <class Value>
auto value_to_c(const Value& value, Loan& loan) {
  if constexpr (is_optional<Value>) {
    return value ? value_to_c(*value, loan) : unset<typename Value::value_type>();
  } else if constexpr (Twinned<Value>) {
    typename Twin<Value>::Struct result{};
    for_each_twin<Value>([&](const auto& field, auto member) {
      result.*member = value_to_c(field.of(value), loan);
    });
    return result;
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    return to_c(value);
  } else if constexpr (definitions::is_variant<Value>) {
    return to_c(value, loan);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return value.empty() ? "" : loan.keep(value);
  } else if constexpr (std::is_same_v<Value, std::vector<Keyframe>>) {
    std::vector<carom_keyframe> keys;
    keys.reserve(value.size());
    for (const auto& frame : value) keys.push_back(value_to_c(frame, loan));
    return carom_keyframes{loan.keep(std::move(keys)), value.size()};
  } else if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
    return static_cast<std::int32_t>(value);
  } else {
    return value;
  }
}

}  // namespace carom::c
