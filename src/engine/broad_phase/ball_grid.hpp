// Which balls are near one another.
//
// Promises: two balls that stay in their cells can touch only if `collect` lists each for the
// other.
#pragma once

#include <optional>

#include "engine/ball_store.hpp"
#include "geometry/periodic_box.hpp"

namespace carom::engine {

/// Balls that may be near one ball, in runs that share an image of the periodic box.
struct Neighbours {
  struct Run {
    std::size_t end = 0;
    Vec2 shift{};  ///< to add to the neighbours' positions
  };
  std::vector<std::uint32_t> balls;  ///< valid up to the last run's end; includes the ball itself
  std::vector<Run> runs;

  [[nodiscard]] std::size_t size() const { return runs.empty() ? 0 : runs.back().end; }

  template <class Visit>
  void for_each(Visit visit) const {
    std::size_t k = 0;
    for (const Run& run : runs) {
      for (; k < run.end; ++k) visit(balls[k], run.shift);
    }
  }
};

/// Where the grid is. It goes with the balls when they all fly one way, as in a long fall.
struct GridFrame {
  geometry::Parabola path{};
  double since = 0;
  bool moves = false;

  [[nodiscard]] geometry::Parabola at(double time) const {
    return {path.at(time - since), path.velocity_at(time - since), path.acceleration};
  }
  [[nodiscard]] geometry::Parabola sees(const geometry::Parabola& ball, double time) const {
    if (!moves) return ball;
    const geometry::Parabola own = at(time);
    return {ball.position - own.position, ball.velocity - own.velocity,
            ball.acceleration - own.acceleration};
  }
};

/// One grid for each class of size. A grid's outer cells reach to infinity, so no ball is ever
/// outside, and its table is folded, so empty space costs no memory. No result depends on it.
class BallGrid {
 public:
  /// Fits the cells to the balls as they are at `positions`, and enters all that are present.
  /// With `coarsen`, the cells are at least twice as large as before.
  void rebuild(BallStore& balls, std::span<const Vec2> positions,
               const std::optional<geometry::PeriodicBox>& box, bool coarsen);
  void clear(BallStore& balls);

  /// False if the grid must be rebuilt to take this ball.
  bool insert(BallStore& balls, std::uint32_t ball, Vec2 position);
  void erase(BallStore& balls, std::uint32_t ball);

  /// Edges are numbered -x, +x, -y, +y.
  void cross(BallStore& balls, std::uint32_t ball, std::uint32_t edge);

  /// Where the ball may go without leaving its cell; infinite past the outer cells.
  [[nodiscard]] geometry::Bounds room(const Body& body) const {
    const Level& level = levels_[body.level];
    const auto [x, y] = body.cell;
    return {{x > 0 ? level.origin.x + (x - overhang) * level.cell.x : -never,
             y > 0 ? level.origin.y + (y - overhang) * level.cell.y : -never},
            {x < level.last[0] ? level.origin.x + (x + 1 + overhang) * level.cell.x : never,
             y < level.last[1] ? level.origin.y + (y + 1 + overhang) * level.cell.y : never}};
  }

  /// For an interior cell: the edge of that room that lies ahead on each axis.
  [[nodiscard]] Vec2 corner_ahead(std::array<std::int32_t, 2> cell, bool right, bool up) const {
    const Level& level = levels_.front();
    constexpr std::array<double, 2> edge{-overhang, 1 + overhang};
    return {level.origin.x + (cell[0] + edge[right ? 1 : 0]) * level.cell.x,
            level.origin.y + (cell[1] + edge[up ? 1 : 0]) * level.cell.y};
  }

  /// All that the ball could touch while it and they stay in their cells.
  void collect(const BallStore& balls, std::uint32_t ball, Neighbours& found) const;

  /// Whether those are just the balls of its own cell and the eight around it.
  [[nodiscard]] bool interior(const Body& body) const {
    return body.in_grid && static_cast<std::uint32_t>(body.cell[0] - 1) < interior_[0] &&
           static_cast<std::uint32_t>(body.cell[1] - 1) < interior_[1];
  }

  /// Calls visit(first ball or `none`) for the nine cells around an interior one.
  template <class Visit>
  void for_heads(std::array<std::int32_t, 2> cell, Visit visit) const {
    const Level& level = levels_.front();
    const auto [x, y] = cell;
    const std::array<std::size_t, 3> columns{level.slot(x - 1, 0), level.slot(x, 0),
                                             level.slot(x + 1, 0)};
    const std::array<const std::uint32_t*, 3> rows{level.row(y - 1), level.row(y),
                                                   level.row(y + 1)};
    for (const std::uint32_t* row : rows) {
      for (const std::size_t column : columns) visit(row[column]);
    }
  }

  /// Likewise for the three of them that lie beyond an edge.
  template <class Visit>
  void for_heads_beyond(std::array<std::int32_t, 2> cell, std::uint32_t edge, Visit visit) const {
    const Level& level = levels_.front();
    const int ahead = 2 * static_cast<int>(edge % 2) - 1;
    const int vertical = static_cast<int>(edge / 2);
    const int x = cell[0] + ahead * (1 - vertical);
    const int y = cell[1] + ahead * vertical;
    const std::array<std::uint32_t, 3> heads{
        level.heads[level.slot(x - vertical, y - 1 + vertical)], level.heads[level.slot(x, y)],
        level.heads[level.slot(x + vertical, y + 1 - vertical)]};
    for (const std::uint32_t head : heads) visit(head);
  }

  /// Puts the first balls of those nine cells, or of the three beyond an edge that was `crossed`,
  /// at the front of `found`, with room for the rest. Gives their number.
  std::size_t list_heads(std::array<std::int32_t, 2> cell, std::uint32_t crossed,
                         Neighbours& found) const {
    if (found.balls.size() <= size_) found.balls.resize(size_ + 1);
    std::size_t end = 0;
    const auto list = [&end, listed = found.balls.data()](std::uint32_t head) {
      listed[end] = head;
      end += static_cast<std::size_t>(head != none);
    };
    crossed == none ? for_heads(cell, list) : for_heads_beyond(cell, crossed, list);
    return end;
  }

  /// All that reach into `bounds`.
  void collect(const BallStore& balls, const geometry::Bounds& bounds, Neighbours& found) const;

  void prefetch_cells(const Body& body) const {
    const Level& level = levels_.front();
    const std::size_t column = level.slot(body.cell[0], 0);
    for (int row = -1; row <= 1; ++row) prefetch(level.row(body.cell[1] + row) + column);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  /// What the cells of the smallest balls cover, but for the reach of the outer ones, and their
  /// size.
  [[nodiscard]] std::pair<geometry::Bounds, double> extent() const {
    const Level& level = levels_.front();
    const Vec2 size{level.cell.x * (level.last[0] + 1), level.cell.y * (level.last[1] + 1)};
    return {{level.origin, level.origin + size}, std::max(level.cell.x, level.cell.y)};
  }
  /// No ball in it is larger.
  [[nodiscard]] double largest_radius() const {
    double largest = 0;
    for (const Level& level : levels_) largest = std::max(largest, level.radius);
    return largest;
  }

  void write_cache(snapshot::Writer& out, const BallStore& balls) const;
  /// Into an empty grid.
  void read_cache(snapshot::Reader& in, BallStore& balls);
  void validate(const BallStore& balls) const;

 private:
  static constexpr double overhang = tolerance::cell_overhang;

  struct Level {
    Vec2 origin{};
    Vec2 cell{};
    std::array<std::int32_t, 2> last{};
    std::array<std::uint32_t, 2> mask{};
    std::uint32_t row_shift = 0;
    double radius = 0;  ///< of its largest ball
    std::vector<std::uint32_t> heads;

    [[nodiscard]] std::size_t slot(std::int64_t x, std::int64_t y) const {
      return (static_cast<std::size_t>(x) & mask[0]) | (static_cast<std::size_t>(y) & mask[1])
                                                           << row_shift;
    }
    [[nodiscard]] const std::uint32_t* row(std::int64_t y) const { return &heads[slot(0, y)]; }
    [[nodiscard]] std::int32_t place(double coordinate, int axis) const;
    void make_table();
  };

  struct Range {
    std::array<std::int64_t, 2> low{};
    std::array<std::int64_t, 2> high{};
  };

  [[nodiscard]] Level make_level(double cell, double radius, std::size_t count,
                                 const geometry::Bounds& all, const geometry::Bounds& core) const;
  void fill(BallStore& balls, std::span<const Vec2> positions, std::span<const double> radii,
            const geometry::Bounds& all, const geometry::Bounds& core);
  [[nodiscard]] double crowding(const BallStore& balls) const;
  [[nodiscard]] bool has_cell(const BallStore& balls, std::uint32_t ball) const;
  void find_interior();
  void link(BallStore& balls, std::uint32_t ball);
  void unlink(BallStore& balls, std::uint32_t ball);
  [[nodiscard]] Range range_of(const Level& level, const geometry::Bounds& bounds) const;
  void scan(const BallStore& balls, const Level& level, const Range& range,
            Neighbours& found) const;

  std::vector<Level> levels_;
  std::optional<geometry::Bounds> wrap_;
  std::array<std::uint32_t, 2> interior_{};  // cells along each axis; none with several levels
  double base_ = 0;                          // the smallest cell
  std::size_t size_ = 0;
  std::size_t built_for_ = 0;
  bool outgrown_ = false;  // a ball has been too large for it
};

}  // namespace carom::engine
