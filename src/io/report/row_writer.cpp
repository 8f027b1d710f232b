#include "io/report/row_writer.hpp"

#include <fmt/format.h>

#include "io/files/path_text.hpp"
#include "io/text/text.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

RowFormat row_format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(name_of(path.extension()));
  if (extension == ".csv") return RowFormat::csv;
  if (extension == ".jsonl" || extension == ".ndjson" || is_stream(path)) {
    return RowFormat::json_lines;
  }
  throw error_at(name_of(path), 0, "the name must end in .csv, or in .jsonl for JSON Lines");
}

RowWriter::RowWriter(const std::filesystem::path& path, std::span<const Column> columns)
    : format_(row_format_of(path)), file_(path), columns_(columns) {
  if (format_ != RowFormat::csv) return;
  for (const Column& column : columns_) {
    text(column.x.empty() ? column.name : column.x);
    if (!column.x.empty()) row_ += fmt::format(",{}", column.y);
  }
  end_row();
}

void RowWriter::begin_field() {
  if (format_ == RowFormat::json_lines) {
    row_ += filled_ == 0 ? "{" : ", ";
    append_json(row_, columns_[filled_].name);
    row_ += ": ";
  } else if (filled_ > 0) {
    row_ += ',';
  }
  ++filled_;
}

RowWriter& RowWriter::text(std::string_view value) {
  begin_field();
  if (format_ == RowFormat::csv) {
    append_csv(row_, value);
  } else {
    append_json(row_, value);
  }
  return *this;
}

RowWriter& RowWriter::number(double value) {
  begin_field();
  if (format_ == RowFormat::csv) {
    append_number(row_, value);
  } else {
    append_json(row_, value);
  }
  return *this;
}

RowWriter& RowWriter::integer(std::uint64_t value) {
  begin_field();
  const fmt::format_int digits(value);
  row_.append(digits.data(), digits.size());
  return *this;
}

RowWriter& RowWriter::vector(Vec2 value) {
  begin_field();
  if (format_ == RowFormat::csv) {
    append_number(row_, value.x);
    row_ += ',';
    append_number(row_, value.y);
  } else {
    append_json(row_, value);
  }
  return *this;
}

void RowWriter::end_row() {
  if (format_ == RowFormat::csv) {
    for (const Column& column : columns_.subspan(filled_)) row_ += column.x.empty() ? "," : ",,";
  } else {
    row_ += '}';
  }
  row_ += '\n';
  file_.write(row_);
  row_.clear();
  filled_ = 0;
}

}  // namespace carom::io
