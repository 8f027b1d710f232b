#include <fmt/format.h>

#include <map>
#include <set>

#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/read_svg.hpp"
#include "io/scene/read_bodies.hpp"
#include "io/text/text.hpp"

namespace carom::io {
namespace {

using definitions::keys_of;

// What `set` gives to the walls of each name.
std::map<std::string, Wall> read_overrides(const Field& entry, const Wall& common,
                                           const std::vector<Figure>& figures) {
  std::map<std::string, Wall> overrides;
  const std::optional<Field> set = entry.find("set");
  if (!set) return overrides;
  std::set<std::string_view> names;
  for (const Figure& figure : figures) names.insert(figure.name);
  KeyList allowed = keys_without(keys_of<Wall>(), definitions::shape_keys());
  std::erase(allowed, "name");
  for (const auto& [name, table] : set->members("a table of names in the drawing")) {
    if (!names.contains(name)) {
      const std::optional<std::string_view> meant =
          nearest(name, KeyList(names.begin(), names.end()));
      table.fail(fmt::format("names nothing in the drawing; {}",
                             meant ? fmt::format("did you mean {}?", excerpt(*meant))
                                   : "carom import lists its names"));
    }
    table.allow(allowed);
    read_properties(table, overrides[name] = common);
  }
  return overrides;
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
                           {"svg", "scale", "offset", "tolerance", "set"}));
  SvgOptions options;
  entry.read("scale", options.scale, &Field::number);
  entry.read("offset", options.offset, &Field::vector);
  entry.read("tolerance", options.tolerance, &Field::number);
  Wall common;
  read_properties(entry, common);
  std::vector<Figure> figures =
      file.read_for(entry, [&](std::string_view bytes, std::string_view source) {
        return read_svg(bytes, source, options, warnings);
      });
  const std::map<std::string, Wall> overrides = read_overrides(entry, common, figures);
  std::vector<Wall> walls;
  for (Figure& figure : figures) {
    const auto own = overrides.find(figure.name);
    for (Shape& shape : figure.shapes) {
      walls.push_back(with_shape(own == overrides.end() ? common : own->second, std::move(shape)));
      walls.back().name = common.name.empty() ? figure.name : common.name + "_" + figure.name;
    }
  }
  return walls;
}

}  // namespace carom::io
