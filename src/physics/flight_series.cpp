#include "physics/flight_series.hpp"

namespace carom::physics {
namespace {

constexpr std::size_t most_powers = geometry::series_degree;  // of the velocity, from 0
constexpr std::size_t fewest_powers = 5;

class VelocitySeries {
 public:
  VelocitySeries(const Particle& ball, const ForceField& field)
      : field_(field), turn_(field.turn_rate(ball.spin)) {
    velocity[0] = ball.velocity;
    square_[0] = dot(ball.velocity, ball.velocity);
    speed_[0] = std::sqrt(square_[0]);
    rate_[0] = field.drag_rate(speed_[0]);
    loss[0] = rate_[0] * square_[0];
  }

  /// Finds the coefficients of the power n, from those before it.
  void extend(std::size_t n) {
    Vec2 force = perp(velocity[n - 1]) * turn_ + (n == 1 ? field_.gravity : Vec2{});
    for (std::size_t j = 0; j < n; ++j) force -= velocity[j] * rate_[n - 1 - j];
    velocity[n] = force / static_cast<double>(n);
    if (field_.quadratic_drag == 0 && field_.linear_drag == 0) return;
    for (std::size_t j = 0; j <= n; ++j) square_[n] += dot(velocity[j], velocity[n - j]);
    if (field_.quadratic_drag > 0) {
      double rest = square_[n];
      for (std::size_t j = 1; j < n; ++j) rest -= speed_[j] * speed_[n - j];
      speed_[n] = rest / (2 * speed_[0]);
      rate_[n] = field_.quadratic_drag * speed_[n];
    }
    for (std::size_t j = 0; j <= n; ++j) loss[n] += rate_[j] * square_[n - j];
  }

  [[nodiscard]] double speed() const { return speed_[0]; }

  /// Whether the powers n - 1 and n are below the rounding of the speed `scale` up to `span`, and
  /// so all that follow.
  [[nodiscard]] bool ends_by(std::size_t n, double span, double scale) const {
    const double reach = scale + geometry::norm1(velocity[1]) * span;
    const auto size = [&](std::size_t k) {
      return geometry::norm1(velocity[k]) +
             std::fabs(loss[k]) * span / (static_cast<double>(k + 1) * reach);
    };
    double tail = size(n - 1) + size(n) * span;
    for (std::size_t k = 1; k < n; ++k) tail *= span;
    return tail <= tolerance::flight_series_tail * reach;
  }

  std::array<Vec2, most_powers> velocity{};
  std::array<double, most_powers> loss{};  ///< the rate at which energy is lost

 private:
  const ForceField& field_;
  double turn_;
  std::array<double, most_powers> square_{};
  std::array<double, most_powers> speed_{};
  std::array<double, most_powers> rate_{};
};

}  // namespace

void write_flight_series(const Particle& ball, const ForceField& field, double wanted,
                         Trajectory& trajectory) {
  VelocitySeries series(ball, field);
  series.extend(1);
  const Vec2 acceleration = series.velocity[1];
  const double forces = field.scale_at(ball.velocity, ball.spin);
  const double rate = field.drag_rate_at(ball.velocity) + std::fabs(field.turn_rate(ball.spin));
  std::size_t last = 1;
  trajectory.horizon = geometry::never;
  if (geometry::norm1(acceleration) <= tolerance::force_rounding * forces) {
    series.velocity[1] = {};  // at its final speed
    series.loss[1] = 0;
  } else if (rate > 0) {
    double span = tolerance::longest_flight_turn / rate;
    double scale = series.speed();
    if (field.quadratic_drag > 0) {
      // On a straight path the series cannot show that |v| has a corner where the ball turns back.
      const double change = series.speed() / std::sqrt(dot(acceleration, acceleration));
      const bool slows = dot(acceleration, ball.velocity) < 0;
      span = std::min(span, slows ? change : tolerance::speed_series_span * change);
      scale = std::max(scale, field.creep_speed() / tolerance::creep_share);
    }
    span = std::min(span, wanted);
    do {
      series.extend(++last);
    } while (last + 1 < most_powers &&
             (last < fewest_powers || !series.ends_by(last, span, scale)));
    while (span > tolerance::shortest_span && !series.ends_by(last, span, scale)) {
      span /= tolerance::span_factor * tolerance::span_factor;
    }
    trajectory.horizon = span;
  }
  trajectory.terms.resize(last + 2);
  trajectory.terms[0] = {ball.position, ball.spin};
  for (std::size_t n = 0; n <= last; ++n) {
    const double share = 1 / static_cast<double>(n + 1);
    trajectory.terms[n + 1] = {.position = series.velocity[n] * share,
                               .lost = series.loss[n] * share};
  }
}

}  // namespace carom::physics
