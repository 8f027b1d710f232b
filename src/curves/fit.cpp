#include "curves/fit.hpp"

#include <string>

#include "carom/error.hpp"

namespace carom::curves {
namespace {

using geometry::Edge;
using geometry::norm1;

// A biarc is compared with its curve at the joints of so many equal steps. Between them the error
// may be a little larger, and the share leaves room for that.
constexpr int samples = 12;
constexpr double sampled_share = 0.85;
// A cubic that adds D to P' at one end moves the curve by at most this times |D|.
constexpr double shift_per_bend = 4.0 / 27;
constexpr int deepest_halving = 48;

// Where a handle has no length, the curve sets out towards the next one.
Vec2 tangent_at_end(const Span& span, bool last) {
  const Vec2 rate = span.at(last ? 1 : 0)[1];
  const Vec2 chord = span.to - span.from;
  if (length(rate) > tolerance::same_point * norm1(span.from)) return normalize_or(rate, {});
  return normalize_or(last ? span.to - span.handles[0] : span.handles[1] - span.from,
                      normalize_or(chord, {}));
}

void straighten(Span& span) {
  const Vec2 chord = span.to - span.from;
  const auto on_chord = [&](Vec2 handle) {
    const double along = dot(handle - span.from, chord);
    return std::fabs(cross(handle - span.from, chord)) <=
               tolerance::least_corner * length_squared(chord) &&
           along >= 0 && along <= length_squared(chord);
  };
  if (chord != Vec2{} && on_chord(span.handles[0]) && on_chord(span.handles[1]))
    span.kind = Span::Kind::line;
}

// Editors round what they save, so an outline often misses its start by a hair.
bool close_up(Subpath& subpath, const Accuracy& accuracy) {
  std::vector<Span>& spans = subpath.spans;
  const Vec2 start = spans.front().from;
  const bool straight =
      std::ranges::all_of(spans, [](const Span& it) { return it.kind == Span::Kind::line; });
  const auto near_start = [&](Vec2 end) {
    const double allowed = straight ? std::min(accuracy.fit, accuracy.joint) : accuracy.joint;
    return length(end - start) <=
           std::min(allowed, size_of({&subpath, 1}) * tolerance::most_closing) +
               tolerance::same_point * norm1(start);
  };
  if (subpath.closed && spans.size() > 1 && spans.back().kind == Span::Kind::line &&
      near_start(spans.back().from)) {
    spans.pop_back();
  }
  Span& last = spans.back();
  if (!subpath.closed && !near_start(last.to)) return false;
  if (last.kind == Span::Kind::cubic) last.handles[1] += start - last.to;
  last.to = start;
  return true;
}

// Turns the ends of curves so that their tangents agree, if that moves them little. The slower end
// turns more. A line does not turn, nor does an end whose handle has no length.
void smooth_joint(Span& before, Span& after, double most_shift) {
  const Vec2 in = tangent_at_end(before, true);
  const Vec2 out = tangent_at_end(after, false);
  const double kink = length(in - out);
  if (kink <= tolerance::normal_rounding || kink > tolerance::most_smoothed_kink) return;
  const auto give_of = [](const Span& span, double t) {
    const double speed = span.kind == Span::Kind::line ? 0 : length(span.at(t)[1]);
    return speed > tolerance::same_point * norm1(span.from) ? speed : 0;
  };
  const double first = give_of(before, 1);
  const double second = give_of(after, 0);
  const Vec2 common = first == 0    ? in
                      : second == 0 ? out
                                    : normalize_or(in * first + out * second, in);
  const Vec2 first_bend = (common - in) * first;
  const Vec2 second_bend = (common - out) * second;
  if (shift_per_bend * std::max(length(first_bend), length(second_bend)) > most_shift) return;
  before.bends[1] = first_bend;
  after.bends[0] = second_bend;
}

class Fitter {
 public:
  Fitter(double tolerance, std::size_t& points, std::vector<Edge>& edges)
      : tolerance_(sampled_share * tolerance), points_(points), edges_(edges) {}

  void fit(const Span& span) {
    if (span.kind == Span::Kind::line) return add({span.from, span.to});
    span_ = &span;
    follow({0, span.from, tangent_at_end(span, false)}, {1, span.to, tangent_at_end(span, true)},
           0);
  }

 private:
  struct Knot {
    double t;
    Vec2 point;
    Vec2 tangent;
  };

  // A piece too short to have a direction is left to its neighbour.
  void add(Edge edge) {
    if (!edges_.empty()) edge.from = edges_.back().to;
    if (length(edge.to - edge.from) <= tolerance::same_point * norm1(edge.to)) {
      if (!edges_.empty()) edges_.back().to = edge.to;
      return;
    }
    count_points(points_, 1);
    edges_.push_back(edge);
  }

  [[nodiscard]] bool near_enough(const Knot& a, const Knot& b, const Edge& one,
                                 const Edge& two) const {
    const double allowed = tolerance_ + tolerance::finest_fit * norm1(a.point);
    for (int k = 1; k < samples; ++k) {
      const Vec2 point = span_->at(a.t + (b.t - a.t) * k / samples)[0];
      if (std::min(one.distance_to(point), two.distance_to(point)) > allowed) return false;
    }
    return true;
  }

  // The joints of all biarcs lie on the arc that turns as much as the curve does. This one has its
  // joint in the middle of that arc.
  bool try_biarc(const Knot& a, const Knot& b) {
    const Vec2 chord = normalize_or(b.point - a.point, {});
    if (std::min(dot(a.tangent, chord), dot(b.tangent, chord)) < tolerance::least_conic_weight)
      return false;
    const Edge middle{a.point, b.point,
                      Edge::halved(cross(a.tangent, b.tangent) / (1 + dot(a.tangent, b.tangent)))};
    const Vec2 joint = middle.halves()[0].to;
    const auto bulge = [](Vec2 from, Vec2 to) {
      return cross(from, to) / (length(from) * length(to) + dot(from, to));
    };
    const Edge one{a.point, joint, bulge(a.tangent, joint - a.point)};
    const Edge two{joint, b.point, bulge(b.point - joint, b.tangent)};
    if (!near_enough(a, b, one, two)) return false;
    const double rounding = tolerance::same_point * norm1(a.point) / length(b.point - a.point);
    if (std::fabs(one.bulge - two.bulge) <=
        std::min(tolerance::same_point + rounding, tolerance::most_wobble / 16)) {
      add(middle);
    } else {
      add(one);
      add(two);
    }
    return true;
  }

  void follow(const Knot& a, const Knot& b, int depth) {  // NOLINT(misc-no-recursion)
    if (try_biarc(a, b)) return;
    // At a cusp no biarc ever fits.
    const Edge spot{a.point, a.point};
    if (depth == deepest_halving ||
        (length(b.point - a.point) <= tolerance_ && near_enough(a, b, spot, spot))) {
      return add({a.point, b.point});
    }
    const double t = (a.t + b.t) / 2;
    const auto [point, rate] = span_->at(t);
    const Knot middle{t, point, normalize_or(rate, {})};
    follow(a, middle, depth + 1);
    follow(middle, b, depth + 1);
  }

  double tolerance_;
  std::size_t& points_;
  std::vector<Edge>& edges_;
  const Span* span_ = nullptr;
};

}  // namespace

Accuracy Accuracy::of(std::optional<double> tolerance, double size) {
  if (!tolerance) return {tolerance::curve_fit * size, tolerance::curve_joint * size};
  const double half = std::max(*tolerance / 2, tolerance::finest_fit * size);
  return {half, half};
}

void count_points(std::size_t& points, std::size_t more) {
  points += more;
  if (points <= max_points) return;
  throw Error("it needs more than " + std::to_string(max_points) +
              " points; raise the tolerance, or simplify it");
}

double size_of(std::span<const Subpath> subpaths) {
  geometry::Bounds bounds;
  for (const Subpath& subpath : subpaths) {
    for (const Span& span : subpath.spans) {
      for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0}) bounds.include(span.at(t)[0]);
    }
  }
  return bounds.empty() ? 0 : std::max(bounds.size().x, bounds.size().y);
}

geometry::Chain fit(Subpath subpath, const Accuracy& accuracy, std::size_t& points) {
  // Closing may move one end, and a bend each end: the three share what joints may take.
  const bool closed = close_up(subpath, {accuracy.fit, accuracy.joint / 3});
  std::vector<Span>& spans = subpath.spans;
  std::ranges::for_each(spans, straighten);
  for (std::size_t k = closed ? 0 : 1; k < spans.size(); ++k)
    smooth_joint(spans[(k + spans.size() - 1) % spans.size()], spans[k], accuracy.joint / 3);
  geometry::Chain chain;
  Fitter fitter(accuracy.fit, points, chain.edges);
  for (const Span& span : spans) fitter.fit(span);
  if (!closed || chain.edges.empty()) return chain;
  chain.edges.back().to = chain.edges.front().from;
  chain.closed = chain.has_area();
  if (!chain.closed && subpath.closed && chain.edges.size() > 1) chain.edges.pop_back();
  return chain;
}

}  // namespace carom::curves
