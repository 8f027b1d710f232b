#include "ensemble/lanes/exact_touch.hpp"

#include "physics/error_bounds.hpp"

namespace carom::ensemble {

void find_exact_touch(Rows& rows, const Surroundings& surroundings, std::size_t lane,
                      std::uint32_t number, int side) {
  const Part& part = surroundings.part(lane, number);
  const geometry::Piece& piece = part.piece;
  if (part.role != Part::Role::wall && piece.flat()) {
    rows.hard |= only(lane);
    return;
  }
  Flights& flights = rows.flights;
  const double since = flights.since[lane];
  const double position_error = rows.bodies.position_error[lane];
  const geometry::Parabola ball = flights.path(lane);
  const physics::Frame frame{.center = part.drift * since, .velocity = part.drift};
  const geometry::Parabola seen{ball.position - frame.center, ball.velocity - part.drift,
                                ball.acceleration};
  geometry::Probe probe = physics::edge_probe(piece, ball, position_error, side);
  if (part.role == Part::Role::wall) {
    probe = {part.reach(rows.bodies.radius[lane]),
             physics::wall_error(piece, true, part.reach(rows.bodies.radius[lane]), ball,
                                 position_error, frame, since),
             0, part.one_way};
    if (probe.reach == 0 && flights.last[lane] == number) {
      probe.known_side =
          dot(seen.velocity, geometry::standing(piece, seen.position).normal) > 0 ? 1 : -1;
    }
  }
  flights.propose(lane, number, piece,
                  geometry::first_touch(piece, seen, probe, flights.wait[lane]));
}

}  // namespace carom::ensemble
