// The observables as named columns, for files, plots and Python.
#pragma once

#include <span>

#include "carom/observables.hpp"
#include "io/report/row_writer.hpp"

namespace carom::io {

/// The first is the time. Those of a periodic box come last, if there is one.
std::span<const Column> observable_columns(const World& world);

/// Gives a row of numbers for each interval between two samples of a run.
class ObservableRows {
 public:
  explicit ObservableRows(const World& start);

  [[nodiscard]] std::span<const Column> columns() const { return columns_; }
  /// One for each column; none if no time has passed since the last call.
  std::vector<double> next(const World& world);

 private:
  Gauge gauge_;
  std::span<const Column> columns_;
  double time_;
};

}  // namespace carom::io
