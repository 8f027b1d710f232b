#include "io/import/csv_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

bool could_be_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t mark = number.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && number.front() != '0' && number.size() == mark + 4 &&
         number.find_last_not_of("0123456789") == mark;
}

std::string in_plain_notation(std::string_view cell) {
  constexpr std::string_view minus_sign = "\u2212";
  std::string text(cell);
  if (text.starts_with(minus_sign)) text.replace(0, minus_sign.size(), 1, '-');
  std::ranges::replace(text, ',', '.');
  return text;
}

}  // namespace

bool is_csv_number(std::string_view cell) {
  return parse_number(in_plain_notation(cell)).has_value();
}

bool marks_missing_value(std::string_view cell) {
  static const std::set<std::string_view> marks{"nan",  "-nan", "na",  "n/a",     "n.a.", "#n/a",
                                                "null", "none", "nil", "missing", "-",    "--",
                                                "–",    "—",    "?",   "."};
  if (cell.size() > 2 && cell.find_first_of("(<[") == 0) cell = cell.substr(1, cell.size() - 2);
  return marks.contains(lower_case(cell));
}

double CsvNumbers::read(std::string_view cell, std::string_view column, std::size_t line) {
  const std::string text = in_plain_notation(cell);
  const bool comma = cell.find(',') != std::string_view::npos;
  const bool point = cell.find('.') != std::string_view::npos;
  const std::optional<double> value = parse_number(text);
  if (!value && marks_missing_value(cell)) {
    throw Error(fmt::format(
        "{} must be a number, but {} marks a missing value; fill it in, or delete the row", column,
        excerpt(cell)));
  }
  if (!value) {
    throw Error(fmt::format("{} must be a number without units or thousands separators, not {}",
                            column, excerpt(cell)));
  }
  if (!point_is_sure_) {
    forms_[column].point |= point;
    forms_[column].hundreds |= !point && std::fabs(*value) >= 100 && std::fabs(*value) < 1000;
  }
  if (!comma && !point) return *value;
  if (const Sighting& other = comma ? point_ : comma_; other.line != 0) {
    throw Error(
        fmt::format("{} is {}, but line {} has {}; use one decimal mark throughout, and no "
                    "thousands separators",
                    column, excerpt(cell), other.line, other.text));
  }
  if (Sighting& first = comma ? comma_ : point_; first.line == 0) first = {line, excerpt(cell)};
  if (!could_be_thousands(text)) (comma ? comma_is_sure_ : point_is_sure_) = true;
  return *value;
}

void CsvNumbers::check_settled(std::string_view source, Warnings& warnings) const {
  // Programs often write three decimals, so that alone is no sign. Semicolons are, since they come
  // from where points mark thousands, and so is 750 in a column with 1.250.
  const bool mixed = std::ranges::any_of(
      forms_, [](const auto& column) { return column.second.point && column.second.hundreds; });
  if (point_.line != 0 && !point_is_sure_ && (semicolons_ || mixed)) {
    const std::string message = fmt::format(
        "the point in {} is read as a decimal point; if it marks thousands, save the table without "
        "thousands separators",
        point_.text);
    warnings.emplace_back(error_at(source, point_.line, message).what());
  }
  if (comma_.line == 0 || comma_is_sure_) return;
  throw error_at(source, comma_.line,
                 fmt::format("the comma in {} may mark decimals or thousands; write a decimal "
                             "point, and no thousands separators",
                             comma_.text));
}

}  // namespace carom::io
