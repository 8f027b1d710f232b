#include "hand.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/shifted.hpp"
#include "model/tidy.hpp"
#include "shape_handles.hpp"

namespace carom::lab {
namespace {

constexpr double least_drag_pixels = 3;
constexpr double snap_pixels = 5;
constexpr double new_ball_pixels = 20;

constexpr double paddle_swing_pixels = 40;
constexpr double paddle_frequency = 4;  // radians in a second of play
constexpr std::size_t most_walls_snapped_to = 100;

}  // namespace

template <class Edit>
void Hand::attempt(const Edit& edit) {
  try {
    edit();
    refusal.clear();
  } catch (const Error& error) {
    refusal = error.what();
  }
}

void Hand::press(Vec2 pixel, bool pan_only) {
  carry(0);
  refusal.clear();
  stage_.begin_step();
  grip_ = Grip::camera;
  dragged_ = released_ = added_ball_ = false;
  draft_before_ = draft_;
  pixel_ = pixel;
  from_ = to_ = camera.to_world(pixel);
  carried_ = {};
  if (pan_only || stage_.loading()) return;
  if (tool_ == Tool::ball) {
    add_ball();
  } else if (tool_ != Tool::move) {
    if (!draft_) draft_.emplace(tool_, 1 / camera.scale, reach / camera.scale);
    draft_->press(snapped(from_));
    grip_ = Grip::draft;
  } else if (!grab_handle(pixel)) {
    grab_body(pixel);
  }
}

Vec2 Hand::tidied(Vec2 point) const { return tidy(point, 1 / camera.scale); }

// A new wall that starts at the end of another leaves no gap there.
Vec2 Hand::snapped(Vec2 point) const {
  for (std::size_t wall = 0; wall < std::min(stage_.walls().size(), most_walls_snapped_to);
       ++wall) {
    const Wall& stated = stage_.scene().walls[wall];
    if (stated.motion != Motion{}) continue;
    for (const Vec2 handle : handles_of(stated.shape)) {
      if (length(handle - point) * camera.scale <= std::min(reach, 2 * snap_pixels)) return handle;
    }
  }
  return tidied(point);
}

void Hand::take(Tool tool) {
  let_go();
  draft_.reset();
  tool_ = tool;
}

void Hand::let_go() {
  if (grip_ == Grip::draft) draft_.reset();
  grip_ = Grip::none;
}

void Hand::cancel() {
  if (grip_ == Grip::draft) draft_ = draft_before_;
  if (grip_ == Grip::tip && added_ball_) {
    attempt([&] { stage_.remove(std::exchange(selection, {}).subject); });
    tool_ = Tool::ball;
  }
  grip_ = Grip::none;
}

void Hand::confirm(Vec2 pixel) {
  if (tool_ == Tool::move || holding()) return;
  stage_.begin_step();
  // Side by side, with the balls above the rest.
  const bool ball = tool_ == Tool::ball;
  const Scene& scene = stage_.scene();
  const std::size_t count = ball ? scene.balls.size() : scene.walls.size() + scene.zones.size();
  constexpr std::array columns{0.0, -0.2, 0.2, -0.4, 0.4};
  from_ = camera.to_world(pixel + Vec2{columns.at(count % columns.size()) * camera.size.x,
                                       ball ? -0.2 * camera.size.y : 0});
  if (ball) {
    add_ball();
  } else {
    Draft draft = draft_.value_or(Draft(tool_, 1 / camera.scale, 0));
    draft.finish();
    attempt([&] { add_outline(draft.shape().value_or(draft.usual_shape(from_))); });
  }
  take(Tool::move);
}

void Hand::add_ball() {
  take(Tool::move);
  attempt([&] {
    const double radius = tidy(new_ball_pixels / camera.scale, 10 / camera.scale);
    const Subject added = stage_.add(Ball{.position = tidied(from_), .radius = radius});
    selection = {added, stage_.balls()[added.index].front()};
    held_ball_ = stage_.world().ball(selection.ball);
    grip_ = Grip::tip;
    added_ball_ = true;
  });
}

void Hand::add_outline(const Shape& shape) {
  if (tool_ == Tool::zone) {
    selection = {stage_.add(Zone{.region = std::get<Box>(shape)})};
    return;
  }
  Wall wall{.shape = shape};
  if (tool_ == Tool::paddle) {
    const auto& [from, to] = std::get<Segment>(shape);
    const Vec2 swing = perp(normalize_or(to - from, {})) * (paddle_swing_pixels / camera.scale);
    wall.motion.oscillate = {tidied(swing), paddle_frequency / stage_.scene().view.speed};
    wall.thickness = tidy(snap_pixels / camera.scale, 1 / camera.scale);
  }
  selection = {stage_.add(wall)};
}

bool Hand::grab_handle(Vec2 pixel) {
  const auto focus = ball_in_focus(stage_, selection);
  if (focus && !stage_.scene().balls[focus->subject.index].scatter) {
    held_ball_ = stage_.world().ball(focus->ball);
    if (length(pixel - velocity_tip(camera, held_ball_, arrow_time)) <= reach) {
      selection = *focus;
      grip_ = Grip::tip;
      return true;
    }
  }
  for (std::size_t wall = stage_.walls().size(); wall-- > 0;) {
    const std::vector<Vec2> handles = wall_handles(stage_, wall, selection);
    const std::vector<Vec2> stated = handles_of(stage_.scene().walls[wall].shape);
    for (handle_ = 0; handle_ < std::min(handles.size(), stated.size()); ++handle_) {
      if (length(pixel - camera.to_pixels(handles[handle_])) > reach) continue;
      selection = {{Subject::Kind::wall, wall}};
      held_shape_ = stage_.scene().walls[wall].shape;
      grip_ = Grip::point;
      return true;
    }
  }
  return false;
}

void Hand::grab_body(Vec2 pixel) {
  selection = body_at(stage_, camera, pixel, reach);
  if (selection.subject.kind == Subject::Kind::zone) grip_ = Grip::zone;
  if (selection.subject.kind == Subject::Kind::wall) grip_ = Grip::wall;
  if (selection.subject.kind == Subject::Kind::ball) {
    grip_ = stage_.scene().balls[selection.subject.index].scatter ? Grip::group : Grip::ball;
    held_ball_ = stage_.world().ball(selection.ball);
  }
}

void Hand::move(Vec2 pixel, bool playing) {
  if (draft_ && grip_ != Grip::camera) return draft_->move(snapped(camera.to_world(pixel)));
  if (grip_ == Grip::none || released_) return;
  if (!dragged_ && length(pixel - pixel_) < least_drag_pixels) return;
  dragged_ = true;
  if (grip_ == Grip::camera) camera.pan(pixel - pixel_);
  pixel_ = pixel;
  to_ = camera.to_world(pixel);
  if (grip_ == Grip::point) {
    attempt([&] { drag_point(); });
  } else if (grip_ != Grip::wall || !playing) {
    carry(0);
  }
}

void Hand::drag_point() {
  const std::size_t index = selection.subject.index;
  Wall wall = stage_.scene().walls[index];
  const Pose turned_back{{}, -stage_.world().pose(stage_.walls()[index]).angle};
  const std::vector<Vec2> handles = handles_of(held_shape_);
  Vec2 place = tidied(handles[handle_] + turned_back.apply(to_ - from_));
  for (std::size_t i = 0; i < handles.size(); ++i) {
    if (i != handle_ && length(handles[i] - place) * camera.scale < snap_pixels) place = handles[i];
  }
  wall.shape = with_handle(held_shape_, handle_, place);
  stage_.set_wall(index, wall);
}

void Hand::carry(double duration) {
  if (!dragged_) return;
  const std::size_t index = selection.subject.index;
  const Vec2 offset = tidied(to_ - from_);
  if (grip_ == Grip::ball) {
    const Vec2 position = tidied(held_ball_.position + offset);
    attempt([&] { stage_.place_ball(index, position, held_ball_.velocity); });
  } else if (grip_ == Grip::tip) {
    attempt([&] {
      const Vec2 arrow = tidied(to_ - stage_.world().state(selection.ball).position);
      const bool at_rest = length(arrow) * camera.scale < snap_pixels;
      stage_.throw_ball(index, at_rest ? Vec2{} : arrow / arrow_time);
    });
  } else if (grip_ == Grip::wall && offset != carried_) {
    attempt([&] {
      if (duration > 0) {
        stage_.sweep_wall(index, offset - carried_, duration);
      } else {
        stage_.set_wall(index, shifted(stage_.scene().walls[index], offset - carried_));
      }
      carried_ = offset;
    });
  } else if (grip_ == Grip::zone && offset != carried_) {
    Scene changed = stage_.scene();
    changed.zones[index] = shifted(changed.zones[index], offset - carried_);
    attempt([&] {
      stage_.change(changed, selection.subject);
      carried_ = offset;
    });
  }
  if (released_) let_go();
}

void Hand::release(bool playing) {
  if (grip_ == Grip::draft) {
    grip_ = Grip::none;
    if (!draft_->release()) return;
    attempt([&] {
      if (const std::optional<Shape> shape = draft_->shape()) add_outline(*shape);
    });
    return take(Tool::move);
  }
  if (const std::optional<Shape> shape = preview(); shape && grip_ == Grip::group) {
    Scene changed = stage_.scene();
    changed.balls[selection.subject.index].scatter->region = std::get<Box>(*shape);
    attempt([&] { stage_.change(changed, selection.subject); });
  }
  released_ = true;
  if (grip_ != Grip::wall || !playing || !dragged_) let_go();
}

std::optional<Shape> Hand::preview() const {
  try {
    if (draft_) return draft_->shape();
  } catch (const Error&) {
    return std::nullopt;  // the release will say why
  }
  if (!dragged_ || grip_ != Grip::group) return std::nullopt;
  const Box region = stage_.scene().balls[selection.subject.index].scatter->region;
  const Vec2 offset = tidied(to_ - from_);
  return Box{region.corner + offset, region.opposite + offset};
}

}  // namespace carom::lab
