#include "definitions/keys.hpp"
#include "io/import/entry.hpp"
#include "io/import/read_csv.hpp"
#include "io/scene/read_bodies.hpp"

namespace carom::io {

std::vector<BallEntry> balls_of_entry(const Field& entry, const NamedFile& file,
                                      Warnings& warnings) {
  using definitions::keys_of;
  KeyList allowed = keys_without(keys_of<BallEntry>(), keys_of<Scatter>(), {"csv"});
  std::erase(allowed, "position");
  entry.allow(allowed);
  BallEntry common;
  read_properties(entry, common);
  std::optional<double> radius;
  if (entry.has("radius")) radius = common.ball.radius;
  std::vector<CsvBall> rows =
      file.read_for(entry, [&](std::string_view bytes, std::string_view source) {
        return read_csv(bytes, source, common.ball, radius, warnings);
      });
  std::vector<BallEntry> balls;
  for (CsvBall& row : rows) {
    BallEntry& added = balls.emplace_back(row.has_velocity ? BallEntry{} : common);
    added.ball = std::move(row.ball);
    if (common.speed && !common.heading) ++common.seed;  // a direction of its own for each
  }
  return balls;
}

}  // namespace carom::io
