// Splits CSV text into rows and cells.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace carom::io {

/// A spreadsheet's width.
inline constexpr std::size_t max_csv_columns = 16'384;

class CsvRows {
 public:
  /// A space as `separator` stands for any run of spaces and tabs.
  CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Goes to the next row that holds anything; false at the end.
  bool next();
  /// Without quotes and the spaces around them.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
  /// Empty past the row's end.
  [[nodiscard]] std::string_view cell(std::size_t index) const;
  /// What is wrong with the row, if anything. With the wrong separator, a good file has faults.
  [[nodiscard]] std::string_view fault() const { return fault_; }
  /// The row as it is written.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// Whether it begins with a # outside quotes.
  [[nodiscard]] bool has_hash() const { return has_hash_; }
  /// Where the row begins, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  std::string read_quoted();
  /// False if the cell is the last of its row.
  bool read_cell();
  /// Likewise, after a cell of a table with spaces between its columns.
  bool skip_gap();

  std::string_view rest_;
  std::string_view text_;
  bool has_hash_ = false;
  char separator_;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  std::string_view fault_;
  std::vector<std::string> cells_;
};

}  // namespace carom::io
