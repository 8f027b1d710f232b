#include <algorithm>
#include <array>
#include <utility>

#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/read_svg.hpp"
#include "io/import/svg_overrides.hpp"
#include "io/import/svg_shapes.hpp"
#include "io/scene/read_bodies.hpp"
#include "io/scene/read_value.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace {

using definitions::keys_of;

Unpainted read_unpainted(const Field& field) {
  static constexpr auto names = std::to_array<std::string_view>({"keep", "skip"});
  return static_cast<Unpainted>(read_choice(field, names));
}

// A drawing mixes shapes, so `solid` and `one_way` go only to those that can take them.
void add_walls(const Figure& figure, const Wall& wall, std::string_view source,
               std::vector<Wall>& walls, Warnings& warnings) {
  const svg::Fill fill = wall.solid ? svg::fill_of(figure.shapes, figure.even_odd, figure.filled)
                                    : svg::Fill{.outlines = figure.shapes};
  if (!fill.warning.empty())
    warnings.emplace_back(error_at(source, 0, excerpt(figure.name) + " " + fill.warning).what());
  for (const bool solid : {true, false}) {
    for (const Shape& shape : solid ? fill.solids : fill.outlines) {
      Wall& added = walls.emplace_back(wall);
      added.solid = solid;
      added.one_way &=
          std::holds_alternative<Segment>(shape) || std::holds_alternative<Polyline>(shape);
      added.shape = added.one_way ? shape : svg::simplest(shape);
    }
  }
}

bool is_closed(const Shape& shape) {
  return std::holds_alternative<Circle>(shape) || std::holds_alternative<Polygon>(shape);
}

}  // namespace

std::vector<Wall> walls_of_entry(const Field& entry, const NamedFile& file, Warnings& warnings) {
  entry.allow(keys_without(keys_of<Wall>(), definitions::shape_keys(),
                           {"svg", "scale", "offset", "tolerance", "unpainted", "set"}));
  SvgOptions options;
  entry.read("scale", options.scale, &Field::number);
  entry.read("offset", options.offset, &Field::vector);
  entry.read("tolerance", options.tolerance, &Field::number);
  entry.read("unpainted", options.unpainted, read_unpainted);
  Wall common;
  read_properties(entry, common);
  NameSet skipped;
  std::vector<Figure> figures =
      file.read_for(entry, [&](std::string_view bytes, std::string_view source) {
        return read_svg(bytes, source, options, warnings, &skipped);
      });
  const std::optional<Field> set = entry.find("set");
  const std::vector<svg::Override> own =
      set ? svg::apply_set(*set, common, figures, skipped, warnings) : std::vector<svg::Override>{};
  std::vector<Wall> walls;
  bool warned = false;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures[i];
    Wall wall = set ? own[i].wall : common;
    wall.name = common.name.empty() ? figure.name : common.name + "_" + figure.name;
    if (wall.solid && !figure.filled && !(set && own[i].states_solid)) {
      wall.solid = false;
      if (std::ranges::any_of(figure.shapes, is_closed) && !std::exchange(warned, true)) {
        warnings.emplace_back(error_at(file.source, 0,
                                       "shapes with no fill, such as " + excerpt(figure.name) +
                                           ", stay hollow; set.NAME.solid says it for one")
                                  .what());
      }
    }
    add_walls(figure, wall, file.source, walls, warnings);
  }
  return walls;
}

}  // namespace carom::io
