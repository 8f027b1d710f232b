// What `carom run` writes at the times of --every: states, observables and their plot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "draw/time_chart.hpp"
#include "io/report/observable_rows.hpp"

namespace carom::cli {

class Samples {
 public:
  /// Opens the files. Throws `Error` if --plot names no observable of this world.
  Samples(const Arguments& arguments, const World& start);

  void take(const World& world);
  /// Those that are open.
  [[nodiscard]] std::vector<io::OutputFile*> files();
  /// Whether observables were asked for, and no interval has ended.
  [[nodiscard]] bool lacks_rows() const { return observables_ && !observed_; }
  /// Unset without --plot.
  [[nodiscard]] const std::optional<draw::TimeChart>& chart() const { return chart_; }

 private:
  void choose_plots(const std::vector<std::string>& names);

  std::optional<io::RowWriter> states_;
  std::optional<io::OutputFile> frames_;
  std::optional<io::ObservableRows> observables_;
  std::optional<io::RowWriter> rows_;
  std::optional<draw::TimeChart> chart_;
  std::vector<std::size_t> plotted_;  // columns
  bool observed_ = false;
};

}  // namespace carom::cli
