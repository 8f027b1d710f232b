#include "engine/narrow_phase/pairs.hpp"

#include "engine/narrow_phase/sweep.hpp"
#include "physics/plan_flight.hpp"

namespace carom::engine {
namespace {

// Under one gravity and one drag k, the relative velocity only decays. So the relative path is
// straight: d + v f, where f = (1 - exp(-k t)) / k.
std::optional<double> time_under_one_drag(const Context& context, std::uint32_t ball,
                                          std::uint32_t other, Vec2 shift) {
  const BallStore& balls = context.balls;
  const Flight& a = balls.flight(ball);
  const Flight& b = balls.flight(other);
  if (a.mode != Mode::constrained || b.mode != Mode::constrained) return std::nullopt;
  const physics::Trajectory& first = balls.trajectory(ball);
  const physics::Trajectory& second = balls.trajectory(other);
  const double drag = first.lone_drag;
  if (drag == 0 || drag != second.lone_drag ||
      balls.extras(ball)->extra_gravity != balls.extras(other)->extra_gravity)
    return std::nullopt;
  const double start = std::max(a.since, b.since);
  const double span =
      std::min(first.horizon - (start - a.since), second.horizon - (start - b.since));
  const std::array<Vec2, 2> one = first.motion_at(start - a.since);
  const std::array<Vec2, 2> two = second.motion_at(start - b.since);
  const std::optional<double> way =
      straight_meeting(a, b, one[0] - two[0] - shift, one[1] - two[1]);
  if (!way) return std::nullopt;
  const double wait = *way <= span ? physics::time_for_way(*way, drag) : never;
  return wait <= span ? start + wait : never;
}

// When |offset + velocity t| falls to reach + growth t. Gives nothing where rounding could decide.
std::optional<double> growing_meeting(Vec2 offset, Vec2 velocity, const geometry::Probe& probe) {
  const double speed_squared = length_squared(velocity);
  const double bend = speed_squared - probe.growth * probe.growth;
  const double outward = dot(offset, velocity) - probe.reach * probe.growth;
  if (bend > 0 && outward > probe.reach * probe.error.speed) return never;
  const double excess = length_squared(offset) - probe.reach * probe.reach;
  const double discriminant = outward * outward - bend * excess;
  const double error = tolerance::doubtful_squared * probe.reach * probe.error.position;
  if (excess <= error || outward >= 0 || std::fabs(discriminant) <= error * speed_squared)
    return std::nullopt;
  return discriminant > 0 ? excess / (std::sqrt(discriminant) - outward) : never;
}

// The first ball's motion as the second sees it, against a point whose reach is both radii.
double time_on_any_paths(const Context& context, std::uint32_t ball, std::uint32_t other,
                         Vec2 shift, double limit) {
  const Sweep a = sweep_of(context, ball);
  const Sweep b = sweep_of(context, other);
  const double start = std::max(a.since, b.since);
  const double reach =
      (a.radius + a.growth * (start - a.since)) + (b.radius + b.growth * (start - b.since));
  const double widest = a.widest() + b.widest();
  const double span = std::min(a.horizon - (start - a.since), b.horizon - (start - b.since));
  if (ball == other || reach == 0 || span < 0) return never;
  const auto probe = [&](Vec2 velocity, Vec2 other_velocity) {
    const double accelerations =
        norm1(a.parabola.acceleration) + norm1(b.parabola.acceleration) + norm1(context.gravity());
    return geometry::Probe{
        .reach = reach,
        .error = {a.position_error + b.position_error,
                  tolerance::normal_rounding * (norm1(velocity) + norm1(other_velocity)),
                  tolerance::acceleration_rounding * accelerations},
        .growth = a.growth + b.growth};
  };
  constexpr geometry::Piece center{.kind = geometry::PieceKind::vertex, .front_only = true};
  const geometry::Parabola first = a.at(start - a.since);
  const geometry::Parabola second = b.at(start - b.since);
  const geometry::Parabola apart{first.position - second.position - shift,
                                 first.velocity - second.velocity,
                                 first.acceleration - second.acceleration};
  const double bend = span < never ? (a.most_jerk() + b.most_jerk()) * span : 0;
  const double way = span * (norm1(apart.velocity) + span * (norm1(apart.acceleration) + bend) / 2);
  const double range =
      tolerance::radius_padding * (widest + way) + a.position_error + b.position_error;
  if (span < never && length_squared(apart.position) > range * range) return never;

  const geometry::Probe own = probe(first.velocity, second.velocity);
  const double within = std::min(span, limit - start);
  std::optional<double> wait;
  if (own.growth == 0 && (apart.acceleration != Vec2{} || bend > 0)) {
    const auto sample = [&](double time) -> std::array<Vec2, 2> {
      if (time == 0) return {apart.position, apart.velocity};
      const auto one = a.motion_at((start - a.since) + time);
      const auto two = b.motion_at((start - b.since) + time);
      return {one[0] - two[0] - shift, one[1] - two[1]};
    };
    wait = geometry::steps_to_disc(sample, apart.acceleration, bend, within, reach, own);
  }
  const bool parabolas = a.series == nullptr && b.series == nullptr;
  if (own.growth != 0 && parabolas && apart.acceleration == Vec2{})
    wait = growing_meeting(apart.position, apart.velocity, own);
  if (!wait && parabolas) {
    wait = geometry::first_touch(center, apart, own, within);
  } else if (!wait) {
    const geometry::Track track = geometry::shifted(a.track(), start - a.since) -
                                  geometry::shifted(b.track(), start - b.since);
    wait = geometry::first_touch(center, geometry::moved(track, -shift), span, own);
  }
  return *wait <= span ? start + *wait : never;
}

}  // namespace

double time_of_pair(const Context& context, std::uint32_t ball, std::uint32_t other, Vec2 shift,
                    double limit) {
  const std::optional<double> time = time_under_one_drag(context, ball, other, shift);
  return time ? *time : time_on_any_paths(context, ball, other, shift, limit);
}

}  // namespace carom::engine
