#include "scene/group.hpp"

namespace carom::scene {
namespace {

/// About a cell for each ball, also in an area that is long and thin.
double cell_size(Vec2 extent, double radius, double expected) {
  return std::max({2 * radius, std::sqrt(extent.x * extent.y / expected),
                   (extent.x + extent.y) / expected, std::numeric_limits<double>::min()});
}

std::size_t cell_index(double cells, std::size_t count) {
  return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(count - 1)));
}

}  // namespace

Group::Group(const Bounds& area, double radius, std::uint64_t expected)
    : area_(area),
      radius_(radius),
      rounding_(rounding_in(area)),
      cell_(cell_size(area.size(), radius, static_cast<double>(expected))),
      columns_(static_cast<std::size_t>(area.size().x / cell_) + 1),
      rows_(static_cast<std::size_t>(area.size().y / cell_) + 1),
      first_in_cell_(columns_ * rows_, none) {}

std::size_t Group::column_of(double x) const {
  return cell_index((x - area_.low.x) / cell_, columns_);
}

std::size_t Group::row_of(double y) const { return cell_index((y - area_.low.y) / cell_, rows_); }

void Group::add(Vec2 center, double radius) {
  std::uint32_t& first = first_in_cell_[row_of(center.y) * columns_ + column_of(center.x)];
  next_in_cell_.push_back(first);
  first = static_cast<std::uint32_t>(centers_.size());
  centers_.push_back(center);
  radii_.push_back(radius);
}

bool Group::overlaps(Vec2 center, double radius) const {
  const double radii = radius + radius_;
  const Bounds near = Bounds::around(center, radii);
  if (radii == 0 || !near.meets(area_)) return false;
  const std::size_t first_column = column_of(near.low.x);
  const std::size_t last_column = column_of(near.high.x);
  const std::size_t last_row = row_of(near.high.y);
  for (std::size_t row = row_of(near.low.y); row <= last_row; ++row) {
    for (std::size_t column = first_column; column <= last_column; ++column) {
      for (auto i = first_in_cell_[row * columns_ + column]; i != none; i = next_in_cell_[i]) {
        if (discs_overlap(centers_[i] - center, radius + radii_[i], rounding_)) return true;
      }
    }
  }
  return false;
}

}  // namespace carom::scene
