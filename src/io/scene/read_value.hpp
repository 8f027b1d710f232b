// Reads any value of a scene, by its type and the table of fields. Checks structure only.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "definitions/keys.hpp"
#include "io/scene/field.hpp"
#include "io/scene/format.hpp"

namespace carom::io {

LayerBits read_layer_bits(const Field& list);
/// The place of the field's text among `names`.
std::size_t read_choice(const Field& field, Keys names);
Layout read_layout(const Field& field);
std::vector<Vary> read_varied(const Field& list);
/// The items of a list of tables that have these keys.
std::vector<Field> table_items(const Field& list, Keys keys);

/// A list of points, or a list of such lists. A point may have a bulge as its third number.
template <definitions::PointList List>
void read_points(const Field& field, List& list);

template <definitions::Tabled Owner>
Owner read_table(const Field& table);

template <class Value>
void read_value(const Field& field, Value& value, bool angle = false) {
  if constexpr (std::is_same_v<Value, bool>) {
    value = field.flag();
  } else if constexpr (std::is_same_v<Value, double>) {
    value = angle ? field.angle() : field.number();
  } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
    value = field.whole();
  } else if constexpr (std::is_same_v<Value, LayerBits>) {
    value = read_layer_bits(field);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = field.text();
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    value = field.vector();
  } else if constexpr (std::is_same_v<Value, Layout>) {
    value = read_layout(field);
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(read_choice(field, definitions::Choices<Value>::names));
  } else if constexpr (definitions::PointPair<Value>) {
    const auto [first, second] = field.two_points();
    value = {first, second};
  } else if constexpr (definitions::PointList<Value>) {
    read_points(field, value);
  } else if constexpr (definitions::Tabled<Value>) {
    value = read_table<Value>(field);
  } else if constexpr (std::is_same_v<Value, std::vector<Vary>>) {
    value = read_varied(field);
  } else if constexpr (requires { value.has_value(); }) {
    read_value(field, value.emplace(), angle);
  } else {
    using Item = typename Value::value_type;
    value.clear();
    for (const Field& item : table_items(field, definitions::keys_of<Item>())) {
      value.push_back(read_table<Item>(item));
    }
  }
}

/// Reads the alternative whose key the table has; none or several are an error.
template <class... Shapes>
void read_shape(const Field& table, std::variant<Shapes...>& shape) {
  const std::string_view key = table.one_of(definitions::alternative_keys<std::variant<Shapes...>>);
  const Field field = table.require(key);
  ((key == definitions::Table<Shapes>::key ? read_value(field, shape.template emplace<Shapes>())
                                           : void()),
   ...);
}

/// Likewise for a wall, whose shape may also be made from an outline or an ellipse.
void read_shape(const Field& table, Shape& shape);

/// With `whole`, the table describes all of `owner`, and so must have each required key and a
/// shape. Without, it changes only what it states.
template <definitions::Tabled Owner, class AnyField>
void read_field(const Field& table, const AnyField& field, Owner& owner, bool whole) {
  using Value = definitions::ValueOf<Owner, AnyField>;
  if constexpr (definitions::is_variant<Value>) {
    if (whole) read_shape(table, field.of(owner));
  } else if constexpr (!definitions::Inlined<Value>) {
    if (!(whole && field.options.required) && !table.has(field.key)) return;
    read_value(table.require(field.key), field.of(owner), field.options.angle);
  }
}

/// Leaves out an inlined struct, since its owner's reader knows whether there is one.
template <definitions::Tabled Owner>
void read_fields(const Field& table, Owner& owner, bool whole) {
  definitions::for_each_field<Owner>(
      [&](const auto& field) { read_field(table, field, owner, whole); });
}

template <definitions::Tabled Owner>
Owner read_table(const Field& table) {
  table.allow(definitions::keys_of<Owner>());
  Owner owner;
  read_fields(table, owner, /*whole=*/true);
  return owner;
}

}  // namespace carom::io
