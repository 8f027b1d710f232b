// carom import: a drawing or a table of balls to a scene.
#include <fmt/format.h>

#include <filesystem>
#include <sstream>
#include <utility>

#include "carom/io.hpp"
#include "command.hpp"
#include "io/files/output_file.hpp"
#include "io/files/path_text.hpp"
#include "io/files/scene_file.hpp"
#include "io/import/read_csv.hpp"
#include "io/text/text.hpp"
#include "outputs.hpp"

namespace carom::cli {
namespace {

CsvColumns named_columns(const Arguments& arguments) {
  CsvColumns columns;
  if (!arguments.has("--columns")) return columns;
  std::istringstream list(arguments.text("--columns").value_or(""));
  for (std::string item; std::getline(list, item, ',');) {
    const std::size_t mark = item.find('=');
    const std::string name(io::trim(item.substr(0, mark)));
    if (mark == std::string::npos) {
      columns.in_order.push_back(name);
    } else {
      columns.by_title.push_back({name, std::string(io::trim(item.substr(mark + 1)))});
    }
  }
  if (!columns.in_order.empty() && !columns.by_title.empty()) {
    arguments.expected("--columns", "all names, as in x,y,radius, or all titles, as in x=XM,y=YM");
  }
  try {
    io::check_columns(columns);
  } catch (const Error& error) {
    throw Error(fmt::format("--columns {}", error.what()));
  }
  return columns;
}

Scene imported_scene(const Arguments& arguments, const std::filesystem::path& path,
                     Warnings& warnings) {
  const std::string extension = io::lower_case(io::name_of(path.extension()));
  const bool drawing = extension == ".svg";
  if (!drawing && extension != ".csv" && extension != ".tsv" && extension != ".txt" &&
      extension != ".dat") {
    arguments.expected("file", "an .svg drawing, or a .csv, .tsv, .txt or .dat table");
  }
  for (const std::string_view option :
       {"--scale", "--offset", "--tolerance", "--unpainted", "--radius", "--columns"}) {
    if (arguments.has(option) && drawing == (option == "--radius" || option == "--columns")) {
      throw Error(fmt::format("{} is only for {}", option, drawing ? "a table" : "a drawing"));
    }
  }
  Scene scene;
  if (drawing) {
    const std::string unpainted = arguments.text("--unpainted").value_or("keep");
    if (unpainted != "keep" && unpainted != "skip")
      arguments.expected("--unpainted", "keep or skip");
    const SvgOptions options{
        arguments.number("--scale").value_or(1), arguments.vector("--offset").value_or(Vec2{}),
        arguments.number("--tolerance"), unpainted == "skip" ? Unpainted::skip : Unpainted::keep};
    scene.walls = load_svg_walls(path, options, &warnings);
    return scene;
  }
  std::optional<Ball> defaults;
  if (const std::optional<double> radius = arguments.number("--radius"))
    defaults = Ball{.radius = *radius};
  for (Ball& ball : load_csv_balls(path, defaults, &warnings, named_columns(arguments)))
    scene.balls.push_back({std::move(ball)});
  return scene;
}

Exit import_file(const Arguments& arguments) {
  const std::filesystem::path path = io::path_named(arguments.text("file").value_or(""));
  check_outputs(arguments, path, {}, {"--out"});
  const std::optional<std::filesystem::path> target = arguments.output("--out");
  const std::optional<SceneFormat> named = target ? io::format_of(*target) : std::nullopt;
  if (target && !named && !io::is_stream(*target)) {
    arguments.expected("--out", "a .toml or .json file");
  }
  Warnings warnings;
  const Scene scene = imported_scene(arguments, path, warnings);
  for (const std::string& warning : warnings) tell("warning: " + warning);
  io::OutputFile out = target ? io::OutputFile(*target) : io::OutputFile::standard_output();
  out.write(to_text(scene, named.value_or(SceneFormat::toml)));
  out.commit();
  return Exit::done;
}

}  // namespace

Command import_command() {
  return {
      .name = "import",
      .summary = "Make a scene of the walls in an SVG drawing or the balls in a CSV table",
      .options =
          {
              {"file", "FILE", "An SVG or CSV file", true},
              {"--out", "FILE", "Write the scene to a .toml or .json file, not to standard output"},
              {"--scale", "S", "SVG: the scene's units in one unit of the page"},
              {"--offset", "X,Y", "SVG: where the page's bottom left corner goes"},
              {"--tolerance", "D", "SVG: how far a wall may stray from its curve"},
              {"--unpainted", "keep|skip",
               "SVG: what becomes of shapes with no fill and no stroke"},
              {"--radius", "R", "CSV: the radius of balls without one"},
              {"--columns", "NAMES",
               "CSV: the columns in order (x,y,radius) or by title (x=XM,y=YM)"},
          },
      .examples =
          "  carom import examples/import/board.svg --scale 0.001 --out board.toml\n"
          "  carom import examples/import/balls.csv --radius 0.008",
      .run = import_file};
}

}  // namespace carom::cli
