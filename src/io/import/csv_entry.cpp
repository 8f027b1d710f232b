#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/read_csv.hpp"
#include "io/scene/read_bodies.hpp"

namespace carom::io {
namespace {

CsvColumns read_columns(const Field& field) {
  constexpr std::string_view wanted =
      R"(a list of names, such as ["x", "y"], or a table of titles, such as {x = "XM", y = "YM"})";
  CsvColumns columns;
  if (field.is_table()) {
    for (const auto& [name, title] : field.members(wanted)) {
      columns.by_title.push_back({name, title.text()});
    }
  } else {
    for (const Field& name : field.items(wanted)) columns.in_order.push_back(name.text());
  }
  try {
    check_columns(columns);
  } catch (const Error& error) {
    field.fail(error.what());
  }
  return columns;
}

}  // namespace

std::vector<BallEntry> balls_of_entry(const Field& entry, const NamedFile& file,
                                      Warnings& warnings) {
  using definitions::keys_of;
  KeyList allowed = keys_without(keys_of<BallEntry>(), keys_of<Scatter>(), {"csv", "columns"});
  for (const std::string_view key : {"position", "temperature", "radius_range"})
    std::erase(allowed, key);
  entry.allow(allowed);
  BallEntry common;
  read_properties(entry, common);
  std::optional<double> radius;
  if (entry.has("radius")) radius = common.ball.radius;
  CsvColumns columns;
  entry.read("columns", columns, read_columns);
  std::vector<CsvBall> rows =
      file.read_for(entry, [&](std::string_view bytes, std::string_view source) {
        return read_csv(bytes, source, common.ball, radius, warnings, columns);
      });
  std::vector<BallEntry> balls;
  for (CsvBall& row : rows) {
    if (common.density && row.ball.mass != common.ball.mass)
      entry.fail("has a density, and its file gives masses; give only one");
    BallEntry& added = balls.emplace_back(row.has_velocity ? BallEntry{} : common);
    added.ball = std::move(row.ball);
    added.density = common.density;
    if (common.speed && !common.heading) ++common.seed;  // a direction of its own for each
  }
  return balls;
}

}  // namespace carom::io
