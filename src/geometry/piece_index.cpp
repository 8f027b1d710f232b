#include "geometry/piece_index.hpp"

namespace carom::geometry {
namespace {

// These change the speed and no answer. A cell with more small items than `crowd` gets a grid of
// its own, down to the level `deepest`. A long, thin grid gets the cells of one with `most_aspect`.
constexpr double cells_per_item = 1.5;
constexpr std::size_t crowd = 16;
constexpr int deepest = 4;
constexpr double most_aspect = 16;

struct Placement {
  std::size_t cell = 0;
  const PieceIndex::Item* item = nullptr;
};

// Visits the cells of a block that the item may reach, halving the block to skip the rest.
template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion)
void rasterize(const PieceIndex::Item& item, Vec2 origin, double cell, std::array<int, 2> low,
               std::array<int, 2> high, Visit& visit) {
  const Bounds block{origin + Vec2{low[0] * cell, low[1] * cell},
                     origin + Vec2{(high[0] + 1) * cell, (high[1] + 1) * cell}};
  if (item.piece != nullptr && distance_to(*item.piece, block.center()) >
                                   tolerance::cell_reach * length(block.size()) + item.margin) {
    return;
  }
  if (low == high) return visit(low[0], low[1]);
  const std::size_t axis = high[0] - low[0] >= high[1] - low[1] ? 0 : 1;
  std::array<int, 2> first_high = high;
  std::array<int, 2> second_low = low;
  first_high[axis] = (low[axis] + high[axis]) / 2;
  second_low[axis] = first_high[axis] + 1;
  rasterize(item, origin, cell, low, first_high, visit);
  rasterize(item, origin, cell, second_low, high, visit);
}

}  // namespace

PieceIndex::PieceIndex(std::span<const Item> items, double fewest_cells)
    : fewest_cells_(fewest_cells) {
  Members members;
  for (const Item& item : items) {
    members.push_back(&item);
    items_.push_back({item.bounds, item.id});
  }
  if (members.empty()) return;
  build(members, 0);
  count_empty_rings();
}

// A chessboard distance transform, in two sweeps.
void PieceIndex::count_empty_rings() {
  const Grid& top = grids_.front();
  const int count = static_cast<int>(top.cell_at(top.last[0], top.last[1])) + 1;
  for (Cell& cell : std::span(cells_.data(), static_cast<std::size_t>(count))) {
    cell.empty_rings = cell.begin == cell.end && cell.grid == none ? count : -1;
  }
  for (const int back : {-1, 1}) {
    for (int k = 0; k < count; ++k) {
      const int place = back < 0 ? k : count - 1 - k;
      const int x = place % (top.last[0] + 1);
      const int y = place / (top.last[0] + 1);
      int& rings = cells_[top.cell_at(x, y)].empty_rings;
      for (const auto& [u, v] : {std::pair(x + back, y), std::pair(x - 1, y + back),
                                 std::pair(x, y + back), std::pair(x + 1, y + back)}) {
        if (u < 0 || v < 0 || u > top.last[0] || v > top.last[1]) continue;
        rings = std::min(rings, cells_[top.cell_at(u, v)].empty_rings + 1);
      }
    }
  }
}

// The largest empty square of cells, with each side then moved out as far as the items let it.
Bounds PieceIndex::clearing() const {
  if (grids_.empty()) return {{-never, -never}, {never, never}};
  const Grid& top = grids_.front();
  const auto cells = std::span(cells_).first(top.cell_at(top.last[0], top.last[1]) + 1);
  const auto emptiest = std::ranges::max_element(cells, {}, &Cell::empty_rings);
  if (emptiest->empty_rings < 0) return {};
  const auto place = static_cast<int>(emptiest - cells.begin());
  const int x = place % (top.last[0] + 1);
  const int y = place / (top.last[0] + 1);
  Bounds box = Bounds::around(top.bounds.low + Vec2{x + 0.5, y + 0.5} * top.cell,
                              (emptiest->empty_rings + 0.25) * top.cell);
  for (const int axis : {0, 1}) {
    const double low = std::exchange(component(box.low, axis), -never);
    const double high = std::exchange(component(box.high, axis), never);
    const Bounds strip = box.grown(-tolerance::index_padding * top.cell);
    for (const Entry& item : items_) {
      if (!item.bounds.meets(strip)) continue;
      const double from = component(item.bounds.low, axis);
      const double to = component(item.bounds.high, axis);
      if (from < low)
        component(box.low, axis) = std::max(component(box.low, axis), std::min(to, low));
      if (to > high)
        component(box.high, axis) = std::min(component(box.high, axis), std::max(from, high));
    }
  }
  return box.grown(-2 * tolerance::index_padding * top.cell);
}

std::uint32_t PieceIndex::build(const Members& members, int depth) {  // NOLINT(misc-no-recursion)
  Grid grid;
  for (const Item* item : members) grid.bounds.include(item->bounds);
  const Vec2 size = grid.bounds.size();
  const double cells =
      std::max(fewest_cells_, cells_per_item * static_cast<double>(members.size()));
  const double widest = std::max(size.x, size.y);
  grid.cell = std::max({std::sqrt(size.x * size.y / cells), widest / std::sqrt(most_aspect * cells),
                        1 / tolerance::boundless});
  grid.per_length = 1 / grid.cell;
  grid.last = {static_cast<int>(size.x / grid.cell), static_cast<int>(size.y / grid.cell)};
  grid.first_cell = cells_.size();
  cells_.resize(grid.cell_at(grid.last[0], grid.last[1]) + 1);
  const auto index = static_cast<std::uint32_t>(grids_.size());
  grids_.push_back(grid);

  std::vector<Placement> placements;
  for (const Item* item : members) {
    auto place = [&](int x, int y) { placements.push_back({grid.cell_at(x, y), item}); };
    rasterize(*item, grid.bounds.low, grid.cell, grid.place(item->bounds.low),
              grid.place(item->bounds.high), place);
  }
  std::stable_sort(placements.begin(), placements.end(),
                   [](const Placement& a, const Placement& b) { return a.cell < b.cell; });

  for (auto first = placements.begin(); first != placements.end();) {
    const std::size_t cell = first->cell;
    const auto end =
        std::find_if(first, placements.end(), [&](const Placement& p) { return p.cell != cell; });
    const auto small = [&](const Placement& p) { return norm1(p.item->bounds.size()) < grid.cell; };
    const auto smalls = static_cast<std::size_t>(std::count_if(first, end, small));
    const bool split = smalls > crowd && depth < deepest;
    Members inner;
    cells_[cell].begin = static_cast<std::uint32_t>(entries_.size());
    for (; first != end; ++first) {
      if (split && small(*first)) {
        inner.push_back(first->item);
      } else {
        entries_.push_back({first->item->bounds, first->item->id});
      }
    }
    cells_[cell].end = static_cast<std::uint32_t>(entries_.size());
    if (split) {
      const std::uint32_t child = build(inner, depth + 1);
      cells_[cell].grid = child;
    }
  }
  return index;
}

// A lower bound: to enter the area, the path must first cross every edge that it is outside of.
double PieceIndex::time_to_enter(const Parabola& path, const Bounds& area) {
  double time = 0;
  for (const int axis : {0, 1}) {
    const double above = component(path.position - area.high, axis);
    const double below = component(area.low - path.position, axis);
    const double rate = component(path.velocity, axis);
    const double pull = component(path.acceleration, axis);
    if (above > 0) time = std::max(time, closing_time(above, rate, pull));
    if (below > 0) time = std::max(time, closing_time(below, -rate, -pull));
  }
  return time;
}

}  // namespace carom::geometry
