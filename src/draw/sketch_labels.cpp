// Finds each label the nearest free place.
#include "draw/sketch.hpp"

namespace carom::draw {
namespace {

// In pixels of distance from the anchor that a label would rather go.
constexpr double cost_of_covering_text = 10'000;
constexpr double cost_of_covering_arrow = 90;
constexpr double cost_of_later_anchor = 3;
constexpr double leader_from = 26;

constexpr std::array<Vec2, 8> sides{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
constexpr std::array distances{0.0, 6.0, 14.0, 24.0, 38.0, 56.0, 80.0, 110.0, 150.0, 200.0};

// Pale colours suit lines but not letters.
Color legible(Color color) {
  const double brightness = 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue;
  const double factor = brightness > 130 ? 115 / brightness : 1;
  const auto scaled = [&](std::uint8_t part) { return static_cast<std::uint8_t>(part * factor); };
  return {scaled(color.red), scaled(color.green), scaled(color.blue)};
}

}  // namespace

void Sketch::add_label(std::vector<Vec2> anchors, std::string text, Color color, double gap) {
  if (text.empty()) return;
  if (text_width(text, label_size_) > area_.size().x - 8) {
    text = elide(text, label_size_, area_.size().x - 8);
  }
  labels_.push_back({{.text = std::move(text),
                      .size = label_size_,
                      .color = legible(color),
                      .align = Align::center,
                      .halo = true},
                     std::move(anchors),
                     gap,
                     area_});
}

double Sketch::crowding(const Rect& box, double enough) const {
  double cost = 0;
  for (const Rect& other : taken_) {
    if (box.overlaps(other)) cost += cost_of_covering_text;
    if (cost >= enough) return cost;
  }
  for (const auto& [from, to] : shafts_) {
    if (clip(from, to, box)) cost += cost_of_covering_arrow;
    if (cost >= enough) return cost;
  }
  return cost;
}

void Sketch::place(Label label) {
  const Vec2 half = text_box(label.text).size() / 2;
  const Rect room = Rect{label.area.low + half, label.area.high - half}.grown(-2);
  double least = std::numeric_limits<double>::infinity();
  Vec2 anchor{};
  for (const double distance : distances) {
    for (std::size_t i = 0; i < label.anchors.size(); ++i) {
      const double cost = distance + cost_of_later_anchor * static_cast<double>(i);
      for (const Vec2 side : sides) {
        if (cost >= least) break;
        const Vec2 at = room.nearest(label.anchors[i] + Vec2{side.x * half.x, side.y * half.y} +
                                     side * ((label.gap + distance) / length(side)));
        const double total = cost + crowding(Rect{at - half, at + half}.grown(2), least - cost);
        if (total >= least) continue;
        least = total;
        label.text.at = at;
        anchor = label.anchors[i];
      }
    }
  }
  const Vec2 edge = text_box(label.text).nearest(anchor);
  if (length(edge - anchor) > label.gap + leader_from) {
    const Vec2 start = anchor + normalize_or(edge - anchor, {}) * (label.gap - 4);
    add(Stroke{.points = {start, edge}, .pen = Pen{palette::faded(label.text.color, 130), 0.8}});
  }
  add(std::move(label.text));
}

}  // namespace carom::draw
