// Builds a picture from arrows and labels. All lengths are in pixels.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "draw/palette.hpp"
#include "draw/picture.hpp"
#include "draw/rect.hpp"
#include "draw/text.hpp"

namespace carom::draw {

/// A row of a key and value list. With a pen, a sample of that line comes first.
struct Entry {
  std::string key{};
  std::string value{};
  std::optional<Pen> pen{};
};

class Sketch {
 public:
  explicit Sketch(Vec2 size, std::string title = {});

  [[nodiscard]] Vec2 size() const { return picture_.size; }
  /// Later lines and arrows are cut to this area, and their labels stay in it.
  void set_area(const Rect& area) { area_ = area; }
  [[nodiscard]] const Rect& area() const { return area_; }
  /// For later labels.
  void set_label_size(double size) { label_size_ = size; }

  /// Any mark, as it is. Labels keep clear of a `Text`.
  void add(Mark mark);
  /// Labels keep out of this.
  void reserve(const Rect& area) { taken_.push_back(area); }

  void rectangle(const Rect& area, std::optional<Pen> pen, std::optional<Color> fill = {});
  void line(Vec2 from, Vec2 to, const Pen& pen);
  void polyline(const std::vector<Vec2>& points, const Pen& pen);
  /// Nothing if the points coincide.
  void endless_line(Vec2 a, Vec2 b, const Pen& pen);
  /// An arrow of no length is a dot. An empty label is none.
  void arrow(Vec2 from, Vec2 to, const Pen& pen, std::string label = {});
  void point(Vec2 at, Color color, std::string label = {}, double radius = 5);
  /// Goes as near to `anchor` as there is room, and at least `gap` from it.
  void label(Vec2 anchor, std::string text, Color color = palette::ink, double gap = 6);

  /// Keys on the left and values on the right. Returns the y below the last row.
  double list(Vec2 top_left, double width, const std::vector<Entry>& entries, double size = 14);
  static constexpr double row_height(double size) { return 1.5 * size; }

  /// Places the labels, and hands the picture over.
  [[nodiscard]] Picture finish();

 private:
  struct Label {
    Text text;
    std::vector<Vec2> anchors;  ///< best first
    double gap;
    Rect area;
  };

  void add_label(std::vector<Vec2> anchors, std::string text, Color color, double gap);
  [[nodiscard]] double crowding(const Rect& box, double enough) const;
  void place(Label label);

  Picture picture_;
  Rect area_;
  double label_size_ = 14;
  std::vector<Label> labels_;
  std::vector<Rect> taken_;
  std::vector<std::array<Vec2, 2>> shafts_;
};

}  // namespace carom::draw
