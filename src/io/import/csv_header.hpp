// Finds a table's separator, its titles and its first row of numbers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "carom/io.hpp"
#include "io/import/csv_rows.hpp"
#include "io/import/csv_titles.hpp"

namespace carom::io {

inline constexpr std::string_view how_to_name_columns =
    R"(name the columns with columns = ["x", "y", "radius"] in the entry, or with --columns)";

struct CsvHeader {
  CsvRows rows;  ///< its next row is the first below the header
  std::size_t line = 0;
  std::vector<std::string> titles{};
  std::vector<std::string> names{};  ///< for each title, as `column_names` gives them
  Warnings warnings{};
};

/// Throws `Error` with the source if no columns are x and y.
CsvHeader find_header(std::string_view text, std::string_view source, const CsvColumns& columns);

}  // namespace carom::io
