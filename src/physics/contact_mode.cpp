#include "physics/contact_mode.hpp"

namespace carom::physics {
namespace {

using geometry::norm1;
using geometry::rounding;
using geometry::square;

int sign_of(double value, double zero) { return value > zero ? 1 : value < -zero ? -1 : 0; }

// The vector whose parts along the normals `a` and `b` are these.
Vec2 solve_for_normals(Vec2 a, Vec2 b, double along_a, double along_b) {
  return (perp(a) * along_b - perp(b) * along_a) / cross(a, b);
}

// To first order, for a centre that has moved by `shift`.
Vec2 normal_after(const WallTouch& touch, Vec2 shift) {
  return touch.normal + perp(touch.normal) * (touch.curvature * cross(touch.normal, shift));
}

// Whether a flat face moves only along itself, for as long as its present series holds.
bool slides_in_place(const WallTouch& touch, double time) {
  if (touch.frame.rate != 0) return false;
  if (std::fabs(dot(touch.wall_velocity, touch.normal)) > touch.error.speed) return false;
  if (touch.motion->steady()) return true;
  const geometry::Track center = touch.motion->series_at(time).center;
  const auto in_line = [&](int power) {
    const Vec2 term = geometry::term_of(center, power);
    return std::fabs(dot(term, touch.normal)) <=
           (tolerance::normal_rounding + touch.piece->wobble) * norm1(term);
  };
  return in_line(2) && in_line(3);
}

Tolerance tolerance_for(const Particle& ball, const ForceField& field,
                        std::span<const WallTouch* const> touches) {
  double acceleration = field.scale_at(ball.velocity, ball.spin);
  geometry::ErrorBound error{ball.position_error, rounding * norm1(ball.velocity), 0};
  for (const WallTouch* touch : touches) {
    acceleration +=
        norm1(touch->frame.acceleration_at(ball.position, ball.velocity)) +
        std::fabs(touch->curvature) * length_squared(ball.velocity - touch->wall_velocity);
    error = {std::max(error.position, touch->error.position),
             std::max(error.speed, touch->error.speed),
             std::max(error.acceleration, touch->error.acceleration)};
  }
  return {tolerance::force_rounding * acceleration + error.acceleration,
          still_speed(acceleration, error.position) + error.speed +
              rounding * std::fabs(ball.spin) * ball.radius};
}

// Tries the modes of one set of supports.
class Trial {
 public:
  Trial(const Particle& ball, const ForceField& field, std::span<const WallTouch* const> touches,
        double time, const Tolerance& tolerance)
      : start_(ball), field_(field), touches_(touches), time_(time), tolerance_(tolerance) {}

  bool holds_on(const WallTouch* first, const WallTouch* second) {
    mode_ = {};
    for (const WallTouch* touch : {first, second}) {
      if (touch != nullptr) mode_.supports[mode_.count++].touch = touch;
    }
    if (mode_.count == 2 && std::fabs(cross(first->normal, second->normal)) < least_wedge) {
      return false;
    }
    set_onto_supports();
    note_slips();
    return try_table();
  }

  // Sliding friction in a wedge can raise its own normal forces without bound (Painleve's paradox).
  // It then acts at once, like an impact, and changes the spin until one of the slips has ended.
  bool jams_between(const WallTouch* first, const WallTouch* second) {
    if (start_.inverse_inertia == 0 ||
        std::fabs(cross(first->normal, second->normal)) < least_wedge) {
      return false;
    }
    mode_ = {.supports = {{{first}, {second}}}, .count = 2};
    set_onto_supports();
    std::array<double, 2> spins{rolling_spin(0), rolling_spin(1)};
    if (std::fabs(spins[1] - start_.spin) < std::fabs(spins[0] - start_.spin)) {
      std::swap(spins[0], spins[1]);
    }
    return std::any_of(spins.begin(), spins.end(), [&](double spin) {
      ball_.spin = spin;
      note_slips();
      return try_table();
    });
  }

  // From now on a ball may leave a wall by a hop of any height.
  void allow_low_hops() { low_hops_ = true; }

  [[nodiscard]] ContactState contact_state() const { return {mode_, ball_, tolerance_}; }

 private:
  [[nodiscard]] const WallTouch& support(std::size_t i) const { return *mode_.supports[i].touch; }

  [[nodiscard]] double wall_rim(std::size_t i) const {
    return support(i).frame.rate * ball_.radius;
  }

  [[nodiscard]] double along(std::size_t i) const {
    return cross(support(i).normal, ball_.velocity - support(i).frame.velocity_at(ball_.position));
  }

  [[nodiscard]] double rolling_spin(std::size_t i) const {
    return (along(i) + wall_rim(i)) / ball_.radius;
  }

  // The table turns a velocity towards gravity, the faster the slower the ball is. A series cannot
  // follow that to its end, so a part of the velocity that would move the ball no farther than its
  // error is dropped.
  void straighten_on_table() {
    const Vec2 gravity = field_.gravity;
    const double speed = length(ball_.velocity);
    const double across = std::fabs(cross(ball_.velocity, gravity)) / length(gravity);
    const double negligible = geometry::deep * ball_.position_error * field_.table_deceleration;
    if (across <= rounding * speed) return;
    const double with_gravity = dot(ball_.velocity, gravity);
    if (square(speed) <= negligible) {
      ball_.velocity = {};
    } else if (with_gravity > 0 && across * speed <= negligible) {
      ball_.velocity = gravity * (with_gravity / length_squared(gravity));
    }
  }

  void set_onto_supports() {
    ball_ = start_;
    if (mode_.count == 1) {
      const WallTouch& a = support(0);
      ball_.position -= a.normal * a.gap;
      const double speed = sign_of(along(0), tolerance_.speed) == 0 ? 0 : along(0);
      ball_.velocity = a.frame.velocity_at(ball_.position) + perp(a.normal) * speed;
    } else if (mode_.count == 2) {
      const WallTouch& a = support(0);
      const WallTouch& b = support(1);
      // In a narrow wedge a tiny gap needs a long shift, and the velocity is sensitive to the
      // angle between the normals, so those are taken at the shifted place.
      const Vec2 shift = -solve_for_normals(a.normal, b.normal, a.gap, b.gap);
      const Vec2 first = normal_after(a, shift);
      const Vec2 second = normal_after(b, shift);
      ball_.position += shift;
      const Vec2 carried = a.frame.velocity_at(ball_.position);
      ball_.velocity =
          carried + solve_for_normals(first, second, 0,
                                      dot(b.frame.velocity_at(ball_.position) - carried, second));
    }
    if (field_.resists() && norm1(ball_.velocity) <= tolerance::rest_speed * tolerance_.speed)
      ball_.velocity = {};
    if (mode_.count == 0 && field_.gravity == Vec2{} && field_.linear_drag > 0 &&
        norm1(ball_.velocity) <= field_.linear_drag * ball_.position_error) {
      ball_.velocity = {};
    }
    if (mode_.count == 0 && field_.gravity != Vec2{} && field_.table_deceleration > 0) {
      straighten_on_table();
    }
  }

  void note_slips() {
    slips_ = {};
    rolls_ = {};
    for (std::size_t i = 0; i < mode_.count; ++i) {
      const Surface& surface = support(i).surface;
      const double rim = ball_.spin * ball_.radius;
      const bool turns = ball_.inverse_inertia > 0;
      rolls_[i] = turns ? sign_of(rim - wall_rim(i), tolerance_.speed) : 0;
      slips_[i] = sign_of(along(i) - rim + wall_rim(i), tolerance_.speed);
      if (turns && rolls_[i] == 0 && surface.rolling_resistance > 0) {
        ball_.spin = support(i).frame.rate;
      } else if (turns && slips_[i] == 0 && surface.friction > 0) {
        ball_.spin = rolling_spin(i);
      }
    }
  }

  // Whether the support never moves along its own normal.
  [[nodiscard]] bool lies_still(const WallTouch& touch) const {
    if (touch.motion->still_at(time_)) return true;
    if (touch.curvature == 0) return slides_in_place(touch, time_);
    // A wheel that turns about its own hub.
    const Frame& frame = touch.frame;
    return touch.piece->kind != geometry::PieceKind::ellipse && frame.velocity == Vec2{} &&
           frame.acceleration == Vec2{} &&
           norm1(touch.piece->origin - frame.pivot) <= touch.error.position;
  }

  bool try_table() {
    const bool moves = ball_.velocity != Vec2{};
    if (field_.table_deceleration == 0) return try_rolling();
    if (mode_.count == 1 && lies_still(support(0))) {
      mode_.table = moves ? TableFriction::along_support : TableFriction::holds;
      mode_.table_sign = sign_of(cross(support(0).normal, ball_.velocity), 0);
      if (try_rolling()) return true;
      mode_.table = TableFriction::along_support;
      for (const int sign : {1, -1}) {
        mode_.table_sign = sign;
        if (!moves && try_rolling()) return true;
      }
      return false;
    }
    if (moves) {
      mode_.heading = ball_.velocity / length(ball_.velocity);
      const bool in_line =
          field_.turn_rate(ball_.spin) == 0 &&
          std::fabs(cross(mode_.heading, field_.gravity)) <= rounding * norm1(field_.gravity);
      mode_.table =
          mode_.count == 0 && in_line ? TableFriction::straight : TableFriction::against_velocity;
      return try_rolling();
    }
    // From rest the table acts against whatever acceleration there would be without it.
    if (mode_.count > 0 && !try_rolling()) return false;
    const Vec2 unresisted = mode_.count > 0 ? acceleration_ : field_.gravity;
    mode_.table = TableFriction::straight;
    mode_.heading = unresisted / std::max(length(unresisted), field_.table_deceleration);
    return try_rolling();
  }

  [[nodiscard]] bool may_lock(std::size_t i) const {
    return ball_.inverse_inertia > 0 && rolls_[i] == 0 && support(i).surface.rolling_resistance > 0;
  }

  bool try_rolling() {
    for (const int sign : {0, 1, -1}) {
      bool open = false;
      for (std::size_t i = 0; i < mode_.count; ++i) {
        mode_.supports[i].roll_sign = may_lock(i) ? sign : rolls_[i];
        mode_.supports[i].locks = may_lock(i) && sign == 0;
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

  // With two supports that both stick, the forces are not unique. If they have any solution, they
  // have one with all frictions but one at a limit. So the others are tried as sliding, and such a
  // mode is accepted if its slip stays zero.
  bool try_slipping(std::size_t i) {  // NOLINT(misc-no-recursion)
    if (i == mode_.count) return consistent();
    ContactMode::Support& chosen = mode_.supports[i];
    chosen.sticks = false;
    chosen.slip_sign = support(i).surface.friction > 0 ? slips_[i] : 0;
    if (!may_stick(i)) return try_slipping(i + 1);
    const bool turns =
        ball_.inverse_inertia > 0 && !mode_.supports[0].locks && !mode_.supports[1].locks;
    chosen.sticks = mode_.count == 1 || (turns && (i == 0 || !mode_.supports[0].sticks));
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
    return (sign == 0 ? -std::fabs(change) : sign * change) >=
           -tolerance::mode_slack * tolerance_.force;
  }

  bool consistent() {
    std::array<Carrier, 2> carriers{};
    for (std::size_t i = 0; i < mode_.count; ++i) {
      const Frame& frame = support(i).frame;
      carriers[i] = {as_series(frame.center), as_series(frame.velocity),
                     as_series(frame.acceleration), as_series(frame.turn)};
    }
    const Forces forces =
        forces_in(mode_, ball_, field_,
                  {as_series(ball_.position), as_series(ball_.velocity), ball_.spin * ball_.radius},
                  carriers);
    if (!forces.solvable) return false;
    for (std::size_t i = 0; i < forces.margin_count; ++i) {
      if (!(forces.margins[i].value() >= -tolerance::mode_slack * tolerance_.force)) return false;
    }
    acceleration_ = value_of(forces.acceleration);
    const double rim_acceleration = forces.rim_acceleration.value();
    for (std::size_t i = 0; i < mode_.count; ++i) {
      const ContactMode::Support& chosen = mode_.supports[i];
      const double along_change = cross(support(i).normal, acceleration_);
      const double slip_change =
          along_change - forces.reactions[i].frame_tangential.value() - rim_acceleration;
      if (may_stick(i) && !chosen.sticks && !starts_as(chosen.slip_sign, slip_change)) return false;
      if (may_lock(i) && !starts_as(chosen.roll_sign, rim_acceleration)) return false;
      if (mode_.table == TableFriction::along_support && ball_.velocity == Vec2{} &&
          !starts_as(mode_.table_sign, along_change)) {
        return false;
      }
    }
    return std::all_of(touches_.begin(), touches_.end(),
                       [&](const WallTouch* touch) { return stays_clear(*touch); });
  }

  [[nodiscard]] bool stays_clear(const WallTouch& touch) const {
    if (&touch == mode_.supports[0].touch || &touch == mode_.supports[1].touch) return true;
    const double rate = touch.rate(ball_.velocity);
    const double opening = touch.opening(ball_, acceleration_);
    if (rate < -touch.error.speed) return square(rate) <= opening * touch.error.position;
    if (opening >= -tolerance_.force) return true;
    if (rate <= tolerance_.speed) return false;
    if (low_hops_ || mode_.count != 1) return true;
    // A ball may slide from one side of a corner to the other and back without end, ever more
    // briefly. Below this speed it rests on both, as a bouncing ball does on one.
    const double wedge = std::fabs(cross(touch.normal, support(0).normal));
    return square(rate) > wedge * square(touch_speed(opening, ball_.radius, touch.error));
  }

  const Particle& start_;
  const ForceField& field_;
  std::span<const WallTouch* const> touches_;
  double time_;
  Tolerance tolerance_;
  bool low_hops_ = false;

  ContactMode mode_{};
  Particle ball_{};
  std::array<int, 2> slips_{};
  std::array<int, 2> rolls_{};
  Vec2 acceleration_{};
};

}  // namespace

std::optional<ContactState> find_contact_state(const Particle& ball, const ForceField& field,
                                               std::span<const WallTouch* const> touches,
                                               double time) {
  Trial trial(ball, field, touches, time, tolerance_for(ball, field, touches));
  const auto on_one = [&] {
    return std::any_of(touches.begin(), touches.end(),
                       [&](const WallTouch* touch) { return trial.holds_on(touch, nullptr); });
  };
  const auto on_two = [&](auto attempt) {
    for (std::size_t i = 0; i < touches.size(); ++i) {
      for (std::size_t j = i + 1; j < touches.size(); ++j) {
        if ((trial.*attempt)(touches[i], touches[j])) return true;
      }
    }
    return false;
  };
  if (on_one() || trial.holds_on(nullptr, nullptr) || on_two(&Trial::holds_on)) {
    return trial.contact_state();
  }
  trial.allow_low_hops();
  if (on_one() || on_two(&Trial::jams_between)) return trial.contact_state();
  return std::nullopt;
}

}  // namespace carom::physics
