#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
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

// What the walls of one entry could not be given. Each kind is told once, with an example.
class Remarks {
 public:
  void add(std::string_view kind, const std::string& example) {
    ++all_.try_emplace(std::string(kind), example, 0).first->second.second;
  }
  void tell(std::string_view source, Warnings& warnings) const {
    for (const auto& [kind, first] : all_) {
      const auto& [example, count] = first;
      const std::string others = count > 1 ? fmt::format(" (and {} more)", count - 1) : "";
      warnings.emplace_back(
          error_at(source, 0, fmt::format("{}{} {}", example, others, kind)).what());
    }
  }

 private:
  std::map<std::string, std::pair<std::string, std::size_t>> all_;
};

bool is_closed(const svg::Stroke& stroke) {
  return std::holds_alternative<Circle>(stroke.shape) ||
         std::holds_alternative<Polygon>(stroke.shape);
}

bool takes_one_way(const svg::Stroke& stroke, bool stated) {
  const auto* polygon = std::get_if<Polygon>(&stroke.shape);
  return !is_closed(stroke) ||
         (polygon != nullptr && geometry::is_outline(*polygon) && (stated || stroke.sections > 1));
}

// A drawing mixes shapes, so `solid` and `one_way` go only to those that can take them.
void add_walls(const Figure& figure, const svg::Override& own, std::vector<DrawnWall>& walls,
               Remarks& remarks) {
  const std::string name = excerpt(figure.name);
  const bool solid = own.wall.solid && (figure.filled || own.states_solid);
  if (own.wall.solid && !solid && std::ranges::any_of(figure.strokes, is_closed))
    remarks.add("has no fill, and so stays hollow; set.NAME.solid would fill it", name);
  const svg::Fill fill =
      solid ? svg::fill_of(figure.strokes, figure.even_odd, figure.filled) : svg::Fill{};
  if (fill.crossing) {
    remarks.add("crosses or touches itself, and so stays hollow",
                fmt::format("{} near [{:.6g}, {:.6g}]", name, fill.crossing->x, fill.crossing->y));
  }
  const std::size_t first = walls.size();
  std::size_t sections = 0;
  for (std::size_t k = 0; k < figure.strokes.size(); ++k) {
    const svg::Stroke& stroke = figure.strokes[k];
    sections += stroke.sections;
    if (!solid || fill.hollow[k] || fill.solids[k]) {
      Wall& wall = walls.emplace_back(DrawnWall{own.wall, 0}).wall;
      wall.solid = solid && !fill.hollow[k];
      wall.one_way = wall.one_way && !wall.solid && takes_one_way(stroke, own.states_one_way);
      if (own.states_one_way && wall.one_way != own.wall.one_way)
        remarks.add("cannot be one-way, as a solid, a circle or a polygon of straight sides", name);
      const Shape& shape = wall.solid ? fill.solids[k].value() : stroke.shape;
      wall.shape = wall.one_way ? shape : svg::simplest(shape);
    }
    if (walls.size() > first) walls.back().sections += std::exchange(sections, 0);
  }
}

}  // namespace

std::vector<DrawnWall> walls_of_entry(const Field& entry, const NamedFile& file,
                                      Warnings& warnings) {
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
  std::vector<DrawnWall> walls;
  Remarks remarks;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    svg::Override it = set ? own[i] : svg::Override{common};
    it.wall.name = common.name.empty() ? figures[i].name : common.name + "_" + figures[i].name;
    add_walls(figures[i], it, walls, remarks);
  }
  remarks.tell(file.source, warnings);
  return walls;
}

}  // namespace carom::io
