#include "geometry/chain.hpp"

#include <numeric>

namespace carom::geometry {
namespace {

// Between an arc and its chord: triangles, until what is left is nearly a parabola's.
double area_beside(Edge edge) {
  constexpr double flat = 1e-3;
  double sum = 0;
  double count = 1;
  for (; std::fabs(edge.bulge) > flat; edge = edge.halves()[0]) {
    sum += count * length_squared(edge.to - edge.from) * edge.bulge / 4;
    count *= 2;
  }
  return sum + count * length_squared(edge.to - edge.from) * edge.bulge / 3;
}

// For an edge and the one that follows it. Circles that are tangent meet nowhere else.
bool cross_again(const Edge& before, const Edge& after) {
  if ((before.bulge == 0 && after.bulge == 0) ||
      std::fabs(cross(before.tangents()[1], after.tangents()[0])) <= tolerance::least_corner)
    return false;
  // Each is taken in parts that leave out a little at the joint.
  const auto parts_of = [](Edge rest) {
    std::array<Edge, 6> parts{};
    for (Edge& part : parts) {
      const auto [first, second] = rest.halves();
      part = first;
      rest = second;
    }
    return parts;
  };
  const auto others = parts_of(after.reversed());
  return std::ranges::any_of(parts_of(before), [&](const Edge& part) {
    return std::ranges::any_of(others, [&](const Edge& other) { return part.meets(other); });
  });
}

template <class List>
std::vector<Chain> chains_in(const List& list) {
  std::vector<Chain> chains;
  for_each_edge(list, [&](const Edge& edge, bool first) {
    if (first) chains.emplace_back();
    if (edge.from != edge.to) chains.back().edges.push_back(edge);
  });
  std::erase_if(chains, [](const Chain& chain) { return chain.edges.empty(); });
  for (Chain& chain : chains) {
    chain.closed = std::is_same_v<List, Polygon> ||
                   (is_outline(list) && chain.edges.front().from == chain.edges.back().to);
  }
  return chains;
}

template <class List>
List list_of(std::span<const Chain> chains) {
  List list;
  for (const Chain& chain : chains) {
    if (!list.points.empty()) list.starts.push_back(list.points.size());
    for (const Edge& edge : chain.edges) {
      if (edge.bulge != 0) {
        list.bulges.resize(list.points.size());
        list.bulges.push_back(edge.bulge);
      }
      list.points.push_back(edge.from);
    }
    if (std::is_same_v<List, Polyline>) list.points.push_back(chain.edges.back().to);
  }
  if (!list.bulges.empty()) list.bulges.resize(list.points.size());
  return list;
}

}  // namespace

double Chain::area() const {
  double sum = 0;
  for (const Edge& edge : edges)
    sum += cross(edge.from - edges[0].from, edge.to - edges[0].from) / 2 + area_beside(edge);
  return sum;
}

bool Chain::has_area() const {
  const Vec2 start = edges.front().from;
  Vec2 longest;
  for (const Edge& edge : edges) {
    if (length_squared(edge.from - start) > length_squared(longest)) longest = edge.from - start;
  }
  const double error = 4 * epsilon * (length(start) + length(longest));
  const Vec2 along = normalize_or(longest, {});
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    return std::fabs(cross(along, edge.from - start)) > error || edge.sagitta() > error;
  });
}

Bounds Chain::bounds() const {
  Bounds all;
  for (const Edge& edge : edges) all.include(edge.bounds());
  return all;
}

bool Chain::encloses(Vec2 point) const {
  return std::ranges::count_if(edges, [&](const Edge& it) { return it.crosses_ray(point); }) % 2 ==
         1;
}

void Chain::reverse() {
  std::reverse(edges.begin(), edges.end() - 1);
  for (Edge& edge : edges) edge = edge.reversed();
}

std::vector<Chain> chains_of(const Shape& shape) {
  if (const auto* segment = std::get_if<Segment>(&shape))
    return chains_in(Polyline{{segment->from, segment->to}});
  if (const auto* box = std::get_if<Box>(&shape)) {
    const auto [a, b] = *box;
    return chains_in(Polygon{{a, {b.x, a.y}, b, {a.x, b.y}}});
  }
  if (const auto* polyline = std::get_if<Polyline>(&shape)) return chains_in(*polyline);
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return chains_in(*polygon);
  return {};
}

Shape shape_of(std::span<const Chain> chains) {
  if (std::ranges::all_of(chains, &Chain::closed)) return list_of<Polygon>(chains);
  return list_of<Polyline>(chains);
}

// Sweeps from left to right, so that a chain is tested only against those above and below it.
std::vector<std::uint32_t> nesting_of(std::span<const Chain> chains) {
  std::vector<Bounds> bounds;
  std::vector<double> areas;
  for (const Chain& chain : chains) {
    bounds.push_back(chain.bounds());
    areas.push_back(std::fabs(chain.area()));
  }
  const auto probe = [&](std::uint32_t k) { return chains[k].edges.front().from; };
  std::vector<std::uint32_t> by_probe(chains.size());
  std::iota(by_probe.begin(), by_probe.end(), 0U);
  std::ranges::sort(by_probe, {}, [&](std::uint32_t k) { return probe(k).x; });
  std::vector<std::uint32_t> around(chains.size(), none);
  for (std::uint32_t outer = 0; outer < chains.size(); ++outer) {
    auto next = std::ranges::lower_bound(by_probe, bounds[outer].low.x, {},
                                         [&](std::uint32_t k) { return probe(k).x; });
    for (; next != by_probe.end() && probe(*next).x <= bounds[outer].high.x; ++next) {
      const std::uint32_t inner = *next;
      if (areas[inner] < areas[outer] &&
          (around[inner] == none || areas[outer] < areas[around[inner]]) &&
          bounds[outer].meets({probe(inner), probe(inner)}) && chains[outer].encloses(probe(inner)))
        around[inner] = outer;
    }
  }
  return around;
}

void orient(std::span<Chain> chains, bool holes) {
  const std::vector<std::uint32_t> around =
      holes && chains.size() > 1 ? nesting_of(chains) : std::vector(chains.size(), none);
  for (std::size_t k = 0; k < chains.size(); ++k) {
    bool hole = false;
    for (std::uint32_t outer = around[k]; outer != none; outer = around[outer]) hole = !hole;
    if (chains[k].closed && (chains[k].area() > 0) != hole) chains[k].reverse();
  }
}

// Sweeps as `nesting_of` does, so that an ordinary outline does not cost all pairs.
std::optional<std::array<Vec2, 2>> find_crossing(std::span<const Chain> chains) {
  struct Listed {
    Bounds bounds;
    std::size_t chain;
    std::size_t place;
  };
  std::vector<Listed> all;
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    for (std::size_t place = 0; const Edge& edge : chains[chain].edges)
      all.push_back({edge.bounds(), chain, place++});
  }
  std::ranges::stable_sort(all, {}, [](const Listed& it) { return it.bounds.low.x; });
  for (auto a = all.begin(); a != all.end(); ++a) {
    const std::vector<Edge>& edges = chains[a->chain].edges;
    for (auto b = a + 1; b != all.end() && b->bounds.low.x <= a->bounds.high.x; ++b) {
      if (!a->bounds.meets(b->bounds)) continue;
      const Edge& own = edges[a->place];
      const Edge& other = chains[b->chain].edges[b->place];
      const bool leads = a->chain == b->chain && (a->place + 1) % edges.size() == b->place;
      const bool follows = a->chain == b->chain && (b->place + 1) % edges.size() == a->place;
      if (leads && follows) continue;
      if (leads ? cross_again(own, other) : follows ? cross_again(other, own) : own.meets(other))
        return std::array{own.from, other.from};
    }
  }
  return std::nullopt;
}

}  // namespace carom::geometry
