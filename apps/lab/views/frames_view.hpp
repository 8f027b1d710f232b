// A bat hits a ball, as the ground sees it and as the bat sees it.
#pragma once

#include "views/frames_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class FramesView : public TeachingView {
 public:
  explicit FramesView(QWidget* parent = nullptr);

  [[nodiscard]] draw::Picture picture(Vec2 size) const override;
  [[nodiscard]] double film_length() const override;
  [[nodiscard]] QString keys() const override;

 private:
  void reset() override;

  FramesSetup setup_;
};

}  // namespace carom::lab
