#include "world_cells.hpp"

#include "io/report/rows.hpp"

namespace carom::python {
namespace {

Cells cells_for(std::span<const io::Column> columns, const char* what) {
  std::vector<std::string> names;
  std::string types;
  for (const auto& [name, x, y] : columns) {
    const bool text = name == "kind" || name == "ball" || name == "other" || name == "state";
    names.emplace_back(x.empty() ? name : x);
    if (!x.empty()) names.emplace_back(y);
    types.resize(names.size(), text ? 't' : name == "wraps" || name == "impacts" ? 'i' : 'f');
  }
  return {std::move(names), std::move(types), what};
}

}  // namespace

Cells event_cells() { return cells_for(io::event_columns(), "rows of events"); }
Cells state_cells() { return cells_for(io::state_columns(), "rows of states"); }

Cells observable_cells(const World& world) {
  return cells_for(io::observable_columns(world), "rows of observables");
}

void add_observables(Cells& cells, io::ObservableRows& rows, const World& world) {
  const std::vector<double> row = rows.next(world);
  for (std::size_t k = 0; k < row.size(); ++k) {
    rows.columns()[k].name == "impacts" ? cells.count(world.impacts()) : cells.number(row[k]);
  }
}

void add_event(Cells& cells, const World& world, const Event& event) {
  using enum EventKind;
  const EventKind kind = event.kind;
  cells.number(event.time).text(to_string(kind)).text(io::name_if_any(world, event.ball));
  cells.vector(event.position).vector(event.velocity).number(event.spin);
  cells.text(io::name_if_any(world, event.other));
  if (kind == impact || kind == contact || kind == release || kind == push_out) {
    cells.vector(event.point).vector(event.normal);
  }
  if (kind == impact) {
    cells.number(event.impulse).vector(event.velocity_before);
    cells.vector(event.other_velocity_before).vector(event.other_velocity);
    cells.number(event.tangential_impulse);
  }
  cells.end_row();
}

void add_states(Cells& cells, const World& world) {
  for (const BallId ball : world.balls()) {
    const BallState state = world.state(ball);
    cells.number(world.time()).text(world.name(ball));
    cells.vector(state.position).vector(state.velocity).number(state.spin);
    cells.text(to_string(state.status)).number(state.kinetic_energy).number(state.potential_energy);
    cells.integer(state.wraps[0]).integer(state.wraps[1]);
    cells.number(state.angle).number(state.radius).end_row();
  }
}

}  // namespace carom::python
