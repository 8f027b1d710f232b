#include "engine/broad_phase/ball_grid.hpp"

#include <bit>
#include <utility>

#include "engine/invariant.hpp"

namespace carom::engine {
namespace {

using geometry::Bounds;
using geometry::component;
using tolerance::boundless;

// So few balls are cheaper to check all against all.
constexpr std::size_t few_balls = 10;
constexpr double most_cells_across = 1e9;
// A cell is this much wider than a ball, which covers the overhang and near touches.
constexpr double cell_per_radius = 2 * tolerance::radius_padding;
// The rest only tune the speed. A level's largest ball is at most this many times its smallest.
constexpr double size_class = 3;
// A cell has this share of the area that each ball has on average.
constexpr double area_per_ball = 0.65;
// Cells are made finer while a ball shares its cell with this many on average.
constexpr double most_crowding = 5;
// After a ball was too large for the grid, it has room for one that is larger by this factor.
constexpr double headroom = 1.25;
// One ball in this many may lie outside the area that the table is sized for.
constexpr std::size_t stragglers = 50;

// The table has at most this many heads; cells beyond them share one.
std::uint64_t most_heads(std::uint64_t balls) { return 8 * balls + 16; }

// The box that holds most of the points, whatever a few_balls stragglers do.
Bounds core_of(std::vector<Vec2> points) {
  Bounds core;
  const auto outliers = static_cast<std::ptrdiff_t>(points.size() / stragglers);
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
std::size_t follow(const BallStore& balls, std::uint32_t* found, std::size_t begin,
                   std::size_t end) {
  // Breadth first: few cells hold more than one ball, so the loads of a round overlap.
  const Flight* flights = balls.flights();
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

void BallGrid::Level::make_table() {
  row_shift = static_cast<std::uint32_t>(std::popcount(mask[0]));
  heads.assign(std::size_t{mask[1] + 1} << row_shift, none);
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
  while ((std::uint64_t{level.mask[0]} + 1) * (level.mask[1] + 1) > most_heads(count)) {
    level.mask[level.mask[0] > level.mask[1] ? 0 : 1] /= 2;
  }
  level.make_table();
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

void BallGrid::fill(BallStore& balls, std::span<const Vec2> positions,
                    std::span<const double> radii, const Bounds& all, const Bounds& core) {
  levels_.clear();
  double limit = std::max(base_ / cell_per_radius, 2 * radii[radii.size() / 2]);
  for (auto first = radii.begin(); first != radii.end();) {
    const auto end = std::upper_bound(first, radii.end(), std::max(limit, *first));
    const double radius = *(end - 1) * (outgrown_ && end == radii.end() ? headroom : 1);
    const auto count = static_cast<std::size_t>(end - first);
    levels_.push_back(
        make_level(std::max(base_, cell_per_radius * radius), radius, count, all, core));
    first = end;
    if (first != radii.end()) limit = size_class * *first;
  }
  find_interior();
  size_ = 0;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (balls.flight(ball).present()) insert(balls, ball, positions[ball]);
  }
}

// How many balls share a ball's cell, on average.
double BallGrid::crowding(const BallStore& balls) const {
  double pairs = 0;
  for (const std::uint32_t head : levels_.front().heads) {
    double count = 0;
    for (std::uint32_t ball = head; ball != none; ball = balls.flight(ball).next) ++count;
    pairs += count * count;
  }
  return pairs / static_cast<double>(size_);
}

void BallGrid::rebuild(BallStore& balls, std::span<const Vec2> positions,
                       const std::optional<geometry::PeriodicBox>& box, bool coarsen) {
  const double finest_before = levels_.empty() ? 0 : std::max(base_, 2 * levels_.front().radius);
  wrap_.reset();
  if (box) wrap_ = box->bounds();
  std::vector<double> radii;
  std::vector<Vec2> points;
  Bounds all;
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    balls.body(ball).in_grid = 0;
    if (!balls.flight(ball).present()) continue;
    radii.push_back(balls.widest(ball));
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
  const bool one_cell = radii.size() <= few_balls || radii.back() == 0 || spacing == 0;
  base_ = one_cell ? boundless : coarsen ? std::min(2 * finest_before, boundless) : spacing;
  fill(balls, positions, radii, all, core);
  if (one_cell || coarsen) return;
  // Clumps far apart need finer cells than their mean density suggests.
  for (int round = 0; round < 8 && base_ > cell_per_radius * radii[radii.size() / 2]; ++round) {
    const double crowd = crowding(balls);
    if (crowd < most_crowding) break;
    base_ /= std::sqrt(crowd);
    fill(balls, positions, radii, all, core);
  }
}

void BallGrid::clear(BallStore& balls) {
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) balls.body(ball).in_grid = 0;
  *this = {};
}

bool BallGrid::insert(BallStore& balls, std::uint32_t ball, Vec2 position) {
  const auto fits = [&](const Level& level) { return balls.widest(ball) <= level.radius; };
  const auto level = std::find_if(levels_.begin(), levels_.end(), fits);
  outgrown_ = outgrown_ || (level == levels_.end() && built_for_ > few_balls);
  if (level == levels_.end() || size_ > 2 * built_for_ + few_balls) return false;
  Body& body = balls.body(ball);
  body.level = static_cast<std::uint8_t>(level - levels_.begin());
  body.cell = {level->place(position.x, 0), level->place(position.y, 1)};
  body.in_grid = 1;
  link(balls, ball);
  ++size_;
  return true;
}

void BallGrid::erase(BallStore& balls, std::uint32_t ball) {
  if (!balls.body(ball).in_grid) return;
  unlink(balls, ball);
  balls.body(ball).in_grid = 0;
  --size_;
}

void BallGrid::cross(BallStore& balls, std::uint32_t ball, std::uint32_t edge) {
  assert(balls.body(ball).in_grid && edge < 4);
  unlink(balls, ball);
  balls.body(ball).cell[edge / 2] += 2 * static_cast<std::int32_t>(edge % 2) - 1;
  link(balls, ball);
}

void BallGrid::link(BallStore& balls, std::uint32_t ball) {
  const Body& body = balls.body(ball);
  Level& level = levels_[body.level];
  balls.next_in_cell(ball) =
      std::exchange(level.heads[level.slot(body.cell[0], body.cell[1])], ball);
}

void BallGrid::unlink(BallStore& balls, std::uint32_t ball) {
  const Body& body = balls.body(ball);
  Level& level = levels_[body.level];
  std::uint32_t* place = &level.heads[level.slot(body.cell[0], body.cell[1])];
  while (*place != ball) place = &balls.next_in_cell(*place);
  *place = balls.flight(ball).next;
}

// In a wrap box the range runs on into the neighbouring images.
BallGrid::Range BallGrid::range_of(const Level& level, const Bounds& bounds) const {
  const Bounds reach =
      bounds.grown(level.cell * (2 * overhang)).grown(tolerance::radius_padding * level.radius);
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

void BallGrid::scan(const BallStore& balls, const Level& level, const Range& range,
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

void BallGrid::collect(const BallStore& balls, std::uint32_t ball, Neighbours& found) const {
  found.runs.clear();
  const Body& body = balls.body(ball);
  if (!body.in_grid) return;
  if (interior(body)) {
    const std::size_t heads = list_heads(body.cell, none, found);
    return found.runs.push_back({follow(balls, found.balls.data(), 0, heads), {}});
  }
  const Level& own = levels_[body.level];
  const auto [x, y] = body.cell;
  scan(balls, own, {{x - 1, y - 1}, {x + 1, y + 1}}, found);
  if (levels_.size() == 1) return;
  Bounds reach = room(body);
  if (wrap_) reach = reach.within(*wrap_);
  reach = reach.grown(tolerance::radius_padding * balls.widest(ball));
  for (const Level& level : levels_) {
    if (&level != &own) scan(balls, level, range_of(level, reach), found);
  }
}

void BallGrid::collect(const BallStore& balls, const Bounds& bounds, Neighbours& found) const {
  found.runs.clear();
  for (const Level& level : levels_) scan(balls, level, range_of(level, bounds), found);
}

void BallGrid::write_cache(snapshot::Writer& out, const BallStore& balls) const {
  out.put(std::uint64_t{built_for_}, base_, outgrown_, wrap_.has_value());
  if (wrap_) out.put(wrap_->low, wrap_->high);
  out.put_count(levels_.size());
  for (const Level& level : levels_) {
    out.put(level.origin, level.cell, level.last[0], level.last[1], level.mask[0], level.mask[1],
            level.radius);
  }
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    const Body& body = balls.body(ball);
    out.put(body.in_grid != 0);
    if (body.in_grid) out.put(static_cast<std::uint8_t>(body.level), body.cell[0], body.cell[1]);
  }
}

void BallGrid::read_cache(snapshot::Reader& in, BallStore& balls) {
  const auto built_for = in.next<std::uint64_t>();
  in.get(base_, outgrown_);
  ensure(built_for <= balls.size() && base_ >= 0, "the grid was built for the balls");
  built_for_ = static_cast<std::size_t>(built_for);
  if (in.next<bool>()) wrap_ = Bounds{in.next<Vec2>(), in.next<Vec2>()};
  levels_.resize(in.count(sizeof(Bounds)));
  ensure(levels_.size() <= 256, "a level's number fits in a ball's record");
  for (Level& level : levels_) {
    in.get(level.origin, level.cell, level.last[0], level.last[1], level.mask[0], level.mask[1],
           level.radius);
    const std::uint64_t columns = std::uint64_t{level.mask[0]} + 1;
    const std::uint64_t rows = std::uint64_t{level.mask[1]} + 1;
    ensure(std::has_single_bit(columns) && std::has_single_bit(rows) &&
               columns <= most_heads(built_for) / rows &&
               std::min(level.last[0], level.last[1]) >= 0 &&
               std::max(level.last[0], level.last[1]) < most_cells_across &&
               std::min(level.cell.x, level.cell.y) > 0 &&
               std::isfinite(norm1(level.origin) + norm1(level.cell)),
           "a level has cells and a table");
    level.make_table();
  }
  find_interior();
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
    if (!in.next<bool>()) continue;
    Body& body = balls.body(ball);
    body.in_grid = 1;
    body.level = in.next<std::uint8_t>();
    in.get(body.cell[0], body.cell[1]);
    ensure(has_cell(balls, ball), "a ball's cell exists");
    link(balls, ball);
    ++size_;
  }
}

bool BallGrid::has_cell(const BallStore& balls, std::uint32_t ball) const {
  const Body& body = balls.body(ball);
  return balls.flight(ball).present() && body.level < levels_.size() &&
         std::min(body.cell[0], body.cell[1]) >= 0 && body.cell[0] <= levels_[body.level].last[0] &&
         body.cell[1] <= levels_[body.level].last[1];
}

void BallGrid::validate(const BallStore& balls) const {
  std::size_t linked = 0;
  for (const Level& level : levels_) {
    for (std::size_t slot = 0; slot < level.heads.size(); ++slot) {
      for (std::uint32_t ball = level.heads[slot]; ball != none; ball = balls.flight(ball).next) {
        const Body& body = balls.body(ball);
        ensure(++linked <= size_ && body.in_grid && has_cell(balls, ball) &&
                   &levels_[body.level] == &level && level.slot(body.cell[0], body.cell[1]) == slot,
               "a cell lists its own balls");
        ensure(balls.widest(ball) <= level.radius, "a ball fits its level");
      }
    }
  }
  ensure(linked == size_, "the grid's balls are counted");
}

}  // namespace carom::engine
