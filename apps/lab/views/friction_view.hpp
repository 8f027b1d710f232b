// One throw, to tell restitution from friction.
#pragma once

#include "views/friction_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class FrictionView : public TeachingView {
 public:
  explicit FrictionView(QWidget* parent = nullptr);

  [[nodiscard]] draw::Picture picture(Vec2 size) const override;
  [[nodiscard]] double film_length() const override;
  [[nodiscard]] QString keys() const override;

 private:
  void reset() override;

  Throw throw_;
};

}  // namespace carom::lab
