#include "carom/io.hpp"

#include "io/files/input_file.hpp"
#include "io/files/output_file.hpp"
#include "io/files/path_text.hpp"
#include "io/files/scene_file.hpp"
#include "io/import/read_csv.hpp"
#include "io/import/read_svg.hpp"

namespace carom {

Scene load_scene(const std::filesystem::path& path, Warnings* warnings) {
  const io::SceneFile file(path);
  if (warnings != nullptr) {
    warnings->insert(warnings->end(), file.warnings().begin(), file.warnings().end());
  }
  return file.scene();
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
  const std::string text = to_text(scene, io::format_of(path).value_or(SceneFormat::toml));
  io::OutputFile file(path);
  file.write(text);
  file.commit();
}

std::vector<Wall> load_svg_walls(const std::filesystem::path& path, const SvgOptions& options,
                                 Warnings* warnings) {
  Warnings unwanted;
  Warnings& out = warnings != nullptr ? *warnings : unwanted;
  return io::walls_of(io::read_svg(io::read_file(path), io::name_of(path), options, out));
}

std::vector<Ball> load_csv_balls(const std::filesystem::path& path,
                                 const std::optional<Ball>& defaults, Warnings* warnings,
                                 const CsvColumns& columns) {
  try {
    if (!columns.in_order.empty() || !columns.by_title.empty()) io::check_columns(columns);
  } catch (const Error& error) {
    throw Error(std::string("columns ") + error.what());
  }
  Warnings unwanted;
  Warnings& out = warnings != nullptr ? *warnings : unwanted;
  std::optional<double> radius;
  if (defaults) radius = defaults->radius;
  std::vector<Ball> balls;
  for (io::CsvBall& row : io::read_csv(io::read_file(path), io::name_of(path),
                                       defaults.value_or(Ball{}), radius, out, columns)) {
    balls.push_back(std::move(row.ball));
  }
  return balls;
}

}  // namespace carom
