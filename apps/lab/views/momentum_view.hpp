// An impact of two balls: their centre of mass, and their momentum before and after.
#pragma once

#include "views/momentum_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class MomentumView final : public TeachingView {
 public:
  [[nodiscard]] std::string_view name() const override { return "momentum"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  void share(LinkSettings& link) override;
  bool choose_preset(int number) override;

  [[nodiscard]] draw::Rect touch_area() const override;
  bool press(const std::string& key) override;

  /// Opens an impact of two balls with its true values, scaled to fit.
  void show_impact(const LoggedEvent& impact, bool y_down, std::string caption);
  /// Where a point of the first diagram is on the canvas.
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;
  std::optional<Vec2> reach_for(const Pointer& pointer, bool takes) override;
  void drag_to(Vec2 pixel) override;

  void open(const PairSetup& setup, int preset);
  [[nodiscard]] std::optional<PairHandle> handle_at(const Pointer& pointer) const;
  void nudge(Vec2 direction);

  PairSetup opened_ = *pair_preset(1);  ///< decides the camera, which so holds still in a drag
  PairSetup setup_ = opened_;
  int preset_ = 1;
  PairHandle selected_ = PairHandle::first_tip;
};

}  // namespace carom::lab
