#include "samples.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/report/rows.hpp"
#include "io/report/xyz.hpp"
#include "io/text/text.hpp"

namespace carom::cli {

Samples::Samples(const Arguments& arguments, const World& start) {
  if (arguments.has("--observables") || arguments.has("--plot")) observables_.emplace(start);
  if (arguments.has("--plot")) choose_plots(arguments.words("--plot"));
  if (const auto path = arguments.output("--observables"))
    rows_.emplace(*path, observables_->columns());
  if (const auto path = arguments.output("--states"); path && io::is_xyz(*path)) {
    frames_.emplace(*path);
  } else if (path) {
    states_.emplace(*path, io::state_columns());
  }
}

void Samples::choose_plots(const std::vector<std::string>& names) {
  std::vector<std::string_view> known;
  for (const io::Column& column : observables_->columns()) known.push_back(column.name);
  for (const std::string& name : names) {
    const auto found = std::find(known.begin() + 1, known.end(), name);
    if (name == "pressure" || name == "area_fraction") {
      if (found == known.end())
        throw Error(fmt::format("--plot: {} needs a periodic box; set wrap", name));
    } else if (found == known.end()) {
      throw Error(fmt::format("--plot: {} is no observable; they are {}", io::excerpt(name),
                              fmt::join(known.begin() + 1, known.end(), ", ")));
    }
    plotted_.push_back(static_cast<std::size_t>(found - known.begin()));
  }
  if (names.empty()) throw Error("--plot needs an observable, such as temperature");
  chart_.emplace(names);
}

void Samples::take(const World& world) {
  if (states_) io::write_states(*states_, world);
  if (frames_) io::write_xyz_frame(*frames_, world);
  const std::vector<double> row = observables_ ? observables_->next(world) : std::vector<double>();
  if (row.empty()) return;
  observed_ = true;
  if (rows_) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      observables_->columns()[k].name == "impacts" ? rows_->integer(world.impacts())
                                                   : rows_->number(row[k]);
    }
    rows_->end_row();
  }
  if (!chart_) return;
  std::vector<double> values;
  values.reserve(plotted_.size());
  for (const std::size_t column : plotted_) values.push_back(row[column]);
  chart_->add(world.time(), values);
}

std::vector<io::OutputFile*> Samples::files() {
  std::vector<io::OutputFile*> all;
  if (states_) all.push_back(&states_->file());
  if (frames_) all.push_back(&*frames_);
  if (rows_) all.push_back(&rows_->file());
  return all;
}

}  // namespace carom::cli
