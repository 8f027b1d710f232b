// The balls of a CSV file. docs/import.md gives the rules and limits.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "carom/io.hpp"
#include "io/import/csv_titles.hpp"

namespace carom::io {

struct CsvBall {
  Ball ball;
  bool has_velocity = false;  ///< the row states one
};

/// `defaults` fills what a row leaves out, and its name numbers the rows without one. Without
/// `radius`, each row needs its own. `columns` must be empty or pass `check_columns`.
/// Throws `Error` with the source and the line.
std::vector<CsvBall> read_csv(std::string_view bytes, std::string_view source, const Ball& defaults,
                              std::optional<double> radius, Warnings& warnings,
                              const CsvColumns& columns = {});

}  // namespace carom::io
