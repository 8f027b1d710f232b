// Scenes: from and to files and plain values, and their pictures.
#include "scene.hpp"

#include <algorithm>

#include "draw/run_picture.hpp"
#include "draw/svg.hpp"
#include "draw/world_picture.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/scene/wrap_doubts.hpp"
#include "tree.hpp"

namespace carom::python {
namespace {

HeldScene scene_from_keys(nb::handle keys) {
  const io::Node tree = to_tree(keys);
  const nb::gil_scoped_release released;
  io::Importer importer{std::filesystem::path()};
  HeldScene held{.scene = io::read_scene(tree, &importer), .warnings = importer.warnings()};
  if (const auto doubt = io::doubt_about_wrap(held.scene))
    held.warnings.emplace_back(doubt->what());
  return held;
}

HeldScene scene_from_file(const std::filesystem::path& path) {
  const auto file = std::make_shared<const io::SceneFile>(path);
  return {file->scene(), file, file->warnings()};
}

nb::list warnings_of(const HeldScene& held) {
  nb::list list;
  for (const std::string& warning : held.warnings) list.append(lenient_text(warning.c_str()));
  return list;
}

std::string world_svg(const HeldScene& held, const World& world) {
  const View& view = held.scene.view;
  const Box bounds = view.bounds ? *view.bounds : draw::bounds_of(world);
  const draw::Rect shown = draw::rect_between(bounds.corner, bounds.opposite);
  const double aspect = std::fmin(std::fmax(shown.size().y / shown.size().x, 0.25), 1.25);
  const Vec2 size = round(Vec2{1, aspect} * (560 / std::max(aspect, 1.0)));
  const Vec2 margin{30, 30};
  const auto camera = draw::Camera::fit({shown.low, shown.high}, size + margin * 2.0,
                                        {margin, size + margin}, view.y_down);
  draw::Sketch sketch(camera.size, "Balls and walls");
  draw::draw_world(sketch, camera, world);
  return draw::to_svg(sketch.finish());
}

}  // namespace

void bind_scene(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<HeldScene>(module, "Scene")
      .def_static("from_keys", &scene_from_keys)
      .def_static("load", &scene_from_file, released)
      .def("keys", [](const HeldScene& held) { return from_tree({io::write_scene(held.scene)}); })
      .def("warnings", &warnings_of)
      .def("until", [](const HeldScene& held) { return held.scene.until; })
      .def("equals", [](const HeldScene& a, const HeldScene& b) { return a.scene == b.scene; })
      .def("view", [](const HeldScene& held) { return HeldScene{{.view = held.scene.view}}; })
      .def("toml", [](const HeldScene& held) { return to_text(held.scene, SceneFormat::toml); })
      .def(
          "save",
          [](const HeldScene& held, const std::filesystem::path& path) {
            save_scene(held.scene, path);
          },
          released)
      .def(
          "world",
          [](const HeldScene& held) {
            return held.located([&] { return make_world(held.scene); });
          },
          released)
      .def("world_svg", &world_svg, released)
      .def(
          "run_svg",
          [](const HeldScene& held, const World& end, bool animate) {
            return draw::run_svg(make_world(held.scene), end, held.scene.view, animate);
          },
          released);
}

}  // namespace carom::python
