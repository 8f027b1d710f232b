#include "views/vectors_picture.hpp"

#include <algorithm>

#include "views/lettering.hpp"
#include "views/vectors_words.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using namespace draw;

constexpr double list_width = 300;

class Diagram {
 public:
  Diagram(Sketch& sketch, const VectorsSetup& setup, const Camera& camera)
      : sketch_(sketch), setup_(setup), camera_(camera), u_(magnification(camera.size)) {}

  void ball() {
    sketch_.add(Disc{at(setup_.a), setup_.radius * camera_.scale, Pen{palette::muted, 1.5 * u_},
                     palette::faded(palette::ball_fill, 70)});
  }

  void wall(const WallValues& values) {
    const Vec2 foot = at(values.foot);
    const Vec2 n = camera_.vector_to_pixels(values.normal) / camera_.scale;
    if (values.corrected && setup_.show_corrected) {
      const double radius = setup_.radius * camera_.scale;
      sketch_.add(Disc{at(*values.corrected), radius, pens_.corrected});
      sketch_.point(at(*values.corrected), palette::light_blue, {}, 4 * u_);
      sketch_.label(at(*values.corrected) + (n * 0.8 + perp(n) * 0.6) * radius,
                    tr("corrected ball"), palette::ball);
    }
    sketch_.endless_line(at(setup_.b), at(setup_.c), {palette::wall, u_});
    sketch_.endless_line(foot, foot + n, guide_);
    sketch_.arrow(at(setup_.b), at(setup_.c), {palette::wall, 3 * u_});
    const Vec2 stand = at(setup_.b * 0.15 + setup_.c * 0.85);
    sketch_.arrow(stand, stand + n * (34 * u_), {palette::wall, 1.5 * u_}, "n");
    sketch_.point(foot, palette::muted, tr("foot"), 3.5 * u_);
    if (!setup_.d || !values.projection) return;
    const Vec2 shadow = at(setup_.b + *values.projection);
    sketch_.endless_line(at(setup_.b), at(setup_.b) + n, guide_);
    sketch_.line(at(*setup_.d), shadow, guide_);
    sketch_.arrow(at(setup_.b), at(*setup_.d), pens_.to_d, "b → d");
    sketch_.arrow(at(setup_.b), shadow, pens_.projection, tr("projection"));
  }

  void parts(const WallValues& values) {
    const ReboundSteps& steps = values.steps;
    const Vec2 seen_after = steps.normal_part_after + steps.tangential_part;
    sketch_.line(tip(steps.normal_part), tip(steps.relative), guide_);
    sketch_.line(tip(steps.relative), tip(seen_after), guide_);
    sketch_.line(tip(steps.normal_part_after), tip(seen_after), guide_);
    if (setup_.wall_velocity != Vec2{}) {
      from_centre(steps.relative, pens_.relative, tr("velocity - w"));
      sketch_.arrow(tip(seen_after), tip(steps.velocity), pens_.wall_velocity, "+ w");
    }
    from_centre(steps.normal_part, pens_.normal_part, tr("normal part"));
    from_centre(steps.tangential_part, pens_.tangential_part, tr("tangential part"));
    if (!steps.approaching) return;
    from_centre(steps.velocity, pens_.rebound, tr("rebound"));
    from_centre(steps.shortcut, pens_.shortcut, tr("shortcut"));
    from_centre(steps.normal_part_after, pens_.after, tr("normal after"));
    if (departs_from_law(setup_, values)) {
      from_centre(*setup_.recorded, pens_.simulated, tr("simulated"));
    }
  }

  void velocity() { from_centre(setup_.velocity, pens_.velocity, tr("velocity")); }

  void handles(std::optional<VectorsHandle> selected) {
    using enum VectorsHandle;
    for (const auto& [handle, name] : {std::pair{a, "a"}, {v, "v"}, {b, "b"}, {c, "c"}, {d, "d"}}) {
      const std::optional<Vec2> point = setup_.point(handle);
      if (!point) continue;
      const Vec2 pixel = at(*point);
      selected ? draw_grip(sketch_, pixel, handle == selected)
               : sketch_.point(pixel, palette::ink, {}, 2.5 * u_);
      sketch_.label(pixel, name, palette::ink, 11 * u_);
    }
  }

 private:
  [[nodiscard]] Vec2 at(Vec2 point) const { return camera_.to_pixels(point); }
  [[nodiscard]] Vec2 tip(Vec2 velocity) const {
    return at(setup_.a + velocity * setup_.arrow_time);
  }

  /// One too short to see is left to the list.
  void from_centre(Vec2 velocity, const Pen& pen, const std::string& label) {
    if (length(tip(velocity) - tip({})) >= 1) sketch_.arrow(tip({}), tip(velocity), pen, label);
  }

  Sketch& sketch_;
  const VectorsSetup& setup_;
  const Camera& camera_;
  double u_;
  VectorsPens pens_{u_};
  Pen guide_{palette::muted, u_, Dash::dotted};
};

/// The panels come after the diagram, to cover a ball that reaches beyond it.
void write_panels(Sketch& sketch, const VectorsSetup& setup,
                  const std::optional<WallValues>& wall) {
  const Vec2 size = sketch.size();
  const double u = magnification(size);
  const Rect area = diagram_area(size);
  sketch.set_area({{}, size});
  sketch.rectangle({{}, {area.high.x, area.low.y}}, {}, palette::paper);
  sketch.rectangle({{0, area.high.y}, size}, {}, palette::paper);
  const Rect list =
      is_upright(size) ? Rect{{0, area.high.y + 78 * u}, size} : Rect{{area.high.x, 0}, size};
  sketch.rectangle(list, {}, palette::panel);
  std::string title = "v' = v - (1 + e) ((v - w) · n) n";
  if (!setup.caption.empty()) {
    title = setup.recorded ? setup.caption : tr("Changed: {}", setup.caption);
  }
  write_title(sketch, showable(title), false, area.high.x - 14 * u);
  write_paragraph(
      sketch, {{14 * u, area.high.y + 13 * u}, vectors_verdict(setup, wall), 13 * u, palette::ink},
      area.high.x - 28 * u);
  const std::vector<Entry> rows = vectors_entries(setup, wall, {u});
  const Rect inside = list.grown(-11 * u);
  const double fitting = inside.size().y / Sketch::row_height(static_cast<double>(rows.size()));
  sketch.list(inside.low, inside.size().x, rows, std::min(13.5 * u, fitting));
}

}  // namespace

Rect diagram_area(Vec2 size) {
  const double u = magnification(size);
  if (is_upright(size)) return {{0, 38 * u}, {size.x, size.y - 460 * u}};
  return {{0, 38 * u}, {size.x - list_width * u, size.y - 62 * u}};
}

Camera vectors_camera(const VectorsSetup& setup, Vec2 size) {
  const Vec2 corner{setup.radius, setup.radius};
  Rect bounds = Rect{setup.a - corner, setup.a + corner}.with(setup.b).with(setup.c);
  if (const std::optional<WallValues> wall = wall_values(setup)) {
    const ReboundSteps& s = wall->steps;
    for (const Vec2 velocity : {setup.velocity, s.relative, s.normal_part, s.tangential_part,
                                s.normal_part_after, s.velocity, s.velocity - setup.wall_velocity,
                                s.shortcut, setup.recorded.value_or(Vec2{})}) {
      bounds = bounds.with(setup.a + velocity * setup.arrow_time);
    }
  }
  const Rect area = diagram_area(size).grown(-24 * magnification(size));
  return Camera::fit({bounds.low, bounds.high}, size, area, setup.y_down);
}

Picture vectors_picture(const VectorsSetup& setup, const Camera& camera,
                        std::optional<VectorsHandle> selected) {
  Sketch sketch(camera.size, tr("Vectors"));
  const std::optional<WallValues> wall = wall_values(setup);
  sketch.set_area(diagram_area(camera.size));
  sketch.set_label_size(14 * magnification(camera.size));
  Diagram diagram(sketch, setup, camera);
  diagram.ball();
  diagram.handles(selected);
  if (wall) {
    diagram.wall(*wall);
    diagram.parts(*wall);
  }
  diagram.velocity();
  write_panels(sketch, setup, wall);
  return sketch.finish();
}

}  // namespace carom::lab
