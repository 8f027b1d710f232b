// Events and states as cells, in the columns of their CSV files.
#pragma once

#include "carom/world.hpp"
#include "cells.hpp"
#include "io/report/observable_rows.hpp"

namespace carom::python {

Cells event_cells();
Cells state_cells();
Cells observable_cells(const World& world);
void add_observables(Cells& cells, io::ObservableRows& rows, const World& world);

void add_event(Cells& cells, const World& world, const Event& event);
void add_states(Cells& cells, const World& world);

}  // namespace carom::python
