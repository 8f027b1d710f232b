#include "io/import/csv_rows.hpp"

#include <algorithm>
#include <array>

#include "io/text/text.hpp"

namespace carom::io {
namespace {

// Text pasted from the web brings no-break spaces.
std::string_view trim_cell(std::string_view text) {
  constexpr std::string_view no_break = "\u00a0";
  text = trim(text);
  while (text.starts_with(no_break)) text = trim(text.substr(no_break.size()));
  while (text.ends_with(no_break)) text = trim(text.substr(0, text.size() - no_break.size()));
  return text;
}

}  // namespace

bool CsvRows::next() {
  while (!rest_.empty()) {
    cells_.clear();
    fault_ = {};
    line_ = next_line_;
    const std::string_view start = rest_;
    const std::string_view first_line = start.substr(0, start.find('\n'));
    // A quote in a remark need not close.
    const bool remark = trim(first_line).starts_with("# ") && !start.starts_with(separator_);
    if (remark) rest_ = first_line;
    while (read_cell()) {
    }
    if (remark) rest_ = start.substr(std::min(first_line.size() + 1, start.size()));
    text_ = start.substr(0, start.size() - rest_.size());
    has_hash_ = trim(first_line).starts_with('#') && cell(0).starts_with('#');
    ++next_line_;
    if (!fault_.empty() || !std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  return false;
}

std::string_view CsvRows::cell(std::size_t index) const {
  return index < cells_.size() ? std::string_view(cells_[index]) : std::string_view();
}

std::string CsvRows::read_quoted() {
  std::string text;
  while (true) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) {
      fault_ = "a quote is never closed";
      rest_ = {};
      return text;
    }
    text += rest_.substr(1, close - 1);
    rest_.remove_prefix(close + 1);
    if (!rest_.starts_with('"')) break;
    text += '"';
  }
  next_line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
  return text;
}

bool CsvRows::skip_gap() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
  if (rest_.starts_with("# ")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  return !rest_.empty() && !rest_.starts_with('\n');
}

bool CsvRows::read_cell() {
  const bool spaced = separator_ == ' ';
  while (rest_.starts_with(' ') || (spaced && rest_.starts_with('\t'))) rest_.remove_prefix(1);
  std::string text = rest_.starts_with('"') ? read_quoted() : std::string();
  const std::array ends{separator_, spaced ? '\t' : separator_, '\n'};
  const std::string_view bare = rest_.substr(0, rest_.find_first_of(ends.data(), 0, ends.size()));
  text += bare;
  if (cells_.size() < max_csv_columns) {
    cells_.emplace_back(trim_cell(text));
  } else {
    fault_ = "the row has more than 16384 columns";
  }
  rest_.remove_prefix(bare.size());
  if (spaced && skip_gap()) return true;
  const bool more = rest_.starts_with(separator_);
  if (!rest_.empty()) rest_.remove_prefix(1);
  return more;
}

}  // namespace carom::io
