#include "engine/narrow_phase/box_exit.hpp"

#include "physics/plan_flight.hpp"

namespace carom::engine {
namespace {

using geometry::Bounds;
using geometry::component;
using geometry::Polynomial;

// The distance inside one edge of a box.
Polynomial inside_edge(const geometry::Track& track, const Bounds& box, std::uint32_t edge) {
  const Polynomial& path = edge < 2 ? track.x : track.y;
  const int axis = static_cast<int>(edge / 2);
  return edge % 2 == 0 ? path - Polynomial{component(box.low, axis)}
                       : Polynomial{component(box.high, axis)} - path;
}

}  // namespace

Exit leave_cell(const Sweep& sweep, const GridFrame& frame, const Bounds& room, double from) {
  // Drag alone slows a ball along a straight line.
  const double drag = sweep.series != nullptr ? sweep.series->lone_drag : 0;
  if (drag > 0 && !frame.moves && sweep.parabola.acceleration == sweep.parabola.velocity * -drag) {
    const Exit exit = leave_cell({sweep.parabola.position, sweep.parabola.velocity, {}}, room);
    if (exit.wait > sweep.horizon) return {};
    return {std::max(physics::time_for_way(exit.wait, drag), from), exit.edge};
  }
  const geometry::Parabola path = frame.sees(sweep.at(from), sweep.since + from);
  // The overhang of a cell leaves room for a parabola that is this much off.
  const double width = std::min(room.size().x, room.size().y);
  const double slack =
      sweep.series != nullptr && width < never ? tolerance::cell_overhang * width / 2 : 0;
  Exit exit = leave_cell(path, room.grown(-slack));
  const double span = std::min(exit.wait, sweep.horizon - from);
  if (sweep.series != nullptr && !(sweep.most_jerk() * span * span * span <= 6 * slack)) {
    exit = {};
    const geometry::Track track =
        geometry::shifted(sweep.track(), from) - geometry::track_of(frame.at(sweep.since + from));
    for (std::uint32_t edge = 0; edge < 4; ++edge) {
      const Polynomial inside = inside_edge(track, room, edge);
      const double wait =
          inside[0] < never ? geometry::first_fall(inside, sweep.horizon - from) : never;
      if (wait < exit.wait) exit = {wait, edge};
    }
  }
  return {from + exit.wait, exit.edge};
}

double leave_periodic_box(const Sweep& sweep, const Bounds& box) {
  const geometry::Parabola& path = sweep.parabola;
  const geometry::ErrorBound error{sweep.position_error,
                                   tolerance::normal_rounding * norm1(path.velocity),
                                   tolerance::normal_rounding * norm1(path.acceleration)};
  double wait = never;
  for (std::uint32_t edge = 0; edge < 4; ++edge) {
    const int axis = static_cast<int>(edge / 2);
    const double sign = edge % 2 == 0 ? 1 : -1;
    const double inside =
        sign * component(path.position - (edge % 2 == 0 ? box.low : box.high), axis);
    const double rate = sign * component(path.velocity, axis);
    const bool level = inside <= error.position && std::fabs(rate) <= error.speed;
    wait = std::min(
        wait,
        sweep.series != nullptr || level
            ? geometry::first_closing(inside_edge(sweep.track(), box, edge), sweep.horizon, error)
            : geometry::closing_time(inside, rate, sign * component(path.acceleration, axis)));
  }
  return wait;
}

}  // namespace carom::engine
