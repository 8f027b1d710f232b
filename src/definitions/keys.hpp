// The keys that a struct's table has in a scene file.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "definitions/fields.hpp"

namespace carom::definitions {

/// Calls visit(key, field, usual) for each key, where `usual` is the field's default. A variant
/// gives a key for each alternative, and a wall's shape also those of its source.
template <Tabled Owner, class Visit>
void for_each_key(const Visit& visit) {
  for_each_field<Owner>([&](const auto& field) {
    using Value = ValueOf<Owner, decltype(field)>;
    if constexpr (Inlined<Value>) {
      for_each_key<typename Value::value_type>(visit);
    } else if constexpr (is_variant<Value>) {
      for (const auto key : alternative_keys<Value>) visit(key, field, default_of<Owner>(field));
      if constexpr (std::is_same_v<Value, Shape>) {
        for_each_field<CurveSource>(
            [&](const auto& own) { visit(own.key, field, default_of<Owner>(field)); });
      }
    } else {
      visit(field.key, field, default_of<Owner>(field));
    }
  });
}

/// Those of a wall that say what its shape is.
inline std::vector<std::string_view> shape_keys() {
  std::vector<std::string_view> keys;
  for_each_key<Wall>([&](std::string_view key, const auto& field, const auto&) {
    if (field.key.empty()) keys.push_back(key);
  });
  return keys;
}

/// In the table's order, but with those that every body states first.
template <Tabled Owner>
std::span<const std::string_view> keys_of() {
  static const std::vector<std::string_view> keys = [] {
    std::vector<std::string_view> all;
    for (const bool usual : {true, false}) {
      for_each_key<Owner>([&](std::string_view key, const auto& field, const auto&) {
        if ((field.options.required || field.options.written) == usual) all.push_back(key);
      });
    }
    return all;
  }();
  return keys;
}

}  // namespace carom::definitions
