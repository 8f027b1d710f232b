#include "engine/narrow_phase/zone_search.hpp"

#include "engine/narrow_phase/driven_search.hpp"

namespace carom::engine {
namespace {

bool lists(std::span<const std::uint32_t> inside, std::uint32_t zone) {
  return std::binary_search(inside.begin(), inside.end(), zone);
}

// The first time from `wait` on that the ball crosses this edge and so changes sides. One that only
// grazes a corner crosses both edges there, and would go in and out for ever. So at a corner this
// looks a little way ahead, to where rounding no longer decides the side. The track is in the
// zone's own frame, and crosses the edge at `wait`.
double true_crossing(const geometry::Track& track, double wait, double span,
                     const geometry::Piece& edge, const Shape& outline,
                     const geometry::Probe& probe) {
  if (wait == never || !edge.flat()) return wait;
  const bool entering = probe.boundary_side > 0;
  while (wait < span) {
    const geometry::Track ahead = geometry::shifted(track, wait);
    const double speed = length(term_of(ahead, 1));
    const double margin =
        tolerance::deep * (probe.error.position + tolerance::rounding * speed * wait);
    if (geometry::standing(edge, term_of(ahead, 0)).inset > margin) break;
    // The root of speed t + (acceleration / 2) t^2 = way.
    const double way = tolerance::coincident * margin;
    const double pace = speed + std::sqrt(speed * speed + 4 * length(term_of(ahead, 2)) * way);
    if (pace == 0) break;
    const double delay = 2 * way / pace;
    if (geometry::encloses(outline, point_at(ahead, delay)) == entering) break;
    wait += delay;
    if (wait >= span) return never;
    wait += geometry::first_touch(edge, geometry::shifted(ahead, delay), span - wait, probe);
  }
  return wait;
}

double steady_crossing(const ZoneStore& zones, const Sweep& sweep, const Outlines::Part& edge,
                       int side, double limit) {
  const physics::Frame frame = zones.motion(edge.wall).frame_at(sweep.since);
  const geometry::Probe probe = physics::edge_probe(
      edge.piece, sweep.parabola_from(frame.center, frame.velocity),
      sweep.position_error +
          geometry::position_error_of(norm1(frame.center), sweep.since, norm1(frame.velocity)),
      side);
  const double wait = sweep.first_touch(edge.piece, probe, frame.center, frame.velocity, limit);
  if (wait == never) return never;
  return true_crossing(sweep.track_from(frame.center, frame.velocity), wait, sweep.horizon,
                       edge.piece, zones.shape(edge.wall), probe);
}

bool near_edge(const Context& context, std::uint32_t zone, Vec2 center, double margin) {
  const ZoneStore& zones = context.zones();
  const physics::Frame frame = zones.motion(zone).frame_at(context.now);
  return std::ranges::any_of(zones.parts_of(zone), [&](const Outlines::Part& edge) {
    const double error =
        physics::wall_error(edge.piece, edge.steady, 0, {center}, 0, frame, context.now).position;
    return distance_to(edge.piece, frame.to_local(center)) <= margin + tolerance::deep * error;
  });
}

}  // namespace

std::vector<std::uint32_t> mistaken_zones(const Context& context, Vec2 center,
                                          std::optional<double> margin,
                                          std::span<const std::uint32_t> inside) {
  const ZoneStore& zones = context.zones();
  std::vector<std::uint32_t> entered;
  context.broad_phase.zones().for_interiors_at(zones, center, context.now, [&](std::uint32_t zone) {
    if (!lists(inside, zone) && zones.holds(zone, center, context.now)) entered.push_back(zone);
  });
  sort_unique(entered);
  std::vector<std::uint32_t> wrong;
  for (const std::uint32_t zone : inside) {
    if (!zones.holds(zone, center, context.now)) wrong.push_back(zone);
  }
  wrong.insert(wrong.end(), entered.begin(), entered.end());
  if (margin) {
    std::erase_if(wrong,
                  [&](std::uint32_t zone) { return near_edge(context, zone, center, *margin); });
  }
  return wrong;
}

bool mistaken(const Context& context, std::uint32_t zone, Vec2 center, double margin,
              std::span<const std::uint32_t> inside) {
  return context.zones().holds(zone, center, context.now) != lists(inside, zone) &&
         !near_edge(context, zone, center, margin);
}

ZoneHit first_zone_crossing(const Context& context, const Sweep& sweep,
                            std::span<const std::uint32_t> inside, double from, double limit) {
  const ZoneStore& zones = context.zones();
  const OutlineIndex& index = context.broad_phase.zones();
  ZoneHit first;
  const auto side_of = [inside](std::uint32_t zone) { return lists(inside, zone) ? -1 : 1; };
  // Where two zones share an edge, the ball leaves one before it enters the other.
  const auto rank = [&](std::uint32_t zone) { return std::pair(side_of(zone), zone); };
  const auto keep = [&](Hit hit, std::uint32_t zone) {
    if (hit.wait < first.wait ||
        (hit.wait == first.wait && hit.wait < never && rank(zone) < rank(first.zone))) {
      first = {hit.wait, zone, hit.certain};
    }
    limit = std::min(limit, std::max(hit.wait, from));
  };
  std::vector<std::uint32_t> driven;
  const auto consider = [&](std::uint32_t id) {
    const Outlines::Part& edge = zones.part(id);
    if (edge.layers.on == 0) return;
    if (!edge.steady) return driven.push_back(id);
    const double late = edge.since - sweep.since;
    const int side = side_of(edge.wall);
    keep({late <= 0 ? steady_crossing(zones, sweep, edge, side, limit)
                    : late + steady_crossing(zones, sweep.from(edge.since), edge, side, limit)},
         edge.wall);
  };
  for (const auto& drift : index.drifts()) {
    const Vec2 travelled = drift->velocity * sweep.since;
    sweep.search(drift->parts, travelled, drift->velocity,
                 OutlineIndex::padding(sweep.position_error, travelled), from, limit, consider);
  }
  if (driven.empty()) return first;

  Sweep center = sweep;
  center.radius = center.growth = 0;
  center.touches = {};
  const WindowSolver cross = [&](const Outlines::Part& edge, geometry::Probe probe,
                                 DrivenWindow& window) {
    probe = {.error = probe.error, .passable = true, .boundary_side = side_of(edge.wall)};
    const double wait = geometry::first_touch(edge.piece, window.seen(), window.span, probe);
    return true_crossing(window.seen(), wait, window.span, edge.piece, zones.shape(edge.wall),
                         probe);
  };
  for_each_outline(zones, driven, [&](std::span<const std::uint32_t> ids) {
    keep(first_driven_hit(zones, index, center, ids, from, limit, cross),
         zones.part(ids.front()).wall);
  });
  return first;
}

ZoneHit first_capture(const ZoneStore& zones, const Sweep& sweep,
                      std::span<const std::uint32_t> inside) {
  ZoneHit first;
  for (const std::uint32_t index : inside) {
    const Zone& zone = zones.definition(index);
    if (!zone.absorb) continue;
    double wait = 0;
    if (zone.max_speed) {
      const geometry::Track track = sweep.track();
      const geometry::Track velocity{track.x.derivative(), track.y.derivative()};
      const geometry::Polynomial excess =
          dot(velocity, velocity) - geometry::Polynomial{geometry::square(*zone.max_speed)};
      if (excess[0] >= 0) wait = geometry::first_fall(excess, sweep.horizon);
    }
    if (wait < first.wait) first = {wait, index};
  }
  return first;
}

}  // namespace carom::engine
