#include <algorithm>

#include "io/import/read_svg.hpp"
#include "io/import/svg_shapes.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  return fuzz::check_reader(data, size, [](std::string_view bytes) {
    Warnings warnings;
    const std::vector<io::Figure> figures = io::read_svg(bytes, "svg", {.tolerance = 1}, warnings);
    Scene scene{.walls = io::walls_of(figures)};
    for (const io::Figure& figure : figures) {
      io::svg::Fill fill = io::svg::fill_of(figure.strokes, figure.even_odd, figure.filled);
      for (std::optional<Shape>& shape : fill.solids) {
        // No name from a drawing is so long.
        const std::string name = std::string(120, '_') + std::to_string(scene.walls.size());
        if (shape) scene.walls.push_back({.name = name, .shape = std::move(*shape), .solid = true});
      }
    }
    // A few bytes can ask for a million points, and printing them finds nothing new.
    std::erase_if(scene.walls, [](const Wall& wall) {
      const auto* open = std::get_if<Polyline>(&wall.shape);
      const auto* closed = std::get_if<Polygon>(&wall.shape);
      return (open != nullptr && open->points.size() > 100) ||
             (closed != nullptr && closed->points.size() > 100);
    });
    return scene;
  });
}
