// From strokes in their own coordinates to spans in the scene's.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "curves/affine.hpp"
#include "curves/span.hpp"

namespace carom::curves {

/// A stroke past the range of coordinates throws an Error, and leaves what was drawn before it.
class Pen {
 public:
  explicit Pen(const Affine& to_scene = {}) : to_scene_(to_scene) {}

  [[nodiscard]] Vec2 position() const { return position_; }
  void move_to(Vec2 to);
  void line_to(Vec2 to);
  void curve_to(Vec2 first, Vec2 second, Vec2 to);
  /// As the path command A.
  void arc_to(Vec2 radii, double degrees, bool large, bool forwards, Vec2 to);
  void close();
  /// A closed subpath: the image of the unit circle under `frame`, from (1, 0) by way of (0, 1).
  void ellipse(const Affine& frame);

  [[nodiscard]] const std::vector<Subpath>& subpaths() const { return subpaths_; }
  /// In the scene's coordinates, the frame that `ellipse` was given.
  [[nodiscard]] const std::optional<Affine>& whole_ellipse() const { return ellipse_; }

 private:
  /// `span` is in the pen's own coordinates, and starts at its position.
  void add(Span span);

  Affine to_scene_;
  Vec2 start_{};
  Vec2 position_{};
  bool lifted_ = true;
  std::vector<Subpath> subpaths_;
  std::optional<Affine> ellipse_;
};

/// Draws SVG path data. At a fault it throws an Error that names `key`.
void trace_path(std::string_view data, std::string_view key, Pen& pen);

}  // namespace carom::curves
