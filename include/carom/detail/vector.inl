// Plane vectors over any number type. There is no include guard: code for a vector instruction
// set includes this again inside its own namespace, so that it shares the engine's arithmetic.

template <class T>
struct Vector2 {
  using Number = T;
  T x{};
  T y{};
};

template <class T>
constexpr Vector2<T> operator+(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x + b.x, a.y + b.y};
}

template <class T>
constexpr Vector2<T> operator-(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x - b.x, a.y - b.y};
}

template <class T>
constexpr Vector2<T> operator-(const Vector2<T>& a) {
  return {-a.x, -a.y};
}

template <class T>
constexpr Vector2<T> operator*(const Vector2<T>& a, const typename Vector2<T>::Number& factor) {
  return {a.x * factor, a.y * factor};
}

template <class T>
constexpr Vector2<T> operator*(const typename Vector2<T>::Number& factor, const Vector2<T>& a) {
  return a * factor;
}

template <class T>
constexpr Vector2<T> operator/(const Vector2<T>& a, const typename Vector2<T>::Number& divisor) {
  return {a.x / divisor, a.y / divisor};
}

template <class T = double>
constexpr T dot(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is anticlockwise of `a`, with y up.
template <class T = double>
constexpr T cross(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.y - a.y * b.x;
}

/// `a` turned a quarter turn anticlockwise, with y up.
template <class T = double>
constexpr Vector2<T> perp(const Vector2<T>& a) {
  return {-a.y, a.x};
}
