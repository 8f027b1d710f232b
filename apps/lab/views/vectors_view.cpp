#include "views/vectors_view.hpp"

#include <utility>

#include "views/lettering.hpp"
#include "views/vectors_picture.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

/// Of two points in one place the earlier is taken, so that v can be drawn out of a.
constexpr std::array points{VectorsHandle::v, VectorsHandle::a, VectorsHandle::b, VectorsHandle::c,
                            VectorsHandle::d};

}  // namespace

std::string VectorsView::title() const { return tr("Vectors"); }

std::string VectorsView::help() const {
  return tr(
      "Drag a point or the ball · 1, 2 presets · Z corrected ball · Space next point · arrows move "
      "it · R reset");
}

draw::Picture VectorsView::picture(Vec2 size, Look look) const {
  return vectors_picture(setup_, vectors_camera(opened_, size),
                         look == Look::live ? std::optional(selected_) : std::nullopt);
}

Controls VectorsView::own_controls() {
  return {preset(1, tr("Upright wall"), preset_ == 1), preset(2, tr("Projection"), preset_ == 2),
          toggle(Control::Place::above, "corrected", tr("Corrected ball"), "z",
                 setup_.show_corrected, [this] { setup_.show_corrected = !setup_.show_corrected; }),
          slider("restitution", tr("Restitution e"), {}, setup_.restitution,
                 [this](double value) { setup_.set_restitution(value); })};
}

bool VectorsView::choose_preset(int number) {
  const std::optional<VectorsSetup> setup = vectors_preset(number);
  if (setup) open(*setup, number);
  return setup.has_value();
}

void VectorsView::show_impact(const Event& event, double radius, bool y_down, std::string caption) {
  open(setup_of_impact(event, radius, y_down, std::move(caption)), 0);
}

void VectorsView::share(LinkSettings& link) {
  constexpr double largest = LinkSettings::largest;
  VectorsSetup setup = link.reading() ? *vectors_preset(1) : setup_;
  link.pass("a", setup.a);
  link.pass("velocity", setup.velocity);
  link.pass("b", setup.b);
  link.pass("c", setup.c);
  link.pass("d", setup.d);
  link.pass("w", setup.wall_velocity);
  link.pass("simulated", setup.recorded);
  link.pass("radius", setup.radius, 0, largest);
  link.pass("restitution", setup.restitution, 0, 1);
  link.pass("arrow_time", setup.arrow_time, 1 / largest, largest);
  link.pass("y_down", setup.y_down);
  link.pass("corrected", setup.show_corrected);
  if (link.reading()) open(setup, 0);
}

Vec2 VectorsView::pixel_of(Vec2 point) const {
  return vectors_camera(opened_, canvas_size()).to_pixels(point);
}

draw::Rect VectorsView::touch_area() const { return diagram_area(canvas_size()); }

void VectorsView::open(const VectorsSetup& setup, int preset) {
  setup_ = opened_ = setup;
  preset_ = preset;
  selected_ = VectorsHandle::v;
  let_go();
}

void VectorsView::reset() { open(opened_, preset_); }

double VectorsView::grid() const {
  const double size = opened_.radius > 0 ? opened_.radius : 1;
  return std::pow(10.0, std::floor(std::log10(size / 50)));
}

bool VectorsView::press(const std::string& key) {
  if (key == " ") {
    do {
      selected_ = points[(static_cast<std::size_t>(selected_) + 1) % points.size()];
    } while (!setup_.point(selected_));
    return true;
  }
  Vec2 direction = direction_of(key);
  if (direction == Vec2{}) return false;
  if (!setup_.y_down) direction.y = -direction.y;
  setup_.move(selected_, *setup_.point(selected_) + direction * grid());
  return true;
}

std::optional<VectorsHandle> VectorsView::handle_at(const Pointer& pointer) const {
  if (!touch_area().contains(pointer.pixel)) return std::nullopt;
  std::optional<VectorsHandle> nearest;
  double least = std::max(14 * magnification(canvas_size()), pointer.finger ? finger_reach : 0);
  for (const VectorsHandle handle : points) {
    const std::optional<Vec2> point = setup_.point(handle);
    if (point && length(pixel_of(*point) - pointer.pixel) < least) {
      least = length(pixel_of(*point) - pointer.pixel);
      nearest = handle;
    }
  }
  const Vec2 place = vectors_camera(opened_, canvas_size()).to_world(pointer.pixel);
  if (!nearest && length(place - setup_.a) < setup_.radius) return VectorsHandle::ball;
  return nearest;
}

std::optional<Vec2> VectorsView::reach_for(const Pointer& pointer, bool takes) {
  const std::optional<VectorsHandle> handle = handle_at(pointer);
  if (!handle) return {};
  if (takes) selected_ = *handle;
  return pixel_of(*setup_.point(*handle));
}

void VectorsView::drag_to(Vec2 pixel) {
  const double u = magnification(canvas_size());
  const Vec2 target = touch_area().grown(-8 * u).nearest(pixel);
  Vec2 place = round(vectors_camera(opened_, canvas_size()).to_world(target) / grid()) * grid();
  // Points snap together, or a zero velocity and a wall of no length could hardly be reached.
  for (const VectorsHandle other : points) {
    const std::optional<Vec2> point = setup_.point(other);
    if (selected_ == VectorsHandle::ball || other == selected_ || !point) continue;
    if (length(pixel_of(*point) - target) < 4 * u) place = *point;
  }
  setup_.move(selected_, place);
}

}  // namespace carom::lab
