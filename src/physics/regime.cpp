#include "physics/regime.hpp"

namespace carom::physics {
namespace {

using geometry::magnitude;
using geometry::rounding;
using geometry::square;

// Two supports whose normals are closer to parallel than this cannot wedge a ball.
constexpr double least_wedge = 1e-7;

int sign_of(double value, double zero) { return value > zero ? 1 : value < -zero ? -1 : 0; }

Vec2 solve_for_normals(const WallTouch& a, const WallTouch& b, double along_a, double along_b) {
  return (perp(a.normal) * along_b - perp(b.normal) * along_a) / cross(a.normal, b.normal);
}

Tolerance tolerance_for(const Mover& ball, const Field& field,
                        std::span<const WallTouch* const> touches) {
  double acceleration = magnitude(field.gravity) + field.table_deceleration +
                        field.linear_drag * magnitude(ball.velocity);
  geometry::Doubt doubt{ball.slop, rounding * magnitude(ball.velocity), 0};
  for (const WallTouch* touch : touches) {
    acceleration +=
        magnitude(touch->frame.acceleration_at(ball.position, ball.velocity)) +
        std::fabs(touch->curvature) * length_squared(ball.velocity - touch->wall_velocity);
    doubt = {std::max(doubt.position, touch->doubt.position),
             std::max(doubt.speed, touch->doubt.speed),
             std::max(doubt.acceleration, touch->doubt.acceleration)};
  }
  return {1e-13 * acceleration + doubt.acceleration,
          still_speed(acceleration, doubt.position) + doubt.speed +
              rounding * std::fabs(ball.spin) * ball.radius};
}

// Tries the regimes of one set of supports.
class Trial {
 public:
  Trial(const Mover& ball, const Field& field, std::span<const WallTouch* const> touches,
        double time, const Tolerance& tolerance)
      : start_(ball), field_(field), touches_(touches), time_(time), tolerance_(tolerance) {}

  bool holds_on(const WallTouch* first, const WallTouch* second) {
    regime_ = {};
    for (const WallTouch* touch : {first, second}) {
      if (touch != nullptr) regime_.supports[regime_.count++].touch = touch;
    }
    if (regime_.count == 2 && std::fabs(cross(first->normal, second->normal)) < least_wedge) {
      return false;
    }
    set_onto_supports();
    return try_table();
  }

  [[nodiscard]] Footing footing() const { return {regime_, ball_, tolerance_}; }

 private:
  [[nodiscard]] const WallTouch& support(std::size_t i) const { return *regime_.supports[i].touch; }

  [[nodiscard]] double wall_rim(std::size_t i) const {
    return support(i).frame.rate * ball_.radius;
  }

  [[nodiscard]] double along(std::size_t i) const {
    return cross(support(i).normal, ball_.velocity - support(i).frame.velocity_at(ball_.position));
  }

  void set_onto_supports() {
    ball_ = start_;
    if (regime_.count == 1) {
      const WallTouch& a = support(0);
      ball_.position -= a.normal * a.gap;
      const double speed = sign_of(along(0), tolerance_.speed) == 0 ? 0 : along(0);
      ball_.velocity = a.frame.velocity_at(ball_.position) + perp(a.normal) * speed;
    } else if (regime_.count == 2) {
      const WallTouch& a = support(0);
      const WallTouch& b = support(1);
      ball_.position -= solve_for_normals(a, b, a.gap, b.gap);
      const Vec2 carried = a.frame.velocity_at(ball_.position);
      ball_.velocity =
          carried +
          solve_for_normals(a, b, 0, dot(b.frame.velocity_at(ball_.position) - carried, b.normal));
    }
    if (field_.resists() && magnitude(ball_.velocity) <= 2 * tolerance_.speed) ball_.velocity = {};
    if (regime_.count == 0 && field_.gravity == Vec2{} && field_.linear_drag > 0 &&
        magnitude(ball_.velocity) <= field_.linear_drag * ball_.slop) {
      ball_.velocity = {};
    }
    slips_ = {};
    rolls_ = {};
    for (std::size_t i = 0; i < regime_.count; ++i) {
      const Surface& surface = support(i).surface;
      const double rim = ball_.spin * ball_.radius;
      const bool turns = ball_.spin_mobility > 0;
      rolls_[i] = turns ? sign_of(rim - wall_rim(i), tolerance_.speed) : 0;
      slips_[i] = sign_of(along(i) - rim + wall_rim(i), tolerance_.speed);
      if (turns && rolls_[i] == 0 && surface.rolling_resistance > 0) {
        ball_.spin = support(i).frame.rate;
      } else if (turns && slips_[i] == 0 && surface.friction > 0) {
        ball_.spin = (along(i) + wall_rim(i)) / ball_.radius;
      }
    }
  }

  // Whether the support never moves along its own normal.
  [[nodiscard]] bool lies_still(const WallTouch& touch) const {
    return touch.motion->still_at(time_) ||
           (touch.motion->steady() && touch.curvature == 0 &&
            std::fabs(dot(touch.wall_velocity, touch.normal)) <= touch.doubt.speed);
  }

  bool try_table() {
    const bool moves = ball_.velocity != Vec2{};
    if (field_.table_deceleration == 0) return try_rolling();
    if (regime_.count == 1 && lies_still(support(0))) {
      regime_.table = moves ? TableGrip::along_support : TableGrip::holds;
      regime_.table_sign = sign_of(cross(support(0).normal, ball_.velocity), 0);
      if (try_rolling()) return true;
      regime_.table = TableGrip::along_support;
      for (const int sign : {1, -1}) {
        regime_.table_sign = sign;
        if (!moves && try_rolling()) return true;
      }
      return false;
    }
    if (moves) {
      regime_.heading = ball_.velocity / length(ball_.velocity);
      const bool in_line =
          std::fabs(cross(regime_.heading, field_.gravity)) <= rounding * magnitude(field_.gravity);
      regime_.table =
          regime_.count == 0 && in_line ? TableGrip::straight : TableGrip::against_velocity;
      return try_rolling();
    }
    // From rest the table acts against whatever acceleration there would be without it.
    if (regime_.count > 0 && !try_rolling()) return false;
    const Vec2 urge = regime_.count > 0 ? acceleration_ : field_.gravity;
    regime_.table = TableGrip::straight;
    regime_.heading = urge / std::max(length(urge), field_.table_deceleration);
    return try_rolling();
  }

  [[nodiscard]] bool may_lock(std::size_t i) const {
    return ball_.spin_mobility > 0 && rolls_[i] == 0 && support(i).surface.rolling_resistance > 0;
  }

  bool try_rolling() {
    for (const int sign : {0, 1, -1}) {
      bool open = false;
      for (std::size_t i = 0; i < regime_.count; ++i) {
        regime_.supports[i].roll_sign = may_lock(i) ? sign : rolls_[i];
        regime_.supports[i].locks = may_lock(i) && sign == 0;
        open = open || may_lock(i);
      }
      if (try_slipping(0)) return true;
      if (!open) break;
    }
    return false;
  }

  [[nodiscard]] bool may_stick(std::size_t i) const {
    return slips_[i] == 0 && support(i).surface.friction > 0;
  }

  // Two supports that both stick share the load in many ways. If there is any, there is one with
  // all frictions but one at a limit, so it is enough to try a "slip" that does not grow.
  bool try_slipping(std::size_t i) {  // NOLINT(misc-no-recursion)
    if (i == regime_.count) return consistent();
    Regime::Support& chosen = regime_.supports[i];
    chosen.sticks = false;
    chosen.slip_sign = support(i).surface.friction > 0 ? slips_[i] : 0;
    if (!may_stick(i)) return try_slipping(i + 1);
    const bool turns =
        ball_.spin_mobility > 0 && !regime_.supports[0].locks && !regime_.supports[1].locks;
    chosen.sticks = regime_.count == 1 || (turns && (i == 0 || !regime_.supports[0].sticks));
    if (chosen.sticks && try_slipping(i + 1)) return true;
    chosen.sticks = false;
    for (const int sign : {0, 1, -1}) {
      chosen.slip_sign = sign;
      if (try_slipping(i + 1)) return true;
    }
    return false;
  }

  // A motion that starts from zero must start the way that its friction supposes.
  [[nodiscard]] bool starts_as(int sign, double change) const {
    return (sign == 0 ? -std::fabs(change) : sign * change) >= -0.5 * tolerance_.force;
  }

  bool consistent() {
    std::array<Carrier, 2> carriers{};
    for (std::size_t i = 0; i < regime_.count; ++i) {
      const Frame& frame = support(i).frame;
      carriers[i] = {as_series(frame.center), as_series(frame.velocity),
                     as_series(frame.acceleration), as_series(frame.turn)};
    }
    const Forces forces =
        forces_in(regime_, ball_, field_,
                  {as_series(ball_.position), as_series(ball_.velocity), ball_.spin * ball_.radius},
                  carriers);
    if (!forces.solvable) return false;
    for (std::size_t i = 0; i < forces.margin_count; ++i) {
      if (!(forces.margins[i].value() >= -0.5 * tolerance_.force)) return false;
    }
    acceleration_ = value_of(forces.acceleration);
    const double rim_acceleration = forces.rim_acceleration.value();
    for (std::size_t i = 0; i < regime_.count; ++i) {
      const Regime::Support& chosen = regime_.supports[i];
      const double along_change = cross(support(i).normal, acceleration_);
      const double slip_change =
          along_change - forces.contacts[i].frame_tangential.value() - rim_acceleration;
      if (may_stick(i) && !chosen.sticks && !starts_as(chosen.slip_sign, slip_change)) return false;
      if (may_lock(i) && !starts_as(chosen.roll_sign, rim_acceleration)) return false;
      if (regime_.table == TableGrip::along_support && ball_.velocity == Vec2{} &&
          !starts_as(regime_.table_sign, along_change)) {
        return false;
      }
    }
    return std::all_of(touches_.begin(), touches_.end(),
                       [&](const WallTouch* touch) { return stays_clear(*touch); });
  }

  [[nodiscard]] bool stays_clear(const WallTouch& touch) const {
    if (&touch == regime_.supports[0].touch || &touch == regime_.supports[1].touch) return true;
    const double rate = touch.rate(ball_.velocity);
    const double opening = touch.opening(ball_, acceleration_);
    if (rate < -touch.doubt.speed) return square(rate) <= opening * touch.doubt.position;
    return rate > tolerance_.speed || opening >= -tolerance_.force;
  }

  const Mover& start_;
  const Field& field_;
  std::span<const WallTouch* const> touches_;
  double time_;
  Tolerance tolerance_;

  Regime regime_{};
  Mover ball_{};
  std::array<int, 2> slips_{};
  std::array<int, 2> rolls_{};
  Vec2 acceleration_{};
};

}  // namespace

std::optional<Footing> find_footing(const Mover& ball, const Field& field,
                                    std::span<const WallTouch* const> touches, double time) {
  Trial trial(ball, field, touches, time, tolerance_for(ball, field, touches));
  for (const WallTouch* touch : touches) {
    if (trial.holds_on(touch, nullptr)) return trial.footing();
  }
  if (trial.holds_on(nullptr, nullptr)) return trial.footing();
  for (std::size_t i = 0; i < touches.size(); ++i) {
    for (std::size_t j = i + 1; j < touches.size(); ++j) {
      if (trial.holds_on(touches[i], touches[j])) return trial.footing();
    }
  }
  return std::nullopt;
}

}  // namespace carom::physics
