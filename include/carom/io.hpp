/// Scene files. docs/scene-format.md lists their keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "carom/scene.hpp"

namespace carom {

enum class SceneFormat : std::uint8_t { toml, json };

/// Reads a scene file. The extension .toml or .json gives the format; without either, the content
/// does. Throws `Error` with the file, the line and what is allowed; its `key()` is dotted, such
/// as "ball.2.radius". Whether the bodies fit together is checked by `make_world`.
Scene load_scene(const std::filesystem::path& path);

/// As `load_scene`, from text. `source` stands for the file's name in messages.
Scene parse_scene(std::string_view text, SceneFormat format, std::string_view source = "scene");

/// Text that `parse_scene` reads back to an equal scene. Values without effect are left out: a
/// velocity beside `speed`, a heading without it, and a position beside `scatter`.
/// Throws `Error` for a scene that could not be read back.
std::string to_text(const Scene& scene, SceneFormat format);

/// Writes JSON if the extension is .json, and otherwise TOML. An existing file is replaced only
/// by a whole one. Throws `Error` for a bad scene or path, and `std::system_error` if writing
/// fails, as on a full disk.
void save_scene(const Scene& scene, const std::filesystem::path& path);

/// `World::snapshot` and `World::restore` with a file, which is replaced only by a whole one.
/// They throw as `save_scene` and `load_scene` do.
void save_snapshot(const World& world, const std::filesystem::path& path,
                   std::string_view note = {});
World load_snapshot(const std::filesystem::path& path, std::string* note = nullptr);

}  // namespace carom
