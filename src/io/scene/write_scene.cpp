#include <utility>

#include "io/scene/scene_tree.hpp"
#include "io/scene/write_value.hpp"

namespace carom::io {
namespace {

Vec2 numbers_of(const Uniform& range) { return {range.low, range.high}; }
Vec2 numbers_of(const Normal& normal) { return {normal.mean, normal.deviation}; }
Vec2 numbers_of(const Sweep& sweep) { return {sweep.first, sweep.last}; }

}  // namespace

Node write_layer_bits(LayerBits bits) {
  List numbers;
  for (std::uint64_t layer = 0; layer < layer_count; ++layer) {
    if (((bits >> layer) & 1U) != 0) numbers.push_back({layer});
  }
  return {std::move(numbers)};
}

Node write_points(std::span<const Vec2> points, std::span<const double> bulges,
                  std::span<const std::uint64_t> starts) {
  List runs(1, Node{List{}});
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (runs.size() <= starts.size() && starts[runs.size() - 1] <= k) runs.push_back({List{}});
    List point{{points[k].x}, {points[k].y}};
    if (k < bulges.size() && bulges[k] != 0) point.push_back({bulges[k]});
    std::get<List>(runs.back().value).push_back({std::move(point)});
  }
  return starts.empty() ? std::move(runs[0]) : Node{std::move(runs)};
}

Node write_vary(const Vary& vary) {
  const Vec2 numbers =
      std::visit([](const auto& spread) { return numbers_of(spread); }, vary.values);
  Table table{{"key", {vary.key}},
              {std::string(spread_keys.at(vary.values.index())), write_value(numbers)}};
  if (const auto* sweep = std::get_if<Sweep>(&vary.values))
    table.push_back({"steps", {sweep->steps}});
  return {std::move(table)};
}

bool is_replaced(const BallEntry& entry, std::string_view key) {
  return (entry.scatter && key == "position") || (entry.radius_range && key == "radius") ||
         (entry.density && key == "mass") || key == (entry.speed ? "velocity" : "heading");
}

Table write_scene(const Scene& scene) {
  Table root{{"format", {format_version}}};
  write_fields(scene, root);
  return root;
}

}  // namespace carom::io
