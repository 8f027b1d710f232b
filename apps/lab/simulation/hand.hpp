// Turns presses and drags on the canvas into selections, edits and moves of the camera.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "selection.hpp"

namespace carom::lab {

enum class Tool : std::uint8_t { move, ball, wall, zone };

class Hand {
 public:
  explicit Hand(Stage& stage) : stage_(stage) {}

  draw::Camera camera{};
  Tool tool = Tool::move;
  Selection selection{};
  double arrow_time = 1;  ///< a velocity's arrow shows the way gone in this time
  std::string refusal{};  ///< why the last edit was not made

  void press(Vec2 pixel, bool pan_only);
  void move(Vec2 pixel, bool playing);
  void release(bool playing);
  [[nodiscard]] bool holding() const { return grip_ != Grip::none; }
  /// Ends the gesture where it is.
  void let_go() { grip_ = Grip::none; }
  /// Call before each `duration` of play: a held ball stays held, and a held wall follows the
  /// pointer as a moving wall. With no duration the wall is put there.
  void carry(double duration);

  /// The wall or zone that is being drawn, or the region to which a group is being dragged.
  [[nodiscard]] std::optional<Shape> preview() const;

 private:
  enum class Grip : std::uint8_t {
    none,
    camera,
    ball,
    group,
    tip,
    point,
    wall,
    new_wall,
    new_zone
  };

  bool grab_handle(Vec2 pixel);
  void grab_body(Vec2 pixel);
  void drag_point();
  template <class Edit>
  void attempt(const Edit& edit);

  Stage& stage_;
  Grip grip_ = Grip::none;
  bool dragged_ = false;
  bool released_ = false;  // a wall is carried on to where it was let go
  Vec2 pixel_{};
  Vec2 from_{};
  Vec2 to_{};
  Vec2 carried_{};
  Ball held_ball_{};
  std::size_t handle_ = 0;
  Vec2 handle_start_{};
};

}  // namespace carom::lab
