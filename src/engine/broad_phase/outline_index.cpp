#include "engine/broad_phase/outline_index.hpp"

#include <list>
#include <map>
#include <numeric>
#include <utility>

#include "physics/error_bounds.hpp"

namespace carom::engine {
namespace {

// These only tune the speed.
constexpr std::size_t fewest_for_own_index = 8;
constexpr double own_cells_per_part = 4;
// A layer that may last gets at least this many cells, for a fine clearance.
constexpr double fine_cells = 1600;

geometry::PieceIndex index_in_own_frame(std::span<const Outlines::Part> parts, std::uint32_t id) {
  std::vector<geometry::PieceIndex::Item> items;
  for (const Outlines::Part& part : parts) {
    items.push_back(
        {id++, geometry::bounds_of(part.piece).grown(part.margin()), &part.piece, part.margin()});
  }
  return geometry::PieceIndex(items, own_cells_per_part * static_cast<double>(parts.size()));
}

// Holds every place of some parts of an outline, in the frame that drifts with it.
struct Range {
  geometry::Bounds bounds{};
  // What turns stays within `width` of this circle.
  std::optional<geometry::Piece> ring{};
  double width = 0;
};

Range range_of(const Outlines& outlines, const Outlines::Part& part, bool whole) {
  const physics::WallMotion& motion = outlines.motion(part.wall);
  const Vec2 start = motion.drift() * -motion.epoch();
  const double padding = tolerance::index_padding * norm1(start);
  if (!motion.turns()) {
    const geometry::Bounds own =
        whole ? outlines.bounds(part.wall) : geometry::bounds_of(part.piece).grown(part.margin());
    const geometry::Bounds swept = motion.swept(own.grown(padding));
    return {{swept.low + start, swept.high + start}, std::nullopt, part.margin() + padding};
  }
  const auto [nearest, farthest] =
      whole ? std::pair(outlines.hollow(part.wall), outlines.arm(part.wall))
            : part.distances_from(motion.pivot());
  const geometry::Bounds hub = motion.swept({motion.pivot(), motion.pivot()});
  const geometry::Piece ring{.kind = geometry::PieceKind::circle,
                             .origin = hub.center() + start,
                             .size = (std::max(nearest, 0.0) + farthest) / 2};
  const double width = farthest - ring.size + length(hub.size()) / 2 +
                       tolerance::index_padding * (norm1(ring.origin) + farthest) + padding;
  return {geometry::Bounds::around(ring.origin, ring.size + width), ring, width};
}

struct Items {
  std::vector<geometry::PieceIndex::Item> parts;
  std::vector<geometry::PieceIndex::Item> interiors;
  std::list<geometry::Piece> rings;
};

void list_items(const Outlines& outlines, std::uint32_t outline, bool whole, Items& items) {
  const physics::WallMotion& motion = outlines.motion(outline);
  const std::span<const Outlines::Part> parts = outlines.parts_of(outline);
  geometry::Bounds all;
  for (std::uint32_t id = outlines.first_part(outline);
       const Outlines::Part& part : whole ? parts.first(1) : parts) {
    const Range range = range_of(outlines, part, whole);
    all.include(range.bounds);
    const bool placed = part.steady && motion.drift() * motion.epoch() == Vec2{};
    items.parts.push_back({id++, range.bounds,
                           range.ring ? &items.rings.emplace_back(*range.ring)
                           : placed   ? &part.piece
                                      : nullptr,
                           range.width});
  }
  if (outlines.filled(outline)) items.interiors.push_back({outline, all});
}

}  // namespace

void OutlineIndex::add_layer(const Outlines& outlines, std::vector<std::uint32_t> members,
                             bool fine) {
  if (members.empty()) return;
  Layer layer{.number = ++layers_made_};
  std::map<std::pair<double, double>, Items> by_drift;
  for (const std::uint32_t outline : members) {
    Entry& entry = entries_.edit(outline);
    entry.layer = layer.number;
    layer.weight += entry.part_count;
    const Vec2 drift = outlines.motion(outline).drift();
    list_items(outlines, outline, entry.own != nullptr, by_drift[{drift.x, drift.y}]);
  }
  const double cells = fine ? fine_cells : 1;
  for (const auto& [drift, items] : by_drift) {
    Drift made{{drift.first, drift.second},
               geometry::PieceIndex(items.parts, cells),
               geometry::PieceIndex(items.interiors, 1)};
    if (made.velocity == Vec2{}) made.clearing = made.parts.clearing();
    drifts_.push_back(std::make_shared<Drift>(std::move(made)));
  }
  layer.drift_count = by_drift.size();
  layer.members = std::move(members);
  layers_.push_back(std::move(layer));
}

// Removes the layer, and gives the outlines that were still its own.
std::vector<std::uint32_t> OutlineIndex::take_layer(std::size_t layer) {
  auto first = drifts_.begin();
  for (std::size_t k = 0; k < layer; ++k)
    first += static_cast<std::ptrdiff_t>(layers_[k].drift_count);
  Layer own = std::move(layers_[layer]);
  drifts_.erase(first, first + static_cast<std::ptrdiff_t>(own.drift_count));
  layers_.erase(layers_.begin() + static_cast<std::ptrdiff_t>(layer));
  std::erase_if(own.members, [&](std::uint32_t it) { return entries_[it].layer != own.number; });
  return std::move(own.members);
}

// Takes it out of its layer or the lines, and notes the parts that it has now.
void OutlineIndex::unlist(const Outlines& outlines, std::uint32_t outline) {
  Entry& entry = entries_.edit(outline);
  const auto layer = std::ranges::find(layers_, std::exchange(entry.layer, 0), &Layer::number);
  if (layer != layers_.end()) {
    layer->weight -= entry.part_count;
    if (layer->weight == 0) take_layer(static_cast<std::size_t>(layer - layers_.begin()));
  } else if (entry.part_count > 0) {
    std::erase(endless_, entry.first_part);
  }
  const std::span<const Outlines::Part> parts = outlines.parts_of(outline);
  if (parts.empty() || entry.first_part != outlines.first_part(outline)) {
    entry = {0, outlines.first_part(outline), static_cast<std::uint32_t>(parts.size())};
  }
  if (!entry.own && parts.size() >= fewest_for_own_index && !parts.front().steady) {
    entry.own = std::make_shared<geometry::PieceIndex>(index_in_own_frame(parts, entry.first_part));
  }
}

void OutlineIndex::update(const Outlines& outlines, bool anew) {
  std::vector<std::uint32_t> members(outlines.changed().begin(), outlines.changed().end());
  if (anew) {
    *this = {};
    members.resize(outlines.size());
    std::iota(members.begin(), members.end(), 0U);
  }
  entries_.fit(outlines.size());
  // What has been edited once, such as a paddle, is likely to be edited again soon.
  const bool lasts =
      std::ranges::any_of(members, [&](std::uint32_t it) { return entries_[it].part_count == 0; });
  std::erase_if(members, [&](std::uint32_t outline) {
    unlist(outlines, outline);
    const std::span<const Outlines::Part> parts = outlines.parts_of(outline);
    const bool line = !parts.empty() && parts.front().piece.kind == geometry::PieceKind::line;
    if (line) endless_.push_back(outlines.first_part(outline));
    return parts.empty() || line;
  });
  while (layers_.size() > 1 && 2 * layers_.back().weight >= layers_[layers_.size() - 2].weight) {
    std::vector<std::uint32_t> both = take_layer(layers_.size() - 2);
    const std::vector<std::uint32_t> more = take_layer(layers_.size() - 1);
    both.insert(both.end(), more.begin(), more.end());
    add_layer(outlines, std::move(both), true);
  }
  add_layer(outlines, std::move(members), lasts);
  clearing_ = endless_.empty() ? geometry::Bounds::around({}, never) : geometry::Bounds{};
  for (const auto& drift : drifts_) clearing_ = clearing_.within(drift->clearing);
}

bool OutlineIndex::may_reach(const Outlines& walls, std::uint32_t id,
                             const geometry::Bounds& area) const {
  const Outlines::Part& part = walls.part(id);
  const Range range = range_of(walls, part, own_index(part.wall) != nullptr);
  if (!range.ring || !range.bounds.meets(area)) return range.bounds.meets(area);
  const Vec2 apart = area.center() - range.ring->origin;
  const Vec2 half = area.size() / 2;
  const double nearest = length(
      {std::max(std::fabs(apart.x) - half.x, 0.0), std::max(std::fabs(apart.y) - half.y, 0.0)});
  const double farthest = length({std::fabs(apart.x) + half.x, std::fabs(apart.y) + half.y});
  return nearest <= range.ring->size + range.width && farthest >= range.ring->size - range.width;
}

bool OutlineIndex::clear_of_layers(const Outlines& walls, Vec2 point, double reach, double time,
                                   double span) const {
  for (const auto& drift : drifts_) {
    const double needed = reach + norm1(drift->velocity) * (span + tolerance::drift_padding * time);
    if (!(drift->parts.clearance(point - drift->velocity * time) > needed)) return false;
  }
  return endless_.empty() || clear_of_lines(walls, point, reach, time, span);
}

bool OutlineIndex::clear_of_lines(const Outlines& walls, Vec2 point, double reach, double time,
                                  double span) const {
  return std::ranges::all_of(endless_, [&](std::uint32_t id) {
    const Outlines::Part& part = walls.part(id);
    if (!part.steady && span > 0) return false;
    const physics::WallMotion& motion = walls.motion(part.wall);
    const physics::Frame frame = motion.frame_at(time);
    const double distance = dot(frame.to_local(point) - part.piece.origin, part.piece.normal());
    const double error =
        tolerance::line_padding * (part.piece.scale + norm1(frame.center) + norm1(point));
    return distance > reach + error + norm1(motion.drift()) * span;
  });
}

bool OutlineIndex::any_part_near(const Outlines& walls, const physics::Particle& ball,
                                 double time) const {
  bool near = false;
  for_parts_near(walls, ball, time, 0, [&](std::uint32_t id) {
    const Outlines::Part& part = walls.part(id);
    if (near || part.layers.on == 0) return;
    const physics::Frame frame = walls.motion(part.wall).frame_at(time);
    const double error =
        physics::wall_error(part.piece, part.steady, ball.radius + part.half_width,
                            {ball.position, ball.velocity}, ball.position_error, frame, time)
            .position;
    near = part.distance_to(frame.to_local(ball.position)) <=
           ball.radius + part.half_width + tolerance::coincident * error;
  });
  return near;
}

}  // namespace carom::engine
