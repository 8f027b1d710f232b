#include "views/vectors_view.hpp"

#include "views/lettering.hpp"
#include "views/vectors_picture.hpp"

namespace carom::lab {
namespace {

/// Of two points in one place the earlier is taken, so that v can be drawn out of a.
constexpr std::array points{VectorsHandle::v, VectorsHandle::a, VectorsHandle::b, VectorsHandle::c,
                            VectorsHandle::d};

}  // namespace

VectorsView::VectorsView(QWidget* parent) : TeachingView("vectors", parent) {
  open(*vectors_preset(1));
  add_slider({"vectors_restitution", "Restitution e", 0, 1, 0.01,
              [this] { return setup_.restitution; },
              [this](double value) { setup_.set_restitution(value); }});
}

draw::Picture VectorsView::picture(Vec2 size) const {
  return vectors_picture(setup_, vectors_camera(opened_, size), selected_);
}

bool VectorsView::choose_preset(int number) {
  const std::optional<VectorsSetup> preset = vectors_preset(number);
  if (preset) open(*preset);
  return preset.has_value();
}

QString VectorsView::keys() const {
  return "Drag a point or the ball · 1, 2 presets · Z corrected ball · Space next point · arrows "
         "move it · R reset";
}

void VectorsView::show_impact(const Event& event, double radius, bool y_down,
                              const QString& caption) {
  open(setup_of_impact(event, radius, y_down, caption.toStdString()));
}

Vec2 VectorsView::pixel_of(Vec2 point) const {
  return vectors_camera(opened_, canvas_size()).to_pixels(point);
}

void VectorsView::open(const VectorsSetup& setup) {
  setup_ = opened_ = setup;
  selected_ = VectorsHandle::v;
  grip_.reset();
  refresh();
}

void VectorsView::reset() { open(opened_); }

double VectorsView::grid() const {
  const double size = opened_.radius > 0 ? opened_.radius : 1;
  return std::pow(10.0, std::floor(std::log10(size / 50)));
}

void VectorsView::select_next() {
  do {
    selected_ = points[(static_cast<std::size_t>(selected_) + 1) % points.size()];
  } while (!setup_.point(selected_));
}

void VectorsView::nudge(Vec2 screen_direction) {
  if (!setup_.y_down) screen_direction.y = -screen_direction.y;
  setup_.move(selected_, *setup_.point(selected_) + screen_direction * grid());
}

bool VectorsView::handle_key(int key) {
  switch (key) {
    case Qt::Key_1:
      return choose_preset(1);
    case Qt::Key_2:
      return choose_preset(2);
    case Qt::Key_Z:
      setup_.show_corrected = !setup_.show_corrected;
      break;
    case Qt::Key_Space:
      select_next();
      break;
    case Qt::Key_Left:
      nudge({-1, 0});
      break;
    case Qt::Key_Right:
      nudge({1, 0});
      break;
    case Qt::Key_Up:
      nudge({0, -1});
      break;
    case Qt::Key_Down:
      nudge({0, 1});
      break;
    default:
      return TeachingView::handle_key(key);
  }
  return true;
}

std::optional<VectorsHandle> VectorsView::handle_at(Vec2 pixel) const {
  if (!diagram_area(canvas_size()).contains(pixel)) return std::nullopt;
  std::optional<VectorsHandle> nearest;
  double least = 14 * magnification(canvas_size());
  for (const VectorsHandle handle : points) {
    const std::optional<Vec2> point = setup_.point(handle);
    if (point && length(pixel_of(*point) - pixel) < least) {
      least = length(pixel_of(*point) - pixel);
      nearest = handle;
    }
  }
  const Vec2 place = vectors_camera(opened_, canvas_size()).to_world(pixel);
  if (!nearest && length(place - setup_.a) < setup_.radius) return VectorsHandle::ball;
  return nearest;
}

bool VectorsView::can_grab(Vec2 pixel) const { return handle_at(pixel).has_value(); }

void VectorsView::grab_at(Vec2 pixel) {
  const std::optional<VectorsHandle> handle = handle_at(pixel);
  if (!handle) return;
  selected_ = *handle;
  grip_ = pixel_of(*setup_.point(selected_)) - pixel;
  refresh();
}

void VectorsView::drag_to(Vec2 pixel) {
  if (!grip_) return;
  const double u = magnification(canvas_size());
  const draw::Rect area = diagram_area(canvas_size()).grown(-8 * u);
  const Vec2 wanted = pixel + *grip_;
  const Vec2 target{std::clamp(wanted.x, area.low.x, area.high.x),
                    std::clamp(wanted.y, area.low.y, area.high.y)};
  Vec2 place = round(vectors_camera(opened_, canvas_size()).to_world(target) / grid()) * grid();
  // Points snap together, or a zero velocity and a wall of no length could hardly be reached.
  for (const VectorsHandle other : points) {
    const std::optional<Vec2> point = setup_.point(other);
    if (selected_ == VectorsHandle::ball || other == selected_ || !point) continue;
    if (length(pixel_of(*point) - target) < 4 * u) place = *point;
  }
  setup_.move(selected_, place);
  refresh();
}

void VectorsView::let_go() { grip_.reset(); }

}  // namespace carom::lab
