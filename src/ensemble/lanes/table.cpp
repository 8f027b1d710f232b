#include "ensemble/lanes/table.hpp"

#include <cassert>

#include "physics/force_field.hpp"
#include "physics/wall_images.hpp"

namespace carom::ensemble {
namespace {

// With more faces than this, testing all of them costs more than looking them up.
constexpr std::size_t most_common_faces = 24;

// Only an ellipse is another solid for a point than for a disc, and no such point takes a lane.
constexpr double some_radius = 1;

// A filled circle needs no test of its inside: its face tells when a ball is behind it.
bool is_filled_outline(const Wall& wall) {
  return wall.solid && !std::holds_alternative<Circle>(wall.shape);
}

bool may_be_rough(const Member& member, const Material& material) {
  return material.friction > 0.0 || member.varies(material.friction);
}

}  // namespace

Table::Table(const Member& member, const Ball& ball, bool listens)
    : start_(ball.position), layers_(ball.layers), zones_(member.scene().zones) {
  const Scene& scene = member.scene();
  const Ball& stated = scene.balls[0].ball;
  if (!member.varies(stated.radius)) radius_ = ball.radius;
  traits_.listens = listens;
  traits_.falls = scene.settings.gravity != Vec2{} || member.varies(scene.settings.gravity);
  traits_.rough = may_be_rough(member, stated.material);

  Owners all{.wrap = scene.settings.wrap.has_value()};
  varied_.wrap = member.varies(scene.settings.wrap);
  for (std::uint32_t k = 0; k < scene.walls.size(); ++k) {
    if (!scene.walls[k].layers.meets(layers_)) continue;
    all.walls.push_back(k);
    if (member.varies_wall(k) || (varied_.wrap && scene.settings.wrap_walls))
      varied_.walls.push_back(k);
    traits_.rough = traits_.rough || may_be_rough(member, scene.walls[k].material);
  }
  for (std::uint32_t k = 0; k < scene.zones.size(); ++k) {
    all.zones.push_back(k);
    if (member.varies_zone(k)) varied_.zones.push_back(k);
  }

  list_parts(scene, all, parts_);
  traits_.first_round_part =
      static_cast<double>(std::ranges::count_if(parts_, &geometry::Piece::flat, &Part::piece));
  note_varied_parts();
  traits_.plain = is_plain(scene);
  sort_faces();
  note_bars(member, all);
  billiard_ = as_billiard(scene);
}

void Table::list_parts(const Scene& scene, const Owners& owners, std::vector<Part>& parts) const {
  parts.clear();
  const std::optional<Box> cell = physics::cell_of(scene.settings);
  // Images farther out than this are behind the wrap's edge by more than any margin.
  const double reach =
      cell && radius_
          ? *radius_ + tolerance::lane_image_reach * geometry::norm1(cell->opposite - cell->corner)
          : geometry::never;
  for (const std::uint32_t k : owners.walls) {
    const Wall& wall = scene.walls[k];
    add_wall(wall, k, physics::image_shifts(wall, cell, reach), start_, radius_ == 0.0, parts);
  }
  for (const std::uint32_t k : owners.zones) add_zone(scene.zones[k], k, parts);
  if (owners.wrap) add_wrap(geometry::PeriodicBox(*scene.settings.wrap), parts);
  std::stable_partition(parts.begin(), parts.end(),
                        [](const Part& part) { return part.piece.flat(); });
}

void Table::note_varied_parts() {
  for (std::uint32_t number = 0; number < parts_.size(); ++number) {
    const Part& part = parts_[number];
    const std::vector<std::uint32_t>& owners =
        part.role == Part::Role::wall ? varied_.walls : varied_.zones;
    if (part.role == Part::Role::wrap ? varied_.wrap
                                      : std::ranges::binary_search(owners, part.owner)) {
      varied_place_.push_back(static_cast<std::uint32_t>(varied_parts_.size()));
      varied_parts_.push_back(number);
    } else {
      varied_place_.push_back(geometry::none);
      extremes_.include(part);
    }
  }
}

bool Table::is_plain(const Scene& scene) const {
  return varied_parts_.empty() && std::ranges::all_of(parts_, [&](const Part& part) {
           const Part& first = parts_.front();
           return part.role == Part::Role::wall && part.drift == Vec2{} &&
                  part.kick == first.kick &&
                  scene.walls[part.owner].material == scene.walls[first.owner].material;
         });
}

// Puts each face in the index or among the common ones.
void Table::sort_faces() {
  const auto moves = [&](std::uint32_t number) {
    return parts_[number].drift != Vec2{} || varied_place_[number] != geometry::none;
  };
  const auto can_be_indexed = [&](std::uint32_t number) {
    return parts_[number].piece.kind != geometry::PieceKind::line && !parts_[number].endless &&
           !moves(number);
  };
  std::size_t faces = 0;
  for (std::uint32_t number = 0; number < parts_.size(); ++number) {
    if (can_be_indexed(number)) faces += parts_[number].only_side == 0 ? 2 : 1;
  }

  std::vector<geometry::PieceIndex::Item> items;
  geometry::Bounds area;
  for (std::uint32_t number = 0; number < parts_.size(); ++number) {
    const Part& part = parts_[number];
    if (faces > most_common_faces && can_be_indexed(number)) {
      const double margin = part.half_width + tolerance::index_padding * part.piece.scale;
      items.push_back({number, geometry::bounds_of(part.piece).grown(margin), &part.piece, margin});
      area.include(items.back().bounds);
      continue;
    }
    for (const int side : {1, -1}) {
      if (!part.has_side(side)) continue;
      common_faces_.push_back({.part = number,
                               .side = side,
                               .kind = part.kind(side),
                               .moves = moves(number),
                               .bounded = part.face(side, 0, number).middle < geometry::never});
    }
  }
  if (items.empty()) return;
  index_ = geometry::PieceIndex(items, 1);
  stride_ = 0.5 * length(area.size()) / std::sqrt(static_cast<double>(items.size()));
  assert(indexed());
}

void Table::note_bars(const Member& member, const Owners& all) {
  bars_move_ = zones_vary();
  for (const std::uint32_t k : all.walls) {
    const Wall& wall = member.scene().walls[k];
    if (!is_filled_outline(wall)) continue;
    if (!std::ranges::binary_search(varied_.walls, k))
      solids_.push_back(
          {wall, physics::image_shifts(wall, physics::cell_of(member.scene().settings))});
    bars_move_ = bars_move_ || member.varies_wall(k) || wall.motion.velocity != Vec2{};
  }
  for (const std::uint32_t k : all.zones) {
    if (physics::acts(zones_[k]) && !member.varies_zone(k))
      acting_zones_.push_back(geometry::shape_of(zones_[k].region));
  }
}

std::optional<Billiard> Table::as_billiard(const Scene& scene) const {
  if (traits_.falls || !traits_.plain || traits_.rough || traits_.listens || !radius_ ||
      indexed() || parts_.empty() || parts_[0].kick != 0) {
    return {};
  }
  Billiard table;
  std::optional<std::uint32_t> boxed;
  for (const CommonFace& listed : common_faces_) {
    const Part& part = parts_[listed.part];
    const FaceOf<double> face = part.face(listed.side, *radius_, listed.part);
    const Box* box = std::get_if<Box>(&scene.walls[part.owner].shape);
    if (listed.kind == FaceKind::plane && box != nullptr &&
        boxed.value_or(part.owner) == part.owner) {
      const geometry::Bounds bounds = geometry::bounds_between(box->corner, box->opposite);
      table.box = {bounds.low, bounds.high, face.reach};
      table.closed = true;
      boxed = part.owner;
    } else if (listed.kind == FaceKind::plane) {
      table.planes.push_back({face.origin, face.first, face.reach});
      table.closed = table.closed || part.piece.kind == geometry::PieceKind::segment;
    } else if (listed.kind == FaceKind::convex && !listed.bounded) {
      table.discs.push_back({face.origin, {}, face.reach, 0.5 / face.reach});
    } else {
      return {};
    }
  }
  return table;
}

bool Table::list_varied_parts(const Scene& scene, std::vector<Part>& parts) const {
  if (!varied_parts_.empty()) list_parts(scene, varied_, parts);
  return std::ranges::equal(parts, varied_parts_, [&](const Part& part, std::uint32_t number) {
    const Part& usual = parts_[number];
    return part.piece.kind == usual.piece.kind && part.only_side == usual.only_side &&
           part.endless == usual.endless;
  });
}

bool Table::fixed_bars_hold(Vec2 center) const {
  const auto fills = [&](const Solid& it) { return physics::fills(it.wall, center, some_radius); };
  const auto encloses = [&](const Shape& shape) { return geometry::encloses(shape, center); };
  return std::ranges::any_of(solids_, fills) || std::ranges::any_of(acting_zones_, encloses);
}

bool Table::bars_start(const Scene& scene, Vec2 center) const {
  const auto wall_bars = [&](std::uint32_t k) {
    const Wall& wall = scene.walls[k];
    return is_filled_outline(wall) &&
           physics::fills(wall, physics::image_shifts(wall, physics::cell_of(scene.settings)),
                          center, some_radius);
  };
  const auto zone_bars = [&](std::uint32_t k) {
    return physics::acts(scene.zones[k]) &&
           geometry::encloses(geometry::shape_of(scene.zones[k].region), center);
  };
  // A wrap cannot take a ball into a solid that repeats, so only the start needs this test.
  const auto image_bars = [&](const Solid& it) {
    return !it.images.empty() && physics::fills(it.wall, it.images, center, some_radius);
  };
  return fixed_bars_hold(center) || std::ranges::any_of(solids_, image_bars) ||
         std::ranges::any_of(varied_.walls, wall_bars) ||
         std::ranges::any_of(varied_.zones, zone_bars);
}

}  // namespace carom::ensemble
