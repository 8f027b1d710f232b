#include <array>

#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/read_svg.hpp"
#include "io/import/svg_overrides.hpp"
#include "io/scene/read_bodies.hpp"
#include "io/scene/read_value.hpp"

namespace carom::io {
namespace {

using definitions::keys_of;

Unpainted read_unpainted(const Field& field) {
  static constexpr auto names = std::to_array<std::string_view>({"keep", "skip"});
  return static_cast<Unpainted>(read_choice(field, names));
}

// A drawing mixes shapes, so these two keys go only to those that can take them.
Wall with_shape(Wall wall, Shape shape) {
  wall.solid &= std::holds_alternative<Circle>(shape) || std::holds_alternative<Polygon>(shape);
  wall.one_way &= std::holds_alternative<Segment>(shape) || std::holds_alternative<Polyline>(shape);
  wall.shape = std::move(shape);
  return wall;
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
  const std::vector<Wall> own =
      set ? svg::apply_set(*set, common, figures, skipped, warnings) : std::vector<Wall>{};
  std::vector<Wall> walls;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    Figure& figure = figures[i];
    for (Shape& shape : figure.shapes) {
      walls.push_back(with_shape(set ? own[i] : common, std::move(shape)));
      walls.back().name = common.name.empty() ? figure.name : common.name + "_" + figure.name;
    }
  }
  return walls;
}

}  // namespace carom::io
