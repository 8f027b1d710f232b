// The present instant, and the parts that describe it. The parts that act get it as an argument, so
// none holds a pointer to another and a world stays a plain value.
#pragma once

#include "engine/broad_phase/broad_phase.hpp"
#include "engine/journal.hpp"

namespace carom::engine {

struct Context {
  double now;
  BallStore& balls;
  Journal& journal;
  const Environment& environment;
  BroadPhase& broad_phase;

  [[nodiscard]] Vec2 gravity() const { return environment.gravity(); }
  [[nodiscard]] const WallStore& walls() const { return environment.walls(); }
  [[nodiscard]] const ZoneStore& zones() const { return environment.zones(); }
  [[nodiscard]] BallId ball_id(std::uint32_t ball) const { return balls.slots().id(ball); }
  [[nodiscard]] WallId wall_id(std::uint32_t wall) const { return walls().slots().id(wall); }
  [[nodiscard]] ZoneId zone_id(std::uint32_t zone) const { return zones().slots().id(zone); }

  /// The time since the ball's last event.
  [[nodiscard]] double age(std::uint32_t ball) const { return now - balls.flight(ball).since; }
  [[nodiscard]] physics::Particle particle(std::uint32_t ball) const {
    return balls.particle(ball, now, gravity());
  }
  /// As `particle`, without the inertia.
  [[nodiscard]] physics::Particle smooth_particle(std::uint32_t ball) const {
    return balls.smooth_particle(ball, age(ball), now, gravity());
  }
  [[nodiscard]] physics::ForceField field_on(std::uint32_t ball) const {
    return environment.field_on(balls, ball);
  }
  void collect_near(Vec2 position, double reach, Neighbours& found) const {
    broad_phase.collect_near(balls, position, reach, now, found);
  }

  /// The ball `wait` after its last event, as the state of a new one.
  [[nodiscard]] physics::Particle arrival(std::uint32_t ball, double wait) const {
    physics::Particle state = balls.smooth_particle(ball, wait, now, gravity());
    state.inverse_inertia = balls.inverse_inertia(ball);
    if (wait == 0) {
      state.position_error = std::max(state.position_error, balls.flight(ball).position_error);
    }
    return state;
  }
  /// Makes now the ball's last event: books its motion so far, and launches it from where it is.
  /// `wait` is its age, which a prediction knows more finely than the clock does.
  physics::Particle bring_forward(std::uint32_t ball, double wait) const {
    const physics::Particle state = arrival(ball, wait);
    journal.book_trajectory(balls, ball, wait, gravity());
    balls.launch(ball, state, now);
    return state;
  }
  physics::Particle bring_forward(std::uint32_t ball) const {
    return bring_forward(ball, age(ball));
  }

  /// Records an event, after which the ball is in `state`.
  void emit(EventKind kind, std::uint32_t ball, const physics::Particle& state,
            BodyId other = {}) const {
    if (journal.recording()) journal.record(event_of(kind, ball, state, other));
  }
  /// Likewise for one with a point of contact. `normal` points towards the ball.
  void emit_touch(EventKind kind, std::uint32_t ball, const physics::Particle& state, BodyId other,
                  Vec2 normal) const {
    if (journal.recording()) journal.record(touch_of(kind, ball, state, other, normal));
  }

  struct Impact {
    Vec2 normal{};
    physics::Impulse impulse{};
    Vec2 velocity_before{};
    Vec2 other_velocity_before{};
    Vec2 other_velocity{};
  };

  /// Counts an impact and records it. The other body is the ball or wall `other`, as `Other` says.
  template <class Other>
  void emit_impact(std::uint32_t ball, const physics::Particle& state, std::uint32_t other,
                   const Impact& impact) const {
    journal.count_impact();
    Vec2 velocities = impact.velocity_before + state.velocity;
    if constexpr (std::is_same_v<Other, Ball>) {
      velocities -= impact.other_velocity_before + impact.other_velocity;
      journal.momentum().book_pair(impact.impulse.normal *
                                   (state.radius + balls.flight(other).radius));
    }
    const Vec2 impulse =
        impact.normal * impact.impulse.normal + perp(impact.normal) * impact.impulse.tangential;
    journal.momentum().book_jolt(dot(impulse, velocities) / 2, now);
    if (!journal.recording()) return;
    const BodyId id = std::is_same_v<Other, Ball> ? BodyId(ball_id(other)) : wall_id(other);
    Event event = touch_of(EventKind::impact, ball, state, id, impact.normal);
    event.impulse = impact.impulse.normal;
    event.tangential_impulse = impact.impulse.tangential;
    event.velocity_before = impact.velocity_before;
    event.other_velocity_before = impact.other_velocity_before;
    event.other_velocity = impact.other_velocity;
    journal.record(event);
  }
  /// The same for a contact that the impact solver has given an impulse.
  void emit_impact(std::uint32_t ball, physics::Particle state, std::uint32_t other,
                   const physics::Contact& contact) const {
    state.velocity = contact.velocity;
    state.spin = contact.spin;
    const Impact impact{contact.normal,
                        {contact.impulse, contact.surface.friction > 0 || contact.heated
                                              ? cross(contact.normal, contact.transfer)
                                              : 0},
                        contact.velocity_before,
                        contact.other_velocity_before,
                        contact.other_velocity};
    contact.b == physics::no_ball ? emit_impact<Wall>(ball, state, other, impact)
                                  : emit_impact<Ball>(ball, state, other, impact);
  }

 private:
  [[nodiscard]] Event event_of(EventKind kind, std::uint32_t ball, const physics::Particle& state,
                               BodyId other) const {
    return {now, kind, ball_id(ball), state.position, state.velocity, state.spin, other};
  }
  [[nodiscard]] Event touch_of(EventKind kind, std::uint32_t ball, const physics::Particle& state,
                               BodyId other, Vec2 normal) const {
    Event event = event_of(kind, ball, state, other);
    event.point = state.position - normal * state.radius;
    event.normal = normal;
    return event;
  }
};

}  // namespace carom::engine
