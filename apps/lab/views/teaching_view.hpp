// What the teaching views share: a page that fits any screen, labelled sliders, handles to drag,
// and a clock.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "views/lab_view.hpp"

namespace carom::lab {

class TeachingView : public LabView {
 public:
  [[nodiscard]] Controls controls() final;
  [[nodiscard]] double least_height(double width) const final;
  void resize(Vec2 size) final { size_ = size; }
  bool press(const std::string& key) override;
  [[nodiscard]] Cursor cursor() const final { return hovering_ ? Cursor::grab : Cursor::arrow; }
  void point(const Pointer& pointer) final;

  [[nodiscard]] bool moving() const final { return !paused_ && film_length() > 0; }
  void tick(double seconds) final;
  [[nodiscard]] double moment() const final { return moment_; }
  void show_moment(double seconds) final;

 protected:
  struct Range {
    double least = 0;
    double most = 1;
    double step = 0.01;
  };

  static Control slider(std::string id, std::string label, Range range, double value,
                        std::function<void(double)> set);
  /// Its key is its number.
  Control preset(int number, std::string label, bool chosen);

  [[nodiscard]] bool shows_paused(Look look) const { return paused_ && look == Look::live; }
  [[nodiscard]] Vec2 canvas_size() const { return size_; }

  [[nodiscard]] virtual Controls own_controls() = 0;
  virtual void reset() = 0;
  /// A live experiment goes on past its film, and cannot step back.
  [[nodiscard]] virtual bool endless() const { return false; }
  /// After `moment` has changed by these seconds.
  virtual void follow(double /*seconds*/) {}

  /// The pixel of the handle that the pointer is on, if any. A press `takes` it for the drag.
  virtual std::optional<Vec2> reach_for(const Pointer& /*pointer*/, bool /*takes*/) { return {}; }
  /// Where the handle that was taken is to go.
  virtual void drag_to(Vec2 /*pixel*/) {}
  void let_go() { grip_.reset(); }

 private:
  std::optional<Vec2> grip_;  ///< from the pointer to the held handle, in pixels
  bool hovering_ = false;
  Vec2 size_{900, 480};
  double moment_ = 0;
  bool paused_ = false;
};

/// On the screen, with y down; zero if it is no arrow key.
Vec2 direction_of(const std::string& key);

}  // namespace carom::lab
