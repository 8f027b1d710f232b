#include "io/scene/scene_text.hpp"

#include <new>

#include "definitions/memory.hpp"
#include "io/scene/degrees.hpp"
#include "io/scene/scene_tree.hpp"
#include "io/scene/wrap_doubts.hpp"
#include "io/text/decode.hpp"
#include "io/text/text.hpp"

namespace carom::io {

SceneText::SceneText(std::string_view bytes, std::optional<SceneFormat> format,
                     std::string_view source, Imports* imports)
    : source_(source) {
  try {
    const std::string text = decode_text(bytes, source);
    const bool json = format ? *format == SceneFormat::json : trim(text).starts_with('{');
    tree_ = json ? parse_json(text, source) : parse_toml(text, source);
    try {
      scene_ = read_scene(tree_, imports, origins_);
    } catch (const Error& error) {
      throw error_at(source_, line_of(tree_, error.key()), error.what(), error.key());
    }
  } catch (const std::bad_alloc&) {
    tree_ = {};
    const double had = definitions::memory_at_hand(1e15);
    throw error_at(source_, 0, "reading it needs " + definitions::memory_ran_out(had));
  }
}

Warnings SceneText::warnings() const {
  Warnings all = degree_warnings(tree_, source_);
  if (const auto doubt = doubt_about_wrap(scene_)) all.emplace_back(locate(*doubt).what());
  return all;
}

Error SceneText::locate(const Error& error) const {
  const std::string key = origins_.key_in_file(error.key());
  return error_at(source_, line_of(tree_, key), error.what(), key);
}

}  // namespace carom::io

namespace carom {

Scene parse_scene(std::string_view text, SceneFormat format, std::string_view source) {
  return io::SceneText(text, format, source).scene();
}

std::string to_text(const Scene& scene, SceneFormat format) {
  const io::Node tree{io::write_scene(scene)};
  io::read_scene(tree);  // never write what would be refused on reading
  const auto& root = std::get<io::Table>(tree.value);
  std::string text = format == SceneFormat::json ? io::print_json(root) : io::print_toml(root);
  io::check_size(text.size(), "the scene's text");
  return text;
}

}  // namespace carom
