#include "curves/pen.hpp"

#include "carom/error.hpp"
#include "definitions/rules.hpp"
#include "tolerances.hpp"

namespace carom::curves {

void Pen::add(Span span) {
  span.from = position_;
  const Vec2 end = span.to;
  double extent = 0;
  for (Vec2* point : {&span.from, &span.to, &span.handles.front(), &span.handles.back()}) {
    *point = to_scene_.point(*point);
    if (!definitions::Rules::in_range(*point))
      throw Error("its coordinates must be less than 1e50 in size");
    extent = std::max(extent, length(*point - span.from));
  }
  position_ = end;
  if (extent <= tolerance::same_point * length(span.from)) return;
  if (lifted_) {
    subpaths_.emplace_back();
  } else {
    span.from = subpaths_.back().spans.back().to;
  }
  lifted_ = false;
  subpaths_.back().spans.push_back(span);
}

void Pen::move_to(Vec2 to) {
  start_ = position_ = to;
  lifted_ = true;
}

void Pen::line_to(Vec2 to) { add({.to = to, .handles = {to, to}}); }

void Pen::curve_to(Vec2 first, Vec2 second, Vec2 to) {
  add({.kind = Span::Kind::cubic, .to = to, .handles = {first, second}});
}

// Works in the frame in which the ellipse is a unit circle, with the chord's middle as origin. It
// needs no angle, so its bits are the same everywhere.
void Pen::arc_to(Vec2 radii, double degrees, bool large, bool forwards, Vec2 to) {
  if (to == position_) return;
  radii = {std::fabs(radii.x), std::fabs(radii.y)};
  const Affine turn = rotation(degrees);
  const Vec2 half_chord = geometry::turned_back((to - position_) / 2.0, turn.x);
  Vec2 half{half_chord.x / radii.x, half_chord.y / radii.y};
  double size = length(half);
  if (!std::isfinite(size) || size == 0) return line_to(to);
  if (size > 1 - tolerance::rounding) {  // radii that cannot span the chord grow until they do
    radii *= size;
    half /= size;
    size = 1;
  }
  const Affine frame = translation((to + position_) / 2.0) * turn * scaling(radii);
  const double sense = forwards ? 1 : -1;
  // The cosine and sine of half the angle of each part. Halving ends at a quarter turn.
  Vec2 angle{std::sqrt((1 - size) * (1 + size)) * (large ? -1 : 1), size};
  Vec2 heading = geometry::turned_back(half / size, {angle.x, sense * angle.y});
  int parts = 1;
  for (; angle.x < tolerance::least_conic_weight; parts *= 2) {
    angle = normalize_or(angle.x < 0 ? Vec2{angle.y, 1 - angle.x} : Vec2{1 + angle.x, angle.y}, {});
  }
  const Vec2 step{angle.x, sense * angle.y};
  Vec2 here = -half;
  for (int part = 1; part <= parts; ++part) {
    const Vec2 handle = frame.point(here + heading * (angle.y / angle.x));
    here += geometry::turned(heading, step) * (2 * angle.y);
    heading = geometry::turned(geometry::turned(heading, step), step);
    add({.kind = Span::Kind::conic,
         .to = part == parts ? to : frame.point(here),
         .handles = {handle, handle},
         .weight = angle.x,
         .continues = part > 1});
  }
}

void Pen::close() {
  line_to(start_);
  if (!lifted_) subpaths_.back().closed = true;
  move_to(start_);
}

void Pen::ellipse(const Affine& frame) {
  ellipse_ = to_scene_ * frame;
  Vec2 spoke{1, 0};
  move_to(frame.point(spoke));
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 handle = frame.point(spoke + perp(spoke));
    spoke = perp(spoke);
    add({.kind = Span::Kind::conic,
         .to = frame.point(spoke),
         .handles = {handle, handle},
         .weight = std::numbers::sqrt2 / 2});
  }
  close();
}

}  // namespace carom::curves
