// A gas to compress and to heat, with its pressure, temperature and speeds.
#pragma once

#include "views/gas_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class GasView final : public TeachingView {
 public:
  [[nodiscard]] std::string_view name() const override { return "gas"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  void share(LinkSettings& link) override;
  [[nodiscard]] double film_length() const override;
  bool choose_preset(int number) override;

  [[nodiscard]] draw::Rect touch_area() const override;

  /// Where a point of the vessel is on the canvas.
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;
  std::optional<Vec2> reach_for(const Pointer& pointer, bool takes) override;
  void drag_to(Vec2 pixel) override;
  [[nodiscard]] bool endless() const override { return true; }
  void follow(double seconds) override;

  void set(double GasSetup::*field, double value);

  Gas gas_;
};

}  // namespace carom::lab
