// Writes any value of a scene, by its type and the table of fields.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "curves/source.hpp"
#include "definitions/fields.hpp"
#include "io/scene/format.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

Node write_layer_bits(LayerBits bits);
Node write_vary(const Vary& vary);
Node write_points(std::span<const Vec2> points, std::span<const double> bulges,
                  std::span<const std::uint64_t> starts);

/// Whether another key of the entry takes this one's place, so that a file may not state it.
bool is_replaced(const BallEntry& entry, std::string_view key);

/// Appends the fields that are required or differ from their defaults.
template <definitions::Tabled Owner>
void write_fields(const Owner& owner, Table& table);

/// An optional must hold a value.
template <class Value>
Node write_value(const Value& value) {
  if constexpr (std::is_same_v<Value, LayerBits>) {
    return write_layer_bits(value);
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
    return {value};
  } else if constexpr (std::is_enum_v<Value>) {
    return {std::string(definitions::Choices<Value>::names.at(static_cast<std::size_t>(value)))};
  } else if constexpr (std::is_same_v<Value, Vec2> || definitions::PointPair<Value>) {
    const auto& [first, second] = value;
    return {List{write_value(first), write_value(second)}};
  } else if constexpr (definitions::PointList<Value>) {
    return write_points(value.points, value.bulges, value.starts);
  } else if constexpr (definitions::Tabled<Value>) {
    Table table;
    write_fields(value, table);
    return {std::move(table)};
  } else if constexpr (std::is_same_v<Value, Vary>) {
    return write_vary(value);
  } else if constexpr (definitions::is_variant<Value>) {
    return std::visit([](const auto& shape) { return write_value(shape); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    return write_value(*value);
  } else {
    List list;
    list.reserve(value.size());
    for (const auto& item : value) list.push_back(write_value(item));
    return {std::move(list)};
  }
}

template <definitions::Tabled Owner>
void write_fields(const Owner& owner, Table& table) {
  definitions::for_each_field<Owner>([&](const auto& field) {
    const auto& value = field.of(owner);
    using Value = definitions::ValueOf<Owner, decltype(field)>;
    if constexpr (definitions::Inlined<Value>) {
      if (value) write_fields(*value, table);
    } else if constexpr (definitions::is_variant<Value>) {
      if constexpr (std::is_same_v<Value, Shape>) {
        if (const CurveSource* source = curves::true_source(value))
          return write_fields(*source, table);
      }
      table.push_back({std::string(definitions::alternative_keys<Value>.at(value.index())),
                       write_value(value)});
    } else {
      const bool always = field.options.required || field.options.written;
      if (!always && value == definitions::default_of<Owner>(field)) return;
      if constexpr (std::is_same_v<Owner, BallEntry>) {
        if (is_replaced(owner, field.key)) return;
      }
      table.push_back({std::string(field.key), write_value(value)});
    }
  });
}

}  // namespace carom::io
