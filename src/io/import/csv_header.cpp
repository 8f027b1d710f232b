#include "io/import/csv_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "io/import/csv_numbers.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

constexpr std::size_t max_title_rows = 100;
constexpr std::string_view csv_separators = ",;\t| ";

/// A row that may be the header. The row of numbers below it decides.
struct Candidate {
  CsvHeader header;
  std::size_t x = 0;
  std::size_t y = 0;
  bool any_width = true;  ///< separators show which cells a row leaves out

  [[nodiscard]] bool finds_numbers(const CsvRows& row) const {
    return is_csv_number(row.cell(x)) && is_csv_number(row.cell(y));
  }

  [[nodiscard]] bool finds_missing_value(const CsvRows& row) const {
    return marks_missing_value(row.cell(x)) || marks_missing_value(row.cell(y));
  }
};

std::optional<Candidate> candidate_of(const CsvRows& rows, std::vector<std::string> titles,
                                      const CsvColumns& columns, bool loose) {
  std::vector<std::string> names = column_names(titles, columns, loose);
  const auto place = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  };
  const std::size_t x = place("x");
  const std::size_t y = place("y");
  if (std::max(x, y) == names.size()) return std::nullopt;
  return Candidate{{rows, rows.line(), std::move(titles), std::move(names)}, x, y};
}

// Between spaces, "# columns: x (m) y (m)" has two titles.
std::vector<std::string> titles_of(const CsvRows& row) {
  if (row.separator() != ' ') return row.cells();
  std::vector<std::string> titles;
  for (const std::string& word : row.cells()) {
    const bool lead = word.find_first_not_of("#%/") == std::string::npos || word.ends_with(':');
    if (titles.empty() && lead && !word.empty()) continue;
    if (!titles.empty() && word.find_first_of("([") == 0) {
      titles.back() += " " + word;
    } else {
      titles.push_back(word);
    }
  }
  return titles;
}

// Split at its spaces, a remark such as "# x and y" would pass for titles.
bool is_prose(const CsvRows& line) {
  static const std::set<std::string_view> links{"and",    "are", "as",   "at", "by",  "for",
                                                "in",     "is",  "of",   "or", "the", "then",
                                                "versus", "vs",  "with", "="};
  return line.separator() == ' ' && line.cell(0).find_first_of("#%/") == 0 &&
         std::ranges::any_of(titles_of(line), [](const std::string& word) {
           return links.contains(lower_case(word)) || is_csv_number(word) || word.ends_with(',');
         });
}

bool is_unit(std::string_view cell) {
  if (cell.find_first_of("([") == 0) return !marks_missing_value(cell);
  return cell == "in" || is_length_unit(lower_case(cell));
}

// A line under the titles. Outside Markdown, one or two dashes stand for a missing value.
bool is_rule(const CsvRows& row) {
  return std::ranges::all_of(row.cells(), [&](const std::string& cell) {
    return cell.empty() || (cell.find_first_not_of("-=:") == std::string::npos &&
                            (cell.size() > 2 || row.separator() == '|'));
  });
}

/// Looks for a header with one separator and one way to read titles.
class HeaderSearch {
 public:
  HeaderSearch(std::string_view source, const CsvColumns& columns, bool loose)
      : source_(source), columns_(columns), loose_(loose) {}

  /// `doubtful` gets the first header that has no numbers below it, for the sake of its errors.
  std::optional<CsvHeader> run(CsvRows rows, std::optional<CsvHeader>& doubtful) {
    for (std::size_t row = 0; row <= 2 * max_title_rows && rows.next(); ++row) {
      if (!rows.has_hash()) {
        if (Candidate* found = confirmed_by(rows)) return std::move(found->header);
        if (continues_header(rows)) continue;
        if (!open_.empty() &&
            (!doubtful || (doubtful->rows.has_hash() && !likeliest().rows.has_hash()))) {
          doubtful = likeliest();
        }
        open_.clear();
      }
      if (row <= max_title_rows) consider(rows);
    }
    if (!doubtful && !open_.empty()) doubtful = likeliest();
    return std::nullopt;
  }

 private:
  [[nodiscard]] const CsvHeader& likeliest() const { return open_.front().header; }

  void consider(const CsvRows& rows) {
    if (!open_.empty() && !likeliest().rows.has_hash()) return;  // a comment below the header
    // NumPy writes `header` as it is given, whatever the `delimiter`.
    std::string separators(1, rows.separator());
    if (rows.has_hash()) separators += csv_separators;
    for (const char separator : separators) {
      CsvRows line(rows.text(), separator);
      line.next();
      if (is_prose(line)) continue;
      std::optional<Candidate> found = candidate_of(rows, titles_of(line), columns_, loose_);
      if (!found) continue;
      found->any_width = separator == rows.separator() && separator != ' ';
      // Of several comments, the one next to the numbers is the likeliest.
      const bool first = found->any_width || open_.empty() || !open_.front().any_width;
      open_.insert(first ? open_.begin() : open_.end(), *std::move(found));
      return;
    }
  }

  Candidate* confirmed_by(const CsvRows& row) {
    Candidate* best = nullptr;
    for (Candidate& candidate : open_) {
      if (lacks_index_title(candidate.header, row)) add_index(candidate);
      const bool fits = candidate.any_width || row.cells().size() == candidate.header.titles.size();
      if (!fits || !candidate.finds_numbers(row)) continue;
      if (best == nullptr) best = &candidate;
      CsvHeader& taken = best->header;
      const auto [ours, theirs] = std::ranges::mismatch(taken.names, candidate.header.names);
      if (ours == taken.names.end() || theirs == candidate.header.names.end()) continue;
      const std::string message =
          fmt::format("this comment is read as the header, but line {} names the columns otherwise",
                      candidate.header.line);
      taken.warnings.emplace_back(error_at(source_, taken.line, message).what());
    }
    return best;
  }

  // As pandas prints a table, and as R writes one.
  static bool lacks_index_title(const CsvHeader& header, const CsvRows& row) {
    return row.separator() == ' ' && row.cells().size() == header.titles.size() + 1 &&
           header.rows.text().find_first_of(" \"") == 0 && !header.rows.has_hash() &&
           row.cell(0).find_first_not_of("0123456789") == std::string_view::npos;
  }

  void add_index(Candidate& candidate) const {
    CsvHeader& header = candidate.header;
    header.titles.emplace(header.titles.begin());
    header.names.emplace(header.names.begin());
    ++candidate.x;
    ++candidate.y;
    header.warnings.emplace_back(
        error_at(source_, header.line, "the first column has no title, and is skipped as an index")
            .what());
  }

  // TrackMate repeats its titles twice, and then has a row of units.
  bool continues_header(const CsvRows& row) {
    if (open_.empty() || likeliest().rows.has_hash()) return false;
    Candidate& above = open_.front();
    if (!row.fault().empty() || std::ranges::any_of(row.cells(), is_csv_number)) return false;
    std::vector<std::string>& titles = above.header.titles;
    if (const auto again = candidate_of(row, titles_of(row), columns_, loose_)) {
      if (again->x != above.x || again->y != above.y) return false;
    } else if (!is_rule(row) && !candidate_of(row, titles_of(row), {}, true)) {
      if (!is_unit(row.cell(above.x)) || !is_unit(row.cell(above.y))) return false;
      for (std::size_t i = 0; i < titles.size(); ++i) {
        const std::string_view unit = row.cell(i);
        if (titles[i].empty() || unit.find_first_not_of("-=:") == std::string_view::npos) continue;
        titles[i] +=
            unit.find_first_of("([") == 0 ? fmt::format(" {}", unit) : fmt::format(" ({})", unit);
      }
    }
    above.header.rows = row;
    return true;
  }

  std::string_view source_;
  const CsvColumns& columns_;
  bool loose_;
  std::vector<Candidate> open_;  // since the last row that was no comment, the likeliest first
};

// pandas titles the columns of a bare array with their numbers.
bool counts_columns(const CsvRows& row, std::size_t first) {
  for (std::size_t i = first; i < row.cells().size(); ++i) {
    if (row.cell(i) != std::to_string(i - first)) return false;
  }
  return true;
}

// The table begins at the first row that has numbers, or missing values, where `names` has x and y.
std::optional<CsvHeader> under_names(CsvRows rows, std::string_view source,
                                     const std::vector<std::string>& names) {
  Candidate named = candidate_of(rows, names, {}, false).value();
  CsvHeader& header = named.header;
  const auto warn = [&](std::string_view message) {
    header.warnings.emplace_back(error_at(source, rows.line(), message).what());
  };
  bool begun = false;
  for (std::size_t row = 0; row <= max_title_rows && rows.next(); ++row) {
    if (rows.has_hash()) continue;  // the reader of rows tells comments from names
    const bool numbered = rows.cell(0).empty() && counts_columns(rows, 1);
    if (numbered || !named.finds_numbers(rows)) {
      begun |= named.finds_missing_value(rows) && !is_rule(rows);
      if (begun) continue;
      const bool blank = rows.cells().size() >= names.size() && rows.cell(named.x).empty();
      if (!numbered && (blank || std::ranges::any_of(rows.cells(), is_csv_number)))
        warn("the row is skipped as a title");
      header.rows = rows;
      continue;
    }
    if (counts_columns(rows, 0)) warn("the row is read as a ball; delete it if it holds titles");
    if (rows.cells().size() > names.size()) {
      if (!rows.cells().back().empty()) {
        warn(fmt::format("only the first {} of {} columns are read", names.size(),
                         rows.cells().size()));
      }
      header.titles.resize(rows.cells().size());
      header.names.resize(rows.cells().size());
    }
    header.line = rows.line();
    return std::move(header);
  }
  return std::nullopt;
}

// Two bare columns can only be x and y. A third may be a radius, a time or z.
std::optional<CsvHeader> two_bare_columns(const CsvRows& start, std::string_view source) {
  CsvRows rows = start;
  while (rows.next() && rows.has_hash()) {
  }
  if (rows.cells().size() != 2 || !std::ranges::all_of(rows.cells(), is_csv_number)) return {};
  std::optional<CsvHeader> header = under_names(start, source, {"x", "y"});
  if (header) {
    header->warnings.emplace_back(
        error_at(source, rows.line(), "no header names the two columns; they are read as x and y")
            .what());
  }
  return header;
}

std::string lack_of_header(const CsvColumns& columns) {
  if (!columns.in_order.empty()) return "no row has numbers in the columns named x and y";
  if (!columns.by_title.empty()) {
    return "no header gives x and y; check the titles that columns picks";
  }
  return fmt::format("no header with the columns x and y, such as \"name,x,y,radius\"; {}",
                     how_to_name_columns);
}

}  // namespace

CsvHeader find_header(std::string_view text, std::string_view source, const CsvColumns& columns) {
  std::string_view separators = csv_separators;
  if (lower_case(text.substr(0, 4)) == "sep=" && text.size() > 4) separators = text.substr(4, 1);
  if (!columns.in_order.empty()) {
    for (const char separator : separators) {
      if (auto header = under_names({text, separator}, source, columns.in_order)) return *header;
    }
    throw error_at(source, 1, lack_of_header(columns));
  }
  std::optional<CsvHeader> doubtful;
  for (const bool loose : {false, true}) {
    for (const char separator : separators) {
      auto header = HeaderSearch(source, columns, loose).run({text, separator}, doubtful);
      if (header) return *header;
    }
  }
  if (doubtful) return *doubtful;
  for (const char separator : columns.by_title.empty() ? separators : "") {
    if (auto header = two_bare_columns({text, separator}, source)) return *header;
  }
  throw error_at(source, 1, lack_of_header(columns));
}

}  // namespace carom::io
