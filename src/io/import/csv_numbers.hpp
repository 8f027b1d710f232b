// Numbers as spreadsheets write them, with a decimal point or a decimal comma.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "carom/io.hpp"

namespace carom::io {

/// With either decimal mark.
bool is_csv_number(std::string_view cell);
/// Whether `cell` is what a program writes for no value, such as "nan" or "N/A".
bool marks_missing_value(std::string_view cell);

/// One file has one decimal mark. That is what tells 1,234 and 1.234 from thousands.
class CsvNumbers {
 public:
  explicit CsvNumbers(char separator)
      : semicolons_(separator == ';'), comma_is_sure_(semicolons_) {}

  /// Throws an `Error` without a place. `column` must outlive this.
  double read(std::string_view cell, std::string_view column, std::size_t line);
  /// Throws `Error` if every comma that was read could as well separate thousands, and warns
  /// if the points are likely to.
  void check_settled(std::string_view source, Warnings& warnings) const;

 private:
  struct Sighting {
    std::size_t line = 0;
    std::string text;
  };
  struct Forms {
    bool point = false;
    bool hundreds = false;  ///< a number from 100 to 999 without a mark
  };
  Sighting comma_;
  Sighting point_;
  std::map<std::string_view, Forms> forms_;  // by column
  bool semicolons_;
  bool comma_is_sure_;
  bool point_is_sure_ = false;
};

}  // namespace carom::io
