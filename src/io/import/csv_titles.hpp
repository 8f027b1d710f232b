// What the titles of a table's columns mean.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "carom/io.hpp"
#include "definitions/fields.hpp"

namespace carom::io {

/// Throws an `Error` without a place, which reads on from the word "columns".
void check_columns(const CsvColumns& columns);

/// Calls visit(field) for each field of a ball that is one number.
template <class Visit>
void for_each_ball_number(const Visit& visit) {
  definitions::for_each_field<Ball>([&](const auto& field) {
    using Value = definitions::ValueOf<Ball, decltype(field)>;
    if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::optional<double>>) {
      visit(field);
    }
  });
}

std::span<const std::string_view> known_columns();

/// For each title, the name of its column, known or not: "Velocity X (m/s)" is vx. With `loose`,
/// titles such as "x_pos" give what no other does.
std::vector<std::string> column_names(const std::vector<std::string>& titles,
                                      const CsvColumns& columns, bool loose);

/// Whether `title` states degrees for a column that holds angles.
bool title_says_degrees(std::string_view name, std::string_view title);
/// Whether `word` is such as "mm" or "pixels".
bool is_length_unit(std::string_view word);
bool title_has_unit(std::string_view title);

}  // namespace carom::io
