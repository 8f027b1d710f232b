// The rebound law taken apart, with points to drag.
#pragma once

#include "carom/event.hpp"
#include "views/teaching_view.hpp"
#include "views/vectors_model.hpp"

namespace carom::lab {

class VectorsView final : public TeachingView {
 public:
  [[nodiscard]] std::string_view name() const override { return "vectors"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  void share(LinkSettings& link) override;
  bool choose_preset(int number) override;

  [[nodiscard]] draw::Rect touch_area() const override;
  bool press(const std::string& key) override;

  /// Opens an impact on a wall with its true values, scaled to fit.
  void show_impact(const Event& event, double radius, bool y_down, std::string caption);
  /// Where a point of the diagram is on the canvas.
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;
  std::optional<Vec2> reach_for(const Pointer& pointer, bool takes) override;
  void drag_to(Vec2 pixel) override;

  void open(const VectorsSetup& setup, int preset);
  [[nodiscard]] std::optional<VectorsHandle> handle_at(const Pointer& pointer) const;
  /// Moved points land on multiples of this, so that the values stay short.
  [[nodiscard]] double grid() const;

  VectorsSetup opened_ =
      *vectors_preset(1);  ///< decides the camera, which so holds still in a drag
  VectorsSetup setup_ = opened_;
  int preset_ = 1;
  VectorsHandle selected_ = VectorsHandle::v;
};

}  // namespace carom::lab
