#include "ensemble/lanes/margins.hpp"

#include <cassert>

namespace carom::ensemble {
namespace {

using geometry::norm1;
using tolerance::rounding;

bool is_ordinary(double size) {
  return size > 1 / tolerance::lane_largest && size < tolerance::lane_largest;
}

bool starts_clear(const Billiard& billiard, Vec2 position, double margin) {
  const auto clear_of_plane = [&](const Billiard::Face& face) {
    return dot(position - face.origin, face.normal) > face.reach + margin;
  };
  const auto clear_of_disc = [&](const Billiard::Face& face) {
    return length(position - face.origin) > face.reach + margin;
  };
  if (const std::optional<Billiard::Upright>& box = billiard.box) {
    const geometry::Bounds room =
        geometry::Bounds{box->low, box->high}.grown(-box->reach - 2 * margin);
    if (!(room.size().x > 0 && room.size().y > 0 && room.meets({position, position}))) return false;
  }
  return std::ranges::all_of(billiard.planes, clear_of_plane) &&
         std::ranges::all_of(billiard.discs, clear_of_disc);
}

}  // namespace

void refresh_margin(Rows& rows, std::size_t lane) {
  const Margins& margins = rows.margins;
  const double place = norm1(get(rows.flights.position, lane));
  const double since = rows.flights.since[lane];
  double& position_error = rows.bodies.position_error[lane];
  position_error = std::max(
      position_error, geometry::position_error_of(place + place + rows.bodies.radius[lane], since,
                                                  norm1(get(rows.flights.velocity, lane))));
  rows.flights.margin[lane] =
      position_error * margins.gain[lane] + margins.base[lane] + since * margins.growth[lane];
  assert(!(rows.flights.margin[lane] < tolerance::doubtful_squared * position_error));
}

bool set_margins(Rows& rows, std::size_t lane, const Extremes& extremes) {
  const double radius = rows.bodies.radius[lane];
  const geometry::Parabola path = rows.flights.path(lane);
  const double scale = extremes.scale + radius + norm1(path.position);
  const double speed = norm1(path.velocity) + std::sqrt(norm1(path.acceleration) * scale);
  const double tightest =
      std::min({scale, extremes.tightest_convex + radius, extremes.tightest_concave - radius,
                extremes.has_vertices && radius > 0 ? radius : geometry::never});

  // The terms are those of `physics::wall_error`, and of the engine's look-out for a crush before a
  // wall that moves.
  const double gain = tolerance::lane_margin * (extremes.has_lines ? 2 : 1);
  const double crush_room = extremes.drift > 0 ? tolerance::lane_crush_room * radius : 0;
  Margins& margins = rows.margins;
  margins.gain[lane] = gain;
  margins.base[lane] =
      gain * (rounding * scale + extremes.kink * (radius + extremes.widest)) + crush_room;
  margins.growth[lane] = (2 * gain * rounding + tolerance::lane_crush_moment) * extremes.drift;
  margins.least_hop[lane] = tolerance::lane_hop * radius;
  margins.curvature[lane] = 1 / tightest;
  margins.least_range[lane] =
      tolerance::lane_range *
      std::max(radius + extremes.widest, tolerance::point_size * extremes.longest);
  rows.bodies.position_error[lane] = 0;
  refresh_margin(rows, lane);

  const double least_size = tolerance::lane_least_size * scale;
  const bool nearly_a_point = radius > 0 && radius < least_size;
  return is_ordinary(scale) && is_ordinary(speed) && tightest > least_size && !nearly_a_point;
}

// A position's error is rounding (|start| + |end| + radius + way) + clock_rounding time speed. On a
// closed table the bracket is a few times the scale. On an open one each of its three lengths may
// also grow with speed times time, and a smooth ball never speeds up.
bool set_billiard_margins(Rows& rows, std::size_t lane, const Billiard& billiard) {
  Margins& margins = rows.margins;
  const double speed = tolerance::norm1_swing * norm1(get(rows.flights.velocity, lane));
  const double margin = tolerance::billiard_way * margins.base[lane] + margins.least_hop[lane];
  rows.flights.margin[lane] = margins.base[lane] = margin;
  margins.growth[lane] = margins.gain[lane] * speed *
                         (tolerance::clock_rounding + (billiard.closed ? 0 : 3 * rounding));
  return starts_clear(billiard, get(rows.flights.position, lane), margin);
}

}  // namespace carom::ensemble
