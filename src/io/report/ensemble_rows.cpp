#include "io/report/ensemble_rows.hpp"

namespace carom::io {
namespace {

std::vector<Column> columns_of(const Ensemble& ensemble, EnsembleRows::Of of) {
  std::vector<Column> columns{{"run"}};
  for (const Vary& vary : ensemble.vary) columns.push_back({vary.key});
  const Column position{"position", "x", "y"};
  const Column velocity{"velocity", "vx", "vy"};
  if (of == EnsembleRows::Of::runs) {
    columns.insert(columns.end(), {{"time"},
                                   {"impacts"},
                                   {"ended"},
                                   position,
                                   velocity,
                                   {"energy"},
                                   {"displacement", "displacement_x", "displacement_y"}});
  } else {
    const Column normal{"normal", "normal_x", "normal_y"};
    columns.insert(columns.end(), {{"number"},
                                   {"time"},
                                   {"ball"},
                                   {"other"},
                                   position,
                                   velocity,
                                   {"spin"},
                                   normal,
                                   {"phase"}});
  }
  return columns;
}

}  // namespace

EnsembleRows::EnsembleRows(const std::filesystem::path& path, const Ensemble& ensemble, Of of)
    : of_(of), columns_(columns_of(ensemble, of)), rows_(path, columns_) {}

void EnsembleRows::begin_row(const Run& run) {
  rows_.integer(run.index);
  for (const double value : run.values) rows_.number(value);
}

void EnsembleRows::add(const Run& run) {
  if (of_ == Of::runs) {
    begin_row(run);
    rows_.number(run.time).integer(run.impacts).text(run.ended);
    rows_.vector(run.position).vector(run.velocity);
    rows_.number(run.energy).vector(run.displacement).end_row();
    return;
  }
  for (const Hit& hit : run.hits) {
    begin_row(run);
    rows_.integer(hit.number).number(hit.time).text(hit.ball).text(hit.other);
    rows_.vector(hit.position).vector(hit.velocity).number(hit.spin).vector(hit.normal);
    if (hit.phase) rows_.number(*hit.phase);
    rows_.end_row();
  }
}

}  // namespace carom::io
