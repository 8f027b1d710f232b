#include "engine/ball_grid.hpp"

#include <bit>
#include <utility>

namespace carom::engine {
namespace {

using geometry::Bounds;
using geometry::component;

// So few balls are cheaper to check all against all.
constexpr std::size_t few = 10;
constexpr double boundless = 1e100;
constexpr double most_cells_across = 1e9;
// A cell is this much wider than a ball, which covers the overhang and near touches.
constexpr double cell_per_radius = 2.002;
constexpr double size_class = 3;
constexpr double area_per_ball = 0.65;

// The box that holds most of the points, whatever a few stragglers do.
Bounds core_of(std::vector<Vec2> points) {
  Bounds core;
  const auto outliers = static_cast<std::ptrdiff_t>(points.size() / 50);
  for (const int axis : {0, 1}) {
    const auto before = [axis](Vec2 a, Vec2 b) { return component(a, axis) < component(b, axis); };
    std::nth_element(points.begin(), points.begin() + outliers, points.end(), before);
    component(core.low, axis) = component(*(points.begin() + outliers), axis);
    std::nth_element(points.begin(), points.end() - 1 - outliers, points.end(), before);
    component(core.high, axis) = component(*(points.end() - 1 - outliers), axis);
  }
  return core;
}

// Follows the cells' lists from their heads, which stand in `found` from `begin` to `end`.
std::size_t follow(const Balls& balls, std::uint32_t* found, std::size_t begin, std::size_t end) {
  // Breadth first: few cells hold more than one ball, so the loads of a round overlap.
  const Flight* flights = balls.flights.data();
  for (std::size_t k = begin; k < end; ++k) {
    const std::uint32_t next = flights[found[k]].next;
    found[end] = next;
    end += static_cast<std::size_t>(next != none);
  }
  return end;
}

}  // namespace

std::int32_t BallGrid::Level::place(double coordinate, int axis) const {
  const double index = (coordinate - component(origin, axis)) / component(cell, axis);
  const double highest = last[static_cast<std::size_t>(axis)];
  return static_cast<std::int32_t>(index > 0 ? std::min(index, highest) : 0);
}

BallGrid::Level BallGrid::make_level(double cell, double radius, std::size_t count,
                                     const Bounds& all, const Bounds& core) const {
  Level level{.origin = all.low, .radius = radius, .heads = {}};
  for (const int axis : {0, 1}) {
    const auto at = static_cast<std::size_t>(axis);
    const double size = component(all.size(), axis);
    const double across = std::clamp(std::floor(size / cell), 1.0, most_cells_across);
    component(level.cell, axis) = wrap_ ? size / across : std::max(cell, size / across);
    level.last[at] = static_cast<std::int32_t>(across) - 1;
    const double busy = std::min(across, 1.1 * component(core.size(), axis) / cell + 4);
    level.mask[at] = std::bit_ceil(static_cast<std::uint32_t>(busy)) - 1;
  }
  while ((std::uint64_t{level.mask[0]} + 1) * (level.mask[1] + 1) > 8 * count + 16) {
    level.mask[level.mask[0] > level.mask[1] ? 0 : 1] /= 2;
  }
  level.row_shift = static_cast<std::uint32_t>(std::popcount(level.mask[0]));
  level.heads.assign(std::size_t{level.mask[1] + 1} << level.row_shift, none);
  return level;
}

void BallGrid::find_interior() {
  interior_ = {};
  if (levels_.size() != 1) return;
  const Level& level = levels_.front();
  if ((level.mask[0] & level.mask[1]) < 3 || std::min(level.last[0], level.last[1]) < 1) return;
  interior_ = {static_cast<std::uint32_t>(level.last[0] - 1),
               static_cast<std::uint32_t>(level.last[1] - 1)};
}

void BallGrid::fill(Balls& balls, std::span<const Vec2> positions, std::span<const double> radii,
                    const Bounds& all, const Bounds& core) {
  levels_.clear();
  double limit = std::max(base_ / cell_per_radius, 2 * radii[radii.size() / 2]);
  for (auto first = radii.begin(); first != radii.end();) {
    const auto end = std::upper_bound(first, radii.end(), std::max(limit, *first));
    const double radius = *(end - 1);
    const auto count = static_cast<std::size_t>(end - first);
    levels_.push_back(
        make_level(std::max(base_, cell_per_radius * radius), radius, count, all, core));
    first = end;
    if (first != radii.end()) limit = size_class * *first;
  }
  find_interior();
  size_ = 0;
  for (std::uint32_t ball = 0; ball < balls.flights.size(); ++ball) {
    if (balls.flights[ball].present) insert(balls, ball, positions[ball]);
  }
}

// How many balls share a ball's cell, on average.
double BallGrid::crowding(const Balls& balls) const {
  double pairs = 0;
  for (const std::uint32_t head : levels_.front().heads) {
    double count = 0;
    for (std::uint32_t ball = head; ball != none; ball = balls.flights[ball].next) ++count;
    pairs += count * count;
  }
  return pairs / static_cast<double>(size_);
}

void BallGrid::rebuild(Balls& balls, std::span<const Vec2> positions,
                       const std::optional<Box>& wrap, bool coarsen) {
  const double finest_before = levels_.empty() ? 0 : std::max(base_, 2 * levels_.front().radius);
  wrap_.reset();
  if (wrap) wrap_ = geometry::bounds_between(wrap->corner, wrap->opposite);
  std::vector<double> radii;
  std::vector<Vec2> points;
  Bounds all;
  for (std::uint32_t ball = 0; ball < balls.flights.size(); ++ball) {
    balls.bodies[ball].in_grid = false;
    if (!balls.flights[ball].present) continue;
    radii.push_back(balls.flights[ball].radius);
    points.push_back(positions[ball]);
    all.include(positions[ball]);
  }
  levels_.clear();
  size_ = 0;
  built_for_ = radii.size();
  if (radii.empty()) return;
  std::sort(radii.begin(), radii.end());
  const Bounds core = core_of(std::move(points));
  const double widest = std::max(core.size().x, core.size().y);
  all = wrap_ ? *wrap_ : all.grown(widest);

  const auto count = static_cast<double>(radii.size());
  const double spacing =
      std::max(std::sqrt(area_per_ball * core.size().x * core.size().y / count), widest / count);
  const bool one_cell = radii.size() <= few || radii.back() == 0 || spacing == 0;
  base_ = one_cell ? boundless : coarsen ? std::min(2 * finest_before, boundless) : spacing;
  fill(balls, positions, radii, all, core);
  if (one_cell || coarsen) return;
  // Clumps far apart need finer cells than their mean density suggests.
  for (int round = 0; round < 8 && base_ > cell_per_radius * radii[radii.size() / 2]; ++round) {
    const double crowd = crowding(balls);
    if (crowd < 5) break;
    base_ /= std::sqrt(crowd);
    fill(balls, positions, radii, all, core);
  }
}

bool BallGrid::insert(Balls& balls, std::uint32_t ball, Vec2 position) {
  const auto fits = [&](const Level& level) { return balls.flights[ball].radius <= level.radius; };
  const auto level = std::find_if(levels_.begin(), levels_.end(), fits);
  if (level == levels_.end() || size_ > 2 * built_for_ + few) return false;
  Body& body = balls.bodies[ball];
  body.level = static_cast<std::uint8_t>(level - levels_.begin());
  body.cell = {level->place(position.x, 0), level->place(position.y, 1)};
  body.in_grid = true;
  link(balls, ball);
  ++size_;
  return true;
}

void BallGrid::erase(Balls& balls, std::uint32_t ball) {
  if (!balls.bodies[ball].in_grid) return;
  unlink(balls, ball);
  balls.bodies[ball].in_grid = false;
  --size_;
}

void BallGrid::cross(Balls& balls, std::uint32_t ball, std::uint32_t edge) {
  unlink(balls, ball);
  balls.bodies[ball].cell[edge / 2] += 2 * static_cast<std::int32_t>(edge % 2) - 1;
  link(balls, ball);
}

void BallGrid::link(Balls& balls, std::uint32_t ball) {
  const Body& body = balls.bodies[ball];
  Level& level = levels_[body.level];
  balls.flights[ball].next =
      std::exchange(level.heads[level.slot(body.cell[0], body.cell[1])], ball);
}

void BallGrid::unlink(Balls& balls, std::uint32_t ball) {
  const Body& body = balls.bodies[ball];
  Level& level = levels_[body.level];
  std::uint32_t* place = &level.heads[level.slot(body.cell[0], body.cell[1])];
  while (*place != ball) place = &balls.flights[*place].next;
  *place = balls.flights[ball].next;
}

// In a wrap box the range runs on into the neighbouring images.
BallGrid::Range BallGrid::range_of(const Level& level, const Bounds& bounds) const {
  const Bounds reach = bounds.grown(level.cell * (2 * overhang)).grown(1.001 * level.radius);
  Range range;
  for (const int axis : {0, 1}) {
    const auto at = static_cast<std::size_t>(axis);
    const double across = level.last[at] + 1.0;
    const auto index = [&](Vec2 point) {
      const double place = component(point - level.origin, axis) / component(level.cell, axis);
      return static_cast<std::int64_t>(std::floor(wrap_ ? std::clamp(place, -across, 2 * across - 1)
                                                        : std::clamp(place, 0.0, across - 1)));
    };
    range.low[at] = index(reach.low);
    range.high[at] = index(reach.high);
  }
  return range;
}

void BallGrid::scan(const Balls& balls, const Level& level, const Range& range,
                    Neighbours& found) const {
  const int images = wrap_ ? 1 : 0;
  for (int image_y = -images; image_y <= images; ++image_y) {
    for (int image_x = -images; image_x <= images; ++image_x) {
      Range part;
      for (const std::size_t axis : {0U, 1U}) {
        const std::int64_t start = (axis == 0 ? image_x : image_y) * (level.last[axis] + 1LL);
        part.low[axis] = std::max<std::int64_t>(range.low[axis] - start, 0);
        part.high[axis] = std::min<std::int64_t>(
            {range.high[axis] - start, level.last[axis], part.low[axis] + level.mask[axis]});
      }
      if (part.low[0] > part.high[0] || part.low[1] > part.high[1]) continue;
      const std::size_t begin = found.size();
      if (found.balls.size() <= begin + size_) found.balls.resize(begin + size_ + 1);
      std::size_t end = begin;
      for (std::int64_t y = part.low[1]; y <= part.high[1]; ++y) {
        for (std::int64_t x = part.low[0]; x <= part.high[0]; ++x) {
          found.balls[end] = level.heads[level.slot(x, y)];
          end += static_cast<std::size_t>(found.balls[end] != none);
        }
      }
      const Vec2 period = wrap_ ? wrap_->size() : Vec2{};
      found.runs.push_back({follow(balls, found.balls.data(), begin, end),
                            {image_x * period.x, image_y * period.y}});
    }
  }
}

void BallGrid::collect(const Balls& balls, std::uint32_t ball, Neighbours& found) const {
  found.runs.clear();
  const Body& body = balls.bodies[ball];
  if (!body.in_grid) return;
  const Level& own = levels_[body.level];
  const auto [x, y] = body.cell;
  scan(balls, own, {{x - 1, y - 1}, {x + 1, y + 1}}, found);
  if (levels_.size() == 1) return;
  Bounds reach = room(body);
  if (wrap_) {
    reach = {{std::max(reach.low.x, wrap_->low.x), std::max(reach.low.y, wrap_->low.y)},
             {std::min(reach.high.x, wrap_->high.x), std::min(reach.high.y, wrap_->high.y)}};
  }
  reach = reach.grown(1.001 * balls.flights[ball].radius);
  for (const Level& level : levels_) {
    if (&level != &own) scan(balls, level, range_of(level, reach), found);
  }
}

void BallGrid::collect(const Balls& balls, const Bounds& bounds, Neighbours& found) const {
  found.runs.clear();
  for (const Level& level : levels_) scan(balls, level, range_of(level, bounds), found);
}

}  // namespace carom::engine
