#include "io/scene/read_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "carom/curves.hpp"

namespace carom::io {
namespace {

std::pair<double, double> read_pair(const Field& field, std::string_view wanted) {
  const std::vector<Field> parts = field.items(wanted);
  if (parts.size() != 2) field.expected(wanted);
  return {parts[0].angle(), parts[1].angle()};
}

Vary read_vary(const Field& table) {
  table.allow({"key", "uniform", "normal", "sweep", "steps"});
  Vary vary{table.require("key").text()};
  const std::string_view kind = table.one_of(spread_keys);
  const Field pair = table.require(kind);
  if (kind == "sweep") {
    const auto [first, last] = read_pair(pair, "two numbers, [first, last]");
    vary.values = Sweep{first, last, table.require("steps").whole()};
  } else if (table.has("steps")) {
    table.require("steps").fail("goes with sweep; the number of random draws is ensemble.count");
  } else if (kind == "uniform") {
    const auto [low, high] = read_pair(pair, "two numbers, [low, high]");
    vary.values = Uniform{low, high};
  } else {
    const auto [mean, deviation] = read_pair(pair, "two numbers, [mean, standard deviation]");
    vary.values = Normal{mean, deviation};
  }
  return vary;
}

}  // namespace

LayerBits read_layer_bits(const Field& list) {
  LayerBits bits = 0;
  for (const Field& item : list.items("a list of layer numbers, such as [0, 2]")) {
    const double layer = item.number();
    if (layer < 0 || layer >= layer_count || layer != std::floor(layer)) {
      item.expected("a layer number from 0 to 31");
    }
    bits |= 1U << item.whole();
  }
  return bits;
}

std::size_t read_choice(const Field& field, Keys names) {
  const auto found = std::ranges::find(names, field.text());
  if (found == names.end()) {
    field.expected(fmt::format(R"("{}" or "{}")",
                               fmt::join(names.first(names.size() - 1), R"(", ")"), names.back()));
  }
  return static_cast<std::size_t>(found - names.begin());
}

Layout read_layout(const Field& field) {
  if (field.text() == "hex") return Layout::hexagonal;
  return static_cast<Layout>(read_choice(field, definitions::Choices<Layout>::names));
}

std::vector<Vary> read_varied(const Field& list) {
  std::vector<Vary> varied;
  for (const Field& table :
       list.items("a list of tables (in TOML, each headed [[ensemble.vary]])")) {
    varied.push_back(read_vary(table));
  }
  return varied;
}

template <definitions::PointList List>
void read_points(const Field& field, List& list) {
  constexpr std::string_view wanted = "a list of points, [[x, y], ...]";
  const auto read_run = [&](const std::vector<Field>& points) {
    for (const Field& point : points) {
      const std::vector<Field> parts = point.items("two numbers, [x, y]");
      if (parts.size() == 3 && parts[2].number() != 0) {
        list.bulges.resize(list.points.size());
        list.bulges.push_back(parts[2].number());
      }
      list.points.push_back(parts.size() == 3 ? Vec2{parts[0].number(), parts[1].number()}
                                              : point.vector());
    }
  };
  list = {};
  const std::vector<Field> items = field.items(wanted);
  const std::vector<Field> first = items.empty() ? items : items[0].items("two numbers, [x, y]");
  if (first.empty() || !first[0].is_list()) {
    read_run(items);
  } else {
    for (const Field& run : items) {
      if (&run != items.data()) list.starts.push_back(list.points.size());
      read_run(run.items(wanted));
    }
  }
  if (!list.bulges.empty()) list.bulges.resize(list.points.size());
}

template void read_points(const Field&, Polyline&);
template void read_points(const Field&, Polygon&);

void read_shape(const Field& table, Shape& shape) {
  static const std::vector<std::string_view> keys = [] {
    std::vector<std::string_view> all = definitions::shape_keys();
    std::erase(all, "tolerance");
    return all;
  }();
  if (table.has("path") && !table.require("path").is_table())
    table.require("path").fail("is a table of keyframes; for SVG path data, use outline");
  const std::string_view key = table.one_of(keys);
  if (key == "outline" && table.require(key).is_list())
    table.require(key).fail(
        "is SVG path data in quotes; for a list of points, use polyline or polygon");
  if (key == "outline" && table.require(key).text().ends_with(".svg"))
    table.require(key).fail("is SVG path data itself; for a file, use svg");
  if (key != "outline" && key != "ellipse") {
    if (table.has("tolerance"))
      table.require("tolerance").fail("goes with outline, ellipse or svg");
    return read_shape<>(table, shape);
  }
  CurveSource source;
  read_fields(table, source, /*whole=*/true);
  try {
    shape = source.ellipse ? make_ellipse(*source.ellipse, source.tolerance)
                           : make_outline(source.outline, source.tolerance);
  } catch (const Error& error) {
    throw Error(table.key_of(error.what()), table.key_of(error.key()));
  }
}

std::vector<Field> table_items(const Field& list, Keys keys) {
  return list.items(fmt::format("a list of {{{}}} tables", fmt::join(keys, ", ")));
}

}  // namespace carom::io
