// The law of impact, written once and without branches for any number type that has `select`.
// There is no include guard, for the reason given in vector.inl.

/// The change of normal speed in an impact: -(1 + e) ((v - w) . n).
template <class T>
constexpr T normal_change(const T& normal_speed, const T& restitution) {
  return (T(-1.0) - restitution) * normal_speed;
}

/// v' = v - (1 + e) ((v - w) . n) n, whichever way the ball moves.
template <class T>
constexpr Vector2<T> apply_law(const Vector2<T>& velocity, const Vector2<T>& normal,
                               const T& restitution, const Vector2<T>& wall_velocity) {
  return velocity + normal * normal_change(dot(velocity - wall_velocity, normal), restitution);
}

/// The impulse along the surface that turns `slip` into -tangential_restitution * slip, held
/// within `limit`. `mobility` is the change of slip for a unit of that impulse.
template <class T>
constexpr T friction_impulse(const T& slip, const T& mobility, const T& tangential_restitution,
                             const T& limit) {
  const T wanted = normal_change(slip, tangential_restitution) / mobility;
  return select(wanted > limit, limit, select(wanted < -limit, -limit, wanted));
}

/// A ball and the wall that it meets. All impulses are for a unit of the ball's mass.
template <class T>
struct WallMeeting {
  Vector2<T> velocity;
  T spin;
  T radius;
  T spin_mobility;  ///< 1 / inertia_factor, and 0 for a point
  Vector2<T> normal;
  Vector2<T> wall_velocity;
  T restitution;
  T kick;
  T friction;
  T tangential_restitution;
};

template <class T>
struct WallParting {
  Vector2<T> velocity;
  T spin;
  T normal_impulse;
  T tangential_impulse;  ///< along perp(normal)
};

/// The impact without friction.
template <class T>
constexpr WallParting<T> part_smoothly(const WallMeeting<T>& m) {
  const T push = normal_change(dot(m.velocity - m.wall_velocity, m.normal), m.restitution) + m.kick;
  return {m.velocity + m.normal * push, m.spin, push, T(0.0)};
}

/// The impact with friction.
template <class T>
constexpr WallParting<T> part_roughly(const WallMeeting<T>& m) {
  const WallParting<T> smooth = part_smoothly(m);
  const Vector2<T> tangent = perp(m.normal);
  const T slip = dot(m.velocity - m.wall_velocity, tangent) - m.spin * m.radius;
  const T grip = friction_impulse(slip, T(1.0) + m.spin_mobility, m.tangential_restitution,
                                  m.friction * smooth.normal_impulse);
  const T arm = select(m.radius > T(0.0), m.radius, T(1.0));
  return {smooth.velocity + tangent * grip, m.spin - grip * m.spin_mobility / arm,
          smooth.normal_impulse, grip};
}
