// One throw, to tell restitution from friction, and a ball that friction stops on a table.
#pragma once

#include "views/friction_model.hpp"
#include "views/table_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class FrictionView : public TeachingView {
 public:
  explicit FrictionView(QWidget* parent = nullptr);

  [[nodiscard]] draw::Picture picture(Vec2 size) const override;
  [[nodiscard]] double film_length() const override;
  [[nodiscard]] QString keys() const override;
  bool choose_preset(int number) override;

 private:
  void reset() override;
  bool handle_key(int key) override;

  Throw throw_;
  Slide slide_ = make_slide();
  bool shows_table_ = false;
};

}  // namespace carom::lab
