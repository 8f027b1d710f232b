/// Scene files. docs/scene-format.md lists their keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

enum class SceneFormat : std::uint8_t { toml, json };

/// What an import skipped or assumed, each with its file and line. Readers append to it.
using Warnings = std::vector<std::string>;

/// Reads a scene file. The extension .toml or .json gives the format; without either, the content
/// does. Throws `Error` with the file, the line and what is allowed; its `key()` is dotted, such
/// as "ball.2.radius". Whether the bodies fit together is checked by `make_world`.
/// Entries that name an SVG or CSV file become plain walls and balls.
Scene load_scene(const std::filesystem::path& path, Warnings* warnings = nullptr);

/// As `load_scene`, from text. `source` stands for the file's name in messages.
/// It opens no file, and so refuses entries that name one.
Scene parse_scene(std::string_view text, SceneFormat format, std::string_view source = "scene");

/// Text that `parse_scene` reads back to an equal scene. Values without effect are left out: a
/// velocity beside `speed`, a heading without it, and a position beside `scatter`.
/// Throws `Error` for a scene that could not be read back.
std::string to_text(const Scene& scene, SceneFormat format);

/// Writes JSON if the extension is .json, and otherwise TOML. An existing file is replaced only
/// by a whole one. Throws `Error` for a bad scene or path, and `std::system_error` if writing
/// fails, as on a full disk.
void save_scene(const Scene& scene, const std::filesystem::path& path);

/// What becomes of a drawing's shapes that have no fill and no stroke. A warning names them.
enum class Unpainted { keep, skip };

/// A unit of a drawing is that of its page's width, such as mm or px. Its y is turned up.
struct SvgOptions {
  double scale = 1;  ///< the scene's units in one unit of the drawing
  Vec2 offset{};     ///< where the page's bottom left corner goes
  /// How far a wall may stray from its curve, in the scene's units. Unset: as for `make_outline`,
  /// by the page's longer side.
  std::optional<double> tolerance{};
  Unpainted unpainted = Unpainted::keep;
};

/// The visible paths and shapes of an SVG drawing, with unique names; docs/drawings.md gives the
/// rules. Throws `Error` with the file and the line.
std::vector<Wall> load_svg_walls(const std::filesystem::path& path, const SvgOptions& options = {},
                                 Warnings* warnings = nullptr);

/// Names for the columns of a CSV file: a list in the columns' order, or else picks by title.
struct CsvColumns {
  struct Pick {
    std::string name;
    std::string title;  ///< empty if no column is to give `name`
  };
  std::vector<std::string> in_order{};  ///< "_" or "" skips a column
  std::vector<Pick> by_title{};
};

/// A ball for each row of a CSV file. `defaults` gives what a row leaves out; without it, each row
/// needs a radius. Throws likewise.
std::vector<Ball> load_csv_balls(const std::filesystem::path& path,
                                 const std::optional<Ball>& defaults = {},
                                 Warnings* warnings = nullptr, const CsvColumns& columns = {});

/// `World::snapshot` and `World::restore` with a file, which is replaced only by a whole one.
/// They throw as `save_scene` and `load_scene` do.
void save_snapshot(const World& world, const std::filesystem::path& path,
                   std::string_view note = {});
World load_snapshot(const std::filesystem::path& path, std::string* note = nullptr);

}  // namespace carom
