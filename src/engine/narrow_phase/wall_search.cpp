#include "engine/narrow_phase/wall_search.hpp"

#include "geometry/gate.hpp"

namespace carom::engine {
namespace {

// Takes parts one by one, and keeps the first touch.
struct WallSearch {
  const Context& context;
  const Sweep& sweep;
  double from;
  double limit;
  Hit hit{};
  std::vector<std::uint32_t> driven{};

  [[nodiscard]] double steady_touch(const Sweep& own, const Outlines::Part& part, bool fixed,
                                    double within) const {
    const physics::Frame frame =
        fixed ? physics::Frame{} : context.walls().motion(part.wall).frame_at(own.since);
    return own.first_touch(part.piece, probe_of(part, own, own.parabola, frame, own.since),
                           frame.center, frame.velocity, within);
  }

  // Saves making a probe for most arcs of a fixed curve.
  [[nodiscard]] bool passes_by(const Outlines::Part& part) const {
    if (sweep.series != nullptr || sweep.sunk) return false;
    const double reach = sweep.radius + part.half_width;
    const geometry::Probe probe{.reach = reach,
                                .error = {sweep.position_error + part.piece.wobble * reach},
                                .growth = sweep.growth};
    return misses(sweep.parabola, part.piece, 1, probe, limit) &&
           misses(sweep.parabola, part.piece, -1, probe, limit);
  }

  void consider(std::uint32_t id, bool fixed) {
    const Outlines::Part& part = context.walls().part(id);
    if (!sweep.layers.meets(part.layers)) return;
    if (!part.steady) return driven.push_back(id);
    if (!part.is_for(sweep.radius) || (fixed && part.piece.smooth && passes_by(part))) return;
    const CachedTouch* known = find_touch(sweep.touches, part.wall, part.number);
    if (known != nullptr && known->supports) return;
    // The ball may have passed through the place of a wall before that was added.
    const double late = part.since - sweep.since;
    const double wait = late <= 0 ? steady_touch(sweep, part, fixed, limit)
                                  : late + steady_touch(sweep.from(part.since), part, fixed, limit);
    hit.wait = std::min(hit.wait, wait);
    limit = std::min(limit, std::max(wait, from));
  }

  Hit finish() {
    if (driven.empty()) return hit;
    const WindowSolver touch = [](const Outlines::Part& part, geometry::Probe probe,
                                  DrivenWindow& window) { return window.first_touch(part, probe); };
    for_each_outline(context.walls(), driven, [&](std::span<const std::uint32_t> ids) {
      const Hit found = first_driven_hit(context.walls(), context.broad_phase.walls(), sweep, ids,
                                         from, limit, touch);
      if (found.wait < hit.wait) hit = found;
      limit = std::min(limit, found.wait);
    });
    return hit;
  }
};

}  // namespace

Hit first_wall_hit(const Context& context, const Sweep& sweep, double from, double limit) {
  const OutlineIndex& index = context.broad_phase.walls();
  WallSearch search{context, sweep, from, limit};
  for (const std::uint32_t id : index.endless()) search.consider(id, false);
  for (const auto& drift : index.drifts()) {
    const Vec2 travelled = drift->velocity * sweep.since;
    const double reach = sweep.widest() + OutlineIndex::padding(sweep.position_error, travelled);
    const bool fixed = drift->velocity == Vec2{};
    sweep.search(drift->parts, travelled, drift->velocity, reach, from, search.limit,
                 [&](std::uint32_t id) { search.consider(id, fixed); });
  }
  return search.finish();
}

Hit first_hit_on(const Context& context, const Sweep& sweep, std::uint32_t wall, double from,
                 double limit) {
  WallSearch search{context, sweep, from, limit};
  const std::size_t count = context.broad_phase.walls().own_index(wall) != nullptr
                                ? 1
                                : context.walls().parts_of(wall).size();
  for (std::uint32_t k = 0; k < count; ++k) {
    search.consider(context.walls().first_part(wall) + k, false);
  }
  return search.finish();
}

}  // namespace carom::engine
