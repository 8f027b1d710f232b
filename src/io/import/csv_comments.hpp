// Tells a row that is commented out from one whose first cell is such as "#8".
#pragma once

#include <cstdint>
#include <optional>

#include "io/import/csv_rows.hpp"

namespace carom::io {

enum class HashRow : std::uint8_t { ball, comment, likely_ball, likely_comment };

class CsvComments {
 public:
  /// `rows` stands above the table's first row.
  explicit CsvComments(CsvRows rows);

  /// For a row that begins with # and has a cell for y. `quantity_first`: the first column is read
  /// as a number.
  [[nodiscard]] HashRow judge(const CsvRows& row, bool quantity_first) const;

 private:
  std::optional<bool> numbers_first_;  // unset if every row begins with #
};

}  // namespace carom::io
