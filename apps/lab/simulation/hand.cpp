#include "hand.hpp"

#include "shape_handles.hpp"

namespace carom::lab {
namespace {

constexpr double least_drag_pixels = 3;
constexpr double snap_pixels = 5;
constexpr double new_ball_pixels = 20;

/// To the power of ten just under a pixel, so that saved numbers are short.
double tidy(double value, const draw::Camera& camera) {
  const double steps = std::pow(10.0, std::ceil(std::log10(camera.scale)));
  return std::round(value * steps) / steps;
}

Vec2 tidy(Vec2 point, const draw::Camera& camera) {
  return {tidy(point.x, camera), tidy(point.y, camera)};
}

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
  dragged_ = released_ = false;
  pixel_ = pixel;
  from_ = to_ = camera.to_world(pixel);
  carried_ = {};
  if (pan_only || stage_.loading()) return;
  if (tool == Tool::wall) {
    grip_ = Grip::new_wall;
  } else if (tool == Tool::zone) {
    grip_ = Grip::new_zone;
  } else if (tool == Tool::ball) {
    grip_ = Grip::none;
    attempt([&] {
      const Subject added = stage_.add(Ball{
          .position = tidy(from_, camera), .radius = tidy(new_ball_pixels / camera.scale, camera)});
      selection = {added, stage_.balls()[added.index].front()};
      held_ball_ = stage_.world().ball(selection.ball);
      grip_ = Grip::tip;
    });
  } else if (!grab_handle(pixel)) {
    grab_body(pixel);
  }
}

bool Hand::grab_handle(Vec2 pixel) {
  const auto focus = ball_in_focus(stage_, selection);
  if (focus && !stage_.scene().balls[focus->subject.index].scatter) {
    held_ball_ = stage_.world().ball(focus->ball);
    if (length(pixel - velocity_tip(camera, held_ball_, arrow_time)) <= reach_pixels) {
      selection = *focus;
      grip_ = Grip::tip;
      return true;
    }
  }
  for (std::size_t wall = stage_.walls().size(); wall-- > 0;) {
    const std::vector<Vec2> handles = wall_handles(stage_, wall, selection);
    const std::vector<Vec2> stated = handles_of(stage_.scene().walls[wall].shape);
    for (handle_ = 0; handle_ < std::min(handles.size(), stated.size()); ++handle_) {
      if (length(pixel - camera.to_pixels(handles[handle_])) > reach_pixels) continue;
      selection = {{Subject::Kind::wall, wall}};
      handle_start_ = stated[handle_];
      grip_ = Grip::point;
      return true;
    }
  }
  return false;
}

void Hand::grab_body(Vec2 pixel) {
  selection = body_at(stage_, camera, pixel);
  if (selection.subject.kind == Subject::Kind::wall) grip_ = Grip::wall;
  if (selection.subject.kind == Subject::Kind::ball) {
    grip_ = stage_.scene().balls[selection.subject.index].scatter ? Grip::group : Grip::ball;
    held_ball_ = stage_.world().ball(selection.ball);
  }
}

void Hand::move(Vec2 pixel, bool playing) {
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
  Vec2 place = tidy(handle_start_ + turned_back.apply(to_ - from_), camera);
  const std::vector<Vec2> handles = handles_of(wall.shape);
  for (std::size_t i = 0; i < handles.size(); ++i) {
    if (i != handle_ && length(handles[i] - place) * camera.scale < snap_pixels) place = handles[i];
  }
  wall.shape = with_handle(wall.shape, handle_, place);
  stage_.set_wall(index, wall);
}

void Hand::carry(double duration) {
  if (!dragged_) return;
  const std::size_t index = selection.subject.index;
  const Vec2 offset = tidy(to_ - from_, camera);
  if (grip_ == Grip::ball) {
    const Vec2 position = tidy(held_ball_.position + offset, camera);
    attempt([&] { stage_.place_ball(index, position, held_ball_.velocity); });
  } else if (grip_ == Grip::tip) {
    attempt([&] {
      const Vec2 arrow = tidy(to_ - stage_.world().state(selection.ball).position, camera);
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
  }
  if (released_) let_go();
}

void Hand::release(bool playing) {
  const std::optional<Shape> shape = preview();
  if (shape && grip_ == Grip::new_wall) {
    attempt([&] { selection = {stage_.add(Wall{.shape = *shape})}; });
  } else if (shape && grip_ == Grip::new_zone) {
    attempt([&] { selection = {stage_.add(Zone{.region = std::get<Box>(*shape)})}; });
  } else if (shape) {
    Scene changed = stage_.scene();
    changed.balls[selection.subject.index].scatter->region = std::get<Box>(*shape);
    attempt([&] { stage_.change(changed, selection.subject); });
  }
  released_ = true;
  if (grip_ != Grip::wall || !playing || !dragged_) let_go();
}

std::optional<Shape> Hand::preview() const {
  if (dragged_ && grip_ == Grip::new_wall) return Segment{tidy(from_, camera), tidy(to_, camera)};
  if (dragged_ && grip_ == Grip::new_zone) return Box{tidy(from_, camera), tidy(to_, camera)};
  if (!dragged_ || grip_ != Grip::group) return std::nullopt;
  const Box region = stage_.scene().balls[selection.subject.index].scatter->region;
  const Vec2 offset = tidy(to_ - from_, camera);
  return Box{region.corner + offset, region.opposite + offset};
}

}  // namespace carom::lab
