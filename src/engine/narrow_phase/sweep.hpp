// A ball's present trajectory, as the searches for its next event need it.
#pragma once

#include "engine/context.hpp"

namespace carom::engine {

/// Its times count from `since`.
struct Sweep {
  geometry::Parabola parabola{};                ///< the whole path, unless there is a `series`
  const physics::Trajectory* series = nullptr;  ///< a path that is no parabola
  double since = 0;
  double horizon = never;
  double radius = 0;
  double position_error = 0;
  std::span<const CachedTouch> touches{};
  Layers layers{};
  double lead = 0;  ///< the time from the start of the `series` to `since`
  double growth = 0;
  bool sunk = false;  ///< as in a `geometry::Probe`

  /// Its largest radius before the horizon.
  [[nodiscard]] double widest() const { return growth > 0 ? radius + growth * horizon : radius; }

  [[nodiscard]] geometry::Track track() const {
    return series != nullptr ? geometry::shifted(series->track(), lead)
                             : geometry::track_of(parabola);
  }

  /// The same path, with its times counted from `time` on the clock.
  [[nodiscard]] Sweep from(double time) const {
    const double wait = time - since;
    Sweep later = *this;
    later.since = time;
    later.horizon = std::max(horizon - wait, 0.0);
    later.lead += wait;
    later.radius += growth * wait;
    later.parabola = at(wait);
    later.position_error +=
        geometry::position_error_of(norm1(parabola.position) + norm1(later.parabola.position), time,
                                    norm1(later.parabola.velocity));
    return later;
  }

  /// How it moves after `wait`.
  [[nodiscard]] geometry::Parabola at(double wait) const {
    if (series == nullptr)
      return {parabola.at(wait), parabola.velocity_at(wait), parabola.acceleration};
    return series->parabola_at(lead + wait);
  }
  [[nodiscard]] std::array<Vec2, 2> motion_at(double wait) const {
    return series != nullptr ? series->motion_at(lead + wait)
                             : std::array{parabola.at(wait), parabola.velocity_at(wait)};
  }
  [[nodiscard]] double most_jerk() const { return series != nullptr ? series->most_jerk : 0; }
  /// As `at`, but with an acceleration whose norm1 is the most that it has until the wait `end`.
  [[nodiscard]] geometry::Parabola envelope(double wait, double end) const {
    geometry::Parabola path = at(wait);
    if (series != nullptr)
      path.acceleration = {norm1(path.acceleration) + most_jerk() * (end - wait), 0};
    return path;
  }

  /// Holds the centre between the waits `begin` and `end`, which must be finite.
  [[nodiscard]] geometry::Bounds bounds(double begin, double end) const {
    return geometry::bounds_of(geometry::shifted(track(), begin), end - begin);
  }

  /// As seen from a frame that is at `offset` at the start and moves with `drift`.
  [[nodiscard]] geometry::Parabola parabola_from(Vec2 offset, Vec2 drift) const {
    return {parabola.position - offset, parabola.velocity - drift, parabola.acceleration};
  }
  [[nodiscard]] geometry::Track track_from(Vec2 offset, Vec2 drift) const {
    geometry::Track seen = geometry::moved(track(), -offset);
    seen.x.at(1) -= drift.x;
    seen.y.at(1) -= drift.y;
    return seen;
  }

  [[nodiscard]] double first_touch(const geometry::Piece& piece, const geometry::Probe& probe,
                                   Vec2 offset, Vec2 drift, double limit) const {
    if (series == nullptr)
      return geometry::first_touch(piece, parabola_from(offset, drift), probe, limit);
    const geometry::Track seen = track_from(offset, drift);
    if (limit < horizon && piece.kind != geometry::PieceKind::line) {
      const geometry::Bounds path = geometry::bounds_of(seen, limit);
      const double reach =
          probe.reach + (widest() - radius) + tolerance::doubtful * probe.error.position;
      if (distance_to(piece, path.center()) >
          tolerance::radius_padding * (norm1(path.size()) / 2 + reach)) {
        return never;
      }
    }
    return geometry::first_touch(piece, seen, horizon, probe);
  }

  /// Calls visit(id) for what the ball may come within `reach` of between `from` and `limit`.
  template <class Visit>
  void search(const geometry::PieceIndex& index, Vec2 offset, Vec2 drift, double reach, double from,
              const double& limit, Visit&& visit) const {
    if (series == nullptr) {
      return index.walk(parabola_from(offset, drift), reach, from, limit, visit);
    }
    std::vector<std::uint32_t> ids;
    const geometry::Track ahead = geometry::shifted(track_from(offset, drift), from);
    index.query_wide(geometry::bounds_of(ahead, std::max(std::min(horizon, limit) - from, 0.0) *
                                                    (1 + tolerance::limit_padding))
                         .grown(reach),
                     [&](std::uint32_t id) { ids.push_back(id); });
    sort_unique(ids);
    std::for_each(ids.begin(), ids.end(), visit);
  }
};

inline Sweep sweep_of(const Context& context, std::uint32_t ball) {
  const Flight& flight = context.balls.flight(ball);
  Sweep sweep{.parabola = {flight.position, flight.velocity, context.gravity()},
              .since = flight.since,
              .radius = flight.radius,
              .position_error = flight.position_error,
              .touches = context.balls.touches(ball),
              .layers = context.balls.layers(ball),
              .sunk = context.balls.body(ball).was_stepped != 0};
  if (flight.has_trajectory()) {
    const physics::Trajectory& trajectory = context.balls.trajectory(ball);
    if (flight.mode == Mode::stepped) sweep.parabola.velocity = trajectory.terms[1].position;
    sweep.parabola.acceleration = trajectory.acceleration();
    sweep.horizon = trajectory.horizon;
    sweep.growth = context.balls.growth(ball);
    if (!trajectory.parabolic()) sweep.series = &trajectory;
  }
  return sweep;
}

}  // namespace carom::engine
