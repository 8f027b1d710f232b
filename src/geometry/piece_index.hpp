// Which fixed things lie near a place or along a path.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "geometry/approach.hpp"

namespace carom::geometry {

/// A uniform grid whose crowded cells hold grids of their own.
class PieceIndex {
 public:
  struct Item {
    std::uint32_t id = 0;
    Bounds bounds{};
    const Piece* piece = nullptr;  ///< if given, only cells near it get the item
    double margin = 0;             ///< how near
  };

  PieceIndex() = default;
  /// Many cells give a fine `clearance`; few make a walk among close things short.
  explicit PieceIndex(std::span<const Item> items, double fewest_cells = 1600);

  /// Nothing is nearer than this to the point, along either axis.
  [[nodiscard]] double clearance(Vec2 point) const {
    if (grids_.empty()) return never;
    const Grid& top = grids_.front();
    const auto [x, y] = top.place(point);
    const Vec2 below = top.bounds.low - point;
    const Vec2 above = point - top.bounds.high;
    return std::max({top.cell * cells_[top.cell_at(x, y)].empty_rings, std::max(below.x, below.y),
                     std::max(above.x, above.y)});
  }

  /// A large box that nothing enters, such as the inside of a container. It may be empty.
  [[nodiscard]] Bounds clearing() const;

  /// Calls visit(id) for all that may meet `bounds`, perhaps more than once.
  template <class Visit>
  void query(const Bounds& bounds, Visit&& visit) const {
    if (!grids_.empty()) query(grids_.front(), bounds, visit);
  }

  /// The same for bounds that may cover many cells. It never costs more than a look at each item.
  template <class Visit>
  void query_wide(const Bounds& bounds, Visit&& visit) const {
    if (grids_.empty()) return;
    const auto [left, bottom] = grids_.front().place(bounds.low);
    const auto [right, top] = grids_.front().place(bounds.high);
    if ((right - left + 1) * (top - bottom + 1) < std::ssize(items_)) return query(bounds, visit);
    for (const Entry& item : items_) {
      if (item.bounds.meets(bounds)) visit(item.id);
    }
  }

  /// Calls visit(id) for all that may come within `reach` of the path between the times `from` and
  /// `limit`, roughly in order. `visit` may lower `limit`.
  template <class Visit>
  void walk(const Parabola& path, double reach, double from, const double& limit,
            Visit&& visit) const {
    if (grids_.empty()) return;
    const Grid& top = grids_.front();
    const Bounds area = top.bounds.grown(reach);
    const double stride = std::max(top.cell, reach);
    const Vec2 pull{std::fabs(path.acceleration.x), std::fabs(path.acceleration.y)};
    const double gained = std::sqrt(0.5 * std::max(pull.x, pull.y) * stride);
    std::array<std::uint32_t, 32> seen;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    seen.fill(none);
    Vec2 here = path.at(from);
    for (double time = from; time <= limit && time < never;) {
      const Vec2 velocity = path.velocity_at(time);
      if (!area.grown(stride).meets({here, here})) {
        time = later(time, time_to_enter({here, velocity, path.acceleration}, area));
        here = path.at(time);
        continue;
      }
      const double speed = std::max(std::fabs(velocity.x), std::fabs(velocity.y)) + gained;
      const double free = clearance(here) - reach;
      if (free >= stride && speed > 0) {
        time = later(time, free / (speed + gained * std::sqrt(free / stride)));
        here = path.at(time);
        continue;
      }
      const double end = speed > 0 ? std::min(later(time, stride / speed), limit) : time;
      const Vec2 there = path.at(end);
      const Bounds swept = bounds_between(here, there)
                               .grown(pull * (0.125 * square(end - time)) + Vec2{reach, reach});
      query(top, swept, [&](std::uint32_t id) {
        if (std::exchange(seen[id % seen.size()], id) != id) visit(id);
      });
      if (speed == 0 || end >= limit) return;
      time = end;
      here = there;
    }
  }

 private:
  struct Grid {
    Bounds bounds{};
    double cell = 0;
    double per_length = 0;
    std::array<int, 2> last{};
    std::size_t first_cell = 0;

    [[nodiscard]] std::array<int, 2> place(Vec2 point) const {
      const Vec2 at = (point - bounds.low) * per_length;
      // In this order a NaN, from a path that has overflowed, gives 0.
      return {static_cast<int>(std::min(std::max(0.0, at.x), static_cast<double>(last[0]))),
              static_cast<int>(std::min(std::max(0.0, at.y), static_cast<double>(last[1])))};
    }
    [[nodiscard]] std::size_t cell_at(int x, int y) const {
      return first_cell + static_cast<std::size_t>(y * (last[0] + 1) + x);
    }
  };

  struct Cell {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t grid = none;
    int empty_rings = 0;  // of cells around this one, in the top grid
  };

  struct Entry {
    Bounds bounds{};
    std::uint32_t id = 0;
  };

  using Members = std::vector<const Item*>;

  template <class Visit>
  // NOLINTNEXTLINE(misc-no-recursion)
  void query(const Grid& grid, const Bounds& bounds, Visit&& visit) const {
    const auto [left, bottom] = grid.place(bounds.low);
    const auto [right, top] = grid.place(bounds.high);
    for (int y = bottom; y <= top; ++y) {
      for (int x = left; x <= right; ++x) {
        const Cell& cell = cells_[grid.cell_at(x, y)];
        for (std::uint32_t k = cell.begin; k < cell.end; ++k) {
          if (entries_[k].bounds.meets(bounds)) visit(entries_[k].id);
        }
        if (cell.grid != none && grids_[cell.grid].bounds.meets(bounds)) {
          query(grids_[cell.grid], bounds, visit);
        }
      }
    }
  }

  static double later(double time, double step) {
    return std::max(time + step, time * (1 + tolerance::least_advance));
  }
  static double time_to_enter(const Parabola& path, const Bounds& area);
  std::uint32_t build(const Members& members, int depth);
  void count_empty_rings();

  double fewest_cells_ = 0;
  std::vector<Grid> grids_;
  std::vector<Cell> cells_;
  std::vector<Entry> entries_;  // cell by cell
  std::vector<Entry> items_;
};

}  // namespace carom::geometry
