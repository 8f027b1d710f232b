// One throw, to tell restitution from friction, and a ball that friction stops on a table.
#pragma once

#include "views/friction_model.hpp"
#include "views/table_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class FrictionView final : public TeachingView {
 public:
  [[nodiscard]] std::string_view name() const override { return "friction"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  void share(LinkSettings& link) override;
  [[nodiscard]] double film_length() const override;
  bool choose_preset(int number) override;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;

  Throw throw_ = make_throw({});
  Slide slide_ = make_slide();
  bool shows_table_ = false;
};

}  // namespace carom::lab
