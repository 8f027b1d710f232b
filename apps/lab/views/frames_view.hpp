// A bat hits a ball, as the ground sees it and as the bat sees it.
#pragma once

#include "views/frames_model.hpp"
#include "views/teaching_view.hpp"

namespace carom::lab {

class FramesView final : public TeachingView {
 public:
  [[nodiscard]] std::string_view name() const override { return "frames"; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string help() const override;
  [[nodiscard]] draw::Picture picture(Vec2 size, Look look) const override;
  void share(LinkSettings& link) override;
  [[nodiscard]] double film_length() const override;

 private:
  [[nodiscard]] Controls own_controls() override;
  void reset() override;

  FramesSetup setup_;
};

}  // namespace carom::lab
