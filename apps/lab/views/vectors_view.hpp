// The rebound law taken apart, with points to drag.
#pragma once

#include "carom/event.hpp"
#include "views/teaching_view.hpp"
#include "views/vectors_model.hpp"

namespace carom::lab {

class VectorsView : public TeachingView {
 public:
  explicit VectorsView(QWidget* parent = nullptr);

  [[nodiscard]] draw::Picture picture(Vec2 size) const override;
  bool choose_preset(int number) override;
  [[nodiscard]] QString keys() const override;

  /// Opens an impact of the simulation with its true values, scaled to fit.
  void show_impact(const Event& event, double radius, bool y_down, const QString& caption);

  /// Where a point of the diagram is on the canvas.
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

 private:
  void open(const VectorsSetup& setup);
  [[nodiscard]] std::optional<VectorsHandle> handle_at(Vec2 pixel) const;
  /// Moved points land on multiples of this, so that the values stay short.
  [[nodiscard]] double grid() const;
  void select_next();
  void nudge(Vec2 screen_direction);

  void reset() override;
  bool handle_key(int key) override;
  [[nodiscard]] bool can_grab(Vec2 pixel) const override;
  void grab_at(Vec2 pixel) override;
  void drag_to(Vec2 pixel) override;
  void let_go() override;

  VectorsSetup opened_;  ///< decides the camera, which so holds still during a drag
  VectorsSetup setup_;
  VectorsHandle selected_ = VectorsHandle::v;
  std::optional<Vec2> grip_;  ///< from the pointer to the held point, in pixels
};

}  // namespace carom::lab
