#include "draw/sketch.hpp"

namespace carom::draw {

Sketch::Sketch(Vec2 size, std::string title)
    : picture_{.size = size, .title = std::move(title)}, area_{{}, size} {}

void Sketch::add(Mark mark) {
  if (const Text* text = std::get_if<Text>(&mark)) reserve(text_box(*text));
  picture_.marks.push_back(std::move(mark));
}

void Sketch::rectangle(const Rect& area, std::optional<Pen> pen, std::optional<Color> fill) {
  const auto corners = area.corners();
  add(Stroke{{corners.begin(), corners.end()}, true, pen, fill});
}

void Sketch::line(Vec2 from, Vec2 to, const Pen& pen) {
  if (const auto part = clip(from, to, area_)) {
    add(Stroke{.points = {part->front(), part->back()}, .pen = pen});
  }
}

void Sketch::polyline(const std::vector<Vec2>& points, const Pen& pen) {
  // A wide line shows even where its middle is outside.
  const Rect reach = area_.grown(pen.width > 6 ? pen.width / 2 : 0);
  std::vector<Vec2> run;
  const auto end_run = [&] {
    if (!run.empty()) add(Stroke{.points = std::exchange(run, {}), .pen = pen});
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto part = clip(points[i - 1], points[i], reach);
    if (!part) continue;
    if (!run.empty() && run.back() != part->front()) end_run();
    if (run.empty()) run.push_back(part->front());
    run.push_back(part->back());
  }
  end_run();
}

void Sketch::endless_line(Vec2 a, Vec2 b, const Pen& pen) {
  if (const auto part = clip(a, b, area_, true)) {
    add(Stroke{.points = {part->front(), part->back()}, .pen = pen});
  }
}

void Sketch::arrow(Vec2 from, Vec2 to, const Pen& pen, std::string label) {
  const auto part = clip(from, to, area_);
  if (!part) return;
  const double span = length(to - from);
  if (span < 0.5) {
    point(from, pen.color, std::move(label), pen.width + 1);
    return;
  }
  const Vec2 along = (to - from) / span;
  const double head = std::min(7 + 2.6 * pen.width, 0.7 * span);
  line(from, to - along * (0.8 * head), pen);
  if (area_.contains(to)) {
    const Vec2 base = to - along * head;
    const Vec2 wing = perp(along) * (0.4 * head);
    add(Stroke{.points = {to, base + wing, base - wing}, .closed = true, .fill = pen.color});
    shafts_.push_back({base + wing, base - wing});
  }
  shafts_.push_back(*part);
  const Vec2 tip = part->back();
  const Vec2 back = part->front() - tip;
  add_label({tip + back * 0.15, tip, tip + back * 0.4, tip + back * 0.6}, std::move(label),
            pen.color, 7);
}

void Sketch::point(Vec2 at, Color color, std::string label, double radius) {
  if (!area_.contains(at)) return;
  add(Disc{.center = at, .radius = radius, .fill = color});
  reserve(Rect{at, at}.grown(radius));
  add_label({at}, std::move(label), color, radius + 4);
}

void Sketch::label(Vec2 anchor, std::string text, Color color, double gap) {
  if (area_.contains(anchor)) add_label({anchor}, std::move(text), color, gap);
}

double Sketch::list(Vec2 top_left, double width, const std::vector<Entry>& entries, double size) {
  const bool samples =
      std::ranges::any_of(entries, [](const Entry& entry) { return entry.pen.has_value(); });
  const double indent = samples ? 2.2 * size : 0;
  double y = top_left.y;
  for (const Entry& entry : entries) {
    const Vec2 start{top_left.x, y + row_height(size) / 2};
    if (entry.pen) add(Stroke{.points = {start, start + Vec2{1.7 * size, 0}}, .pen = entry.pen});
    // A long row gets smaller letters, so that no digit is lost.
    const double needed = text_width(entry.key, size) + text_width(entry.value, size) + size / 2;
    const double fitted = size * std::clamp((width - indent) / needed, 0.5, 1.0);
    add(Text{start + Vec2{indent, 0}, entry.key, fitted, palette::muted});
    add(Text{start + Vec2{width, 0}, entry.value, fitted, palette::ink, Align::right});
    y += row_height(size);
  }
  reserve({top_left, {top_left.x + width, y}});
  return y;
}

Picture Sketch::finish() {
  for (Label& waiting : std::exchange(labels_, {})) place(std::move(waiting));
  return std::move(picture_);
}

}  // namespace carom::draw
