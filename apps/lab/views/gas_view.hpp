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

  [[nodiscard]] Cursor cursor() const override { return hovering_ ? Cursor::grab : Cursor::arrow; }
  [[nodiscard]] draw::Rect touch_area() const override;
  void point(const Pointer& pointer) override;

  /// Where a point of the vessel is on the canvas.
  [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;
  [[nodiscard]] bool endless() const override { return true; }
  void follow(double seconds) override;

  void set(double GasSetup::*field, double value);

  Gas gas_;
  std::optional<double> grip_;  ///< from the pointer to the piston's goal, in the vessel's units
  bool hovering_ = false;
};

}  // namespace carom::lab
