#include "model/drawn_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "carom/curves.hpp"
#include "io/text/text.hpp"
#include "model/tidy.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

double bearing(Vec2 vector) { return std::atan2(vector.y, vector.x); }

const CurveSource* source_in(const Shape& shape) {
  return std::visit(
      [](const auto& one) -> const CurveSource* {
        if constexpr (requires { one.source; }) {
          if (one.source) return &*one.source;
        }
        return nullptr;
      },
      shape);
}

std::string path_through(const Knots& knots) {
  const auto count = static_cast<std::ptrdiff_t>(knots.points.size());
  const auto point = [&](std::ptrdiff_t i) {
    const std::ptrdiff_t index =
        knots.closed ? (i + count) % count : std::clamp<std::ptrdiff_t>(i, 0, count - 1);
    return knots.points[static_cast<std::size_t>(index)];
  };
  const auto tangent = [&](std::ptrdiff_t i) {
    const Vec2 in = normalize_or(point(i) - point(i - 1), {});
    return normalize_or(in + normalize_or(point(i + 1) - point(i), {}), {});
  };
  const auto text = [](Vec2 p) { return fmt::format(" {:.12g} {:.12g}", p.x + 0.0, p.y + 0.0); };
  std::string path = "M" + text(point(0));
  for (std::ptrdiff_t i = 0; i < (knots.closed ? count : count - 1); ++i) {
    const Vec2 chord = point(i + 1) - point(i);
    // A free end mirrors the tangent of its neighbour, so that the last piece bends evenly.
    const auto mirrored = [&](Vec2 other) { return project_onto(other, chord) * 2.0 - other; };
    const Vec2 out = !knots.closed && i == 0 ? mirrored(tangent(1)) : tangent(i);
    const Vec2 in = !knots.closed && i + 2 == count ? mirrored(tangent(i)) : tangent(i + 1);
    const double third = length(chord) / 3;
    const double grain = third * 1e-6;
    path += " C" + text(tidy(point(i) + out * third, grain)) +
            text(tidy(point(i + 1) - in * third, grain)) + text(point(i + 1));
  }
  return knots.closed ? path + " Z" : path;
}

}  // namespace

std::optional<Arc> arc_through(Vec2 first, Vec2 middle, Vec2 last) {
  const Vec2 a = first - middle;
  const Vec2 b = last - middle;
  const double twice_area = cross(a, b);
  if (!(std::abs(twice_area) > 1e-4 * length(a) * length(b))) return std::nullopt;
  const Vec2 center =
      middle + perp(a * length_squared(b) - b * length_squared(a)) / (2 * twice_area);
  if (twice_area > 0) std::swap(first, last);  // an arc runs anticlockwise
  Arc arc{center, length(middle - center), bearing(first - center), bearing(last - center)};
  if (arc.to < arc.from) arc.to += 2 * std::numbers::pi;
  return arc;
}

Shape curve_through(const Knots& knots) {
  for (std::size_t i = 0; i < knots.points.size(); ++i) {
    const bool linked = i > 0 || knots.closed;
    const Vec2 before = knots.points[(i + knots.points.size() - 1) % knots.points.size()];
    if (linked && knots.points[i] == before) throw Error(tr("two points of the curve coincide"));
  }
  return make_outline(path_through(knots));
}

std::optional<Knots> knots_of(const Shape& shape) {
  const CurveSource* source = source_in(shape);
  if (source == nullptr || source->tolerance) return std::nullopt;
  std::vector<double> numbers;
  for (std::string_view rest = source->outline; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    if (const std::optional<double> number = io::parse_number(word)) numbers.push_back(*number);
  }
  constexpr std::size_t numbers_in_piece = 6;
  Knots knots{.closed = source->outline.ends_with('Z')};
  for (std::size_t i = 0; i + 1 < numbers.size(); i += numbers_in_piece) {
    knots.points.push_back({numbers[i], numbers[i + 1]});
  }
  if (knots.closed && !knots.points.empty()) knots.points.pop_back();
  if (knots.points.size() < 2 || path_through(knots) != source->outline) return std::nullopt;
  return knots;
}

const Ellipse* ellipse_of(const Shape& shape) {
  const CurveSource* source = source_in(shape);
  return source != nullptr && source->ellipse ? &*source->ellipse : nullptr;
}

}  // namespace carom::lab
