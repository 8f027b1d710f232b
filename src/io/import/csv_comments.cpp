#include "io/import/csv_comments.hpp"

#include <algorithm>

#include "io/import/csv_numbers.hpp"

namespace carom::io {

CsvComments::CsvComments(CsvRows rows) {
  while (!numbers_first_ && rows.next()) {
    if (!rows.has_hash()) numbers_first_ = is_csv_number(rows.cell(0));
  }
}

HashRow CsvComments::judge(const CsvRows& row, bool quantity_first) const {
  const std::string_view rest = row.cell(0).substr(1);
  if (rest.starts_with(' ') || rest.starts_with('\t') || rest.starts_with('#')) {
    return HashRow::comment;
  }
  // A spreadsheet's failed formula must not pass in silence.
  if (rest == "N/A" || rest == "DIV/0!" || rest == "VALUE!" || rest == "REF!" || rest == "NUM!" ||
      rest == "NAME?") {
    return HashRow::ball;
  }
  if (!std::ranges::any_of(row.cells(), is_csv_number)) return HashRow::comment;
  if (rest.empty() && row.separator() == ' ') return HashRow::comment;
  if (!numbers_first_) return HashRow::ball;
  if (*numbers_first_) {
    // "#2" may be a name or an id, but not a coordinate.
    return quantity_first && is_csv_number(rest) ? HashRow::comment : HashRow::likely_comment;
  }
  const bool colour = rest.size() == 6 &&
                      rest.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  return colour || is_csv_number(rest) ? HashRow::likely_ball : HashRow::likely_comment;
}

}  // namespace carom::io
