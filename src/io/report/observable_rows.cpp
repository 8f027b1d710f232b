#include "io/report/observable_rows.hpp"

#include <array>
#include <utility>

namespace carom::io {
namespace {

constexpr auto all_observables = std::to_array<Column>({
    {"time"},
    {"temperature"},
    {"kinetic_energy"},
    {"momentum_x"},
    {"momentum_y"},
    {"mean_square_displacement"},
    {"impacts"},
    {"area_fraction"},
    {"pressure"},
});

}  // namespace

std::span<const Column> observable_columns(const World& world) {
  return {all_observables.data(), all_observables.size() - (world.settings().wrap ? 0 : 2)};
}

ObservableRows::ObservableRows(const World& start)
    : gauge_(start), columns_(observable_columns(start)), time_(start.time()) {}

std::vector<double> ObservableRows::next(const World& world) {
  if (std::exchange(time_, world.time()) == world.time()) return {};
  const Observables it = gauge_.read(world);
  std::vector<double> row{it.time,
                          it.temperature,
                          it.kinetic_energy,
                          it.momentum.x,
                          it.momentum.y,
                          it.mean_square_displacement,
                          static_cast<double>(it.impacts),
                          it.area_fraction.value_or(0),
                          it.pressure.value_or(0)};
  row.resize(columns_.size());
  return row;
}

}  // namespace carom::io
