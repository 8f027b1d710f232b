// Turns presses and drags on the canvas into selections, edits and moves of the camera.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "draft.hpp"
#include "selection.hpp"

namespace carom::lab {

class Hand {
 public:
  explicit Hand(Stage& stage) : stage_(stage) {}

  draw::Camera camera{};
  double reach = mouse_reach;  ///< in pixels
  Selection selection{};
  double arrow_time = 1;  ///< a velocity's arrow shows the way gone in this time
  std::string refusal{};  ///< why the last edit was not made

  [[nodiscard]] Tool tool() const { return tool_; }
  /// Drops a shape that is half drawn. The tool is put down once it has made its body.
  void take(Tool tool);
  /// Finishes the shape that is being drawn, or else puts the tool's usual one at `pixel`.
  void confirm(Vec2 pixel);

  void press(Vec2 pixel, bool pan_only);
  void move(Vec2 pixel, bool playing);
  void release(bool playing);
  [[nodiscard]] bool holding() const { return grip_ != Grip::none; }
  /// Ends the gesture where it is.
  void let_go();
  /// Likewise, and takes back the ball or the point that its press has added.
  void cancel();
  /// Call before each `duration` of play: a held ball stays held, and a held wall follows the
  /// pointer as a moving wall. With no duration the wall is put there.
  void carry(double duration);

  /// The wall or zone that is being drawn, or the region to which a group is being dragged.
  [[nodiscard]] std::optional<Shape> preview() const;
  [[nodiscard]] const std::optional<Draft>& draft() const { return draft_; }

 private:
  enum class Grip : std::uint8_t { none, camera, ball, group, tip, point, wall, zone, draft };

  bool grab_handle(Vec2 pixel);
  void grab_body(Vec2 pixel);
  void drag_point();
  void add_ball();
  void add_outline(const Shape& shape);
  [[nodiscard]] Vec2 tidied(Vec2 point) const;
  [[nodiscard]] Vec2 snapped(Vec2 point) const;
  template <class Edit>
  void attempt(const Edit& edit);

  Stage& stage_;
  Tool tool_ = Tool::move;
  std::optional<Draft> draft_;
  std::optional<Draft> draft_before_;  // the press
  bool added_ball_ = false;            // by the press
  Grip grip_ = Grip::none;
  bool dragged_ = false;
  bool released_ = false;  // a wall is carried on to where it was let go
  Vec2 pixel_{};
  Vec2 from_{};
  Vec2 to_{};
  Vec2 carried_{};
  Ball held_ball_{};
  std::size_t handle_ = 0;
  Shape held_shape_{};
};

}  // namespace carom::lab
