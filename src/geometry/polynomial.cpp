#include "geometry/polynomial.hpp"

namespace carom::geometry {
namespace {

struct Roots {
  std::array<double, Polynomial::max_degree> times{};
  std::size_t count = 0;
};

// Newton's method, kept inside a bracket over which `p` changes sign.
double root_between(const Polynomial& p, double low, double high) {
  const double at_low = p(low);
  const bool falls = at_low > 0;
  double t = low + (high - low) * (at_low / (at_low - p(high)));
  if (!(t > low && t < high)) t = 0.5 * (low + high);
  double last_step = never;
  for (int round = 0; round < tolerance::most_root_rounds; ++round) {
    double value = p[p.degree()];
    double slope = 0;
    for (int k = p.degree() - 1; k >= 0; --k) {
      slope = slope * t + value;
      value = value * t + p[k];
    }
    if (value == 0) break;
    ((value > 0) == falls ? low : high) = t;
    double next = t - value / slope;
    const double step = std::fabs(next - t);
    if (step <= tolerance::root_rounding * t) return std::clamp(next, low, high);
    if (!(next > low && next < high) || step > tolerance::least_convergence * last_step)
      next = 0.5 * (low + high);
    if (next <= low || next >= high) break;
    last_step = std::fabs(next - t);
    t = next;
  }
  return t;
}

// The sign changes in (0, span), isolated by those of the derivative.
Roots sign_changes(const Polynomial& p, double span) {  // NOLINT(misc-no-recursion)
  Roots roots;
  if (p.degree() == 0 || p[0] >= p.most_fall(span) || -p[0] >= p.most_rise(span)) return roots;
  const Roots turns = sign_changes(p.derivative(), span);
  double low = 0;
  double at_low = p[0];
  for (std::size_t i = 0; i <= turns.count; ++i) {
    const double high = i < turns.count ? turns.times[i] : span;
    const double at_high = p(high);
    if (at_high == 0) continue;
    if (at_low != 0 && (at_low > 0) != (at_high > 0)) {
      roots.times[roots.count++] = root_between(p, low, high);
    }
    low = high;
    at_low = at_high;
  }
  return roots;
}

// Of a number that has overflowed too, so that two can be subtracted.
int exponent_of(double number) {
  constexpr int most = 2 * std::numeric_limits<double>::max_exponent;
  return std::clamp(std::ilogb(number), -most, most);
}

// A power of two well past Fujiwara's bound: |root| <= 2 max |c_k / c_n|^(1 / (n - k)).
double beyond_all_roots(const Polynomial& p) {
  const int degree = p.degree();
  int exponent = std::numeric_limits<int>::min();
  for (int k = 0; k < degree; ++k) {
    if (p[k] == 0) continue;
    exponent = std::max(exponent, (exponent_of(p[k]) - exponent_of(p[degree])) / (degree - k));
  }
  return exponent == std::numeric_limits<int>::min()
             ? 1
             : std::ldexp(1.0, exponent + tolerance::root_bound_bits);
}

}  // namespace

Polynomial Polynomial::derivative() const {
  Polynomial result;
  for (int k = 1; k <= degree_; ++k) result.at(k - 1) = k * c_[slot(k)];
  return result;
}

Polynomial Polynomial::shifted(double start) const {
  Polynomial result = *this;
  if (start == 0) return result;
  for (int low = 0; low < degree_; ++low) {
    for (int k = degree_ - 1; k >= low; --k) result.c_[slot(k)] += start * result.c_[slot(k + 1)];
  }
  return result;
}

double Polynomial::most_fall(double span) const {
  double fall = 0;
  for (int k = degree_; k >= 1; --k) fall = (fall + std::max(-c_[slot(k)], 0.0)) * span;
  return fall;
}

double Polynomial::most_rise(double span) const {
  double rise = 0;
  for (int k = degree_; k >= 1; --k) rise = (rise + std::max(c_[slot(k)], 0.0)) * span;
  return rise;
}

void Polynomial::truncate(int degree) {
  degree_ = std::min(degree_, degree);
  while (degree_ > 0 && c_[slot(degree_)] == 0) --degree_;
}

Polynomial operator+(Polynomial a, const Polynomial& b) {
  for (int k = b.degree(); k >= 0; --k) a.at(k) += b[k];
  return a;
}

Polynomial operator-(Polynomial a, const Polynomial& b) {
  for (int k = b.degree(); k >= 0; --k) a.at(k) -= b[k];
  return a;
}

Polynomial operator*(Polynomial a, double factor) {
  for (int k = a.degree(); k >= 0; --k) a.at(k) *= factor;
  return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial product;
  for (int k = std::min(a.degree() + b.degree(), Polynomial::max_degree); k >= 0; --k) {
    double sum = 0;
    for (int i = std::max(0, k - b.degree()); i <= std::min(k, a.degree()); ++i) {
      sum += a[i] * b[k - i];
    }
    product.at(k) = sum;
  }
  return product;
}

Bounds bounds_of(const Track& track, double span) {
  const Vec2 start = term_of(track, 0);
  return {start - Vec2{track.x.most_fall(span), track.y.most_fall(span)},
          start + Vec2{track.x.most_rise(span), track.y.most_rise(span)}};
}

double most_change(const Track& track, int order, double span) {
  double change = 0;
  for (int k = std::max(track.x.degree(), track.y.degree()); k > order; --k) {
    double factor = 1;
    for (int j = 0; j < order; ++j) factor *= k - j;
    change = (change + factor * norm1(term_of(track, k))) * span;
  }
  return change;
}

Descents::Descents(const Polynomial& p, double span) {
  Polynomial trimmed = p;
  trimmed.truncate();
  if (trimmed.degree() == 0) return;
  if (span == never || trimmed.degree() <= tolerance::most_bounded_degree)
    span = std::min(span, beyond_all_roots(trimmed));
  if (trimmed[0] > trimmed.most_fall(span)) return;
  const Roots turns = sign_changes(trimmed.derivative(), span);
  const Polynomial slope = trimmed.derivative();
  double begin = 0;
  for (std::size_t i = 0; i <= turns.count && count_ < all_.size(); ++i) {
    const double end = i < turns.count ? turns.times[i] : span;
    if (slope(0.5 * (begin + end)) < 0) all_[count_++] = {begin, end};
    begin = end;
  }
}

double zero_in(const Polynomial& p, const Descent& descent) {
  return p(descent.begin) <= 0 ? descent.begin : root_between(p, descent.begin, descent.end);
}

double first_fall(const Polynomial& p, double span, double depth) {
  for (const Descent& descent : Descents(p + Polynomial{depth}, span)) {
    if (p(descent.end) < -depth) return zero_in(p, descent);
  }
  return never;
}

}  // namespace carom::geometry
