#include "carom/io.hpp"

#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/scene_file.hpp"
#include "io/scene_tree.hpp"

namespace carom {

Scene load_scene(const std::filesystem::path& path) { return io::SceneFile(path).scene(); }

Scene parse_scene(std::string_view text, SceneFormat format, std::string_view source) {
  return io::SceneFile(text, format, source).scene();
}

std::string to_text(const Scene& scene, SceneFormat format) {
  const io::Node tree{io::write_scene(scene)};
  io::read_scene(tree);  // never write what would be refused on reading
  const auto& root = std::get<io::Table>(tree.value);
  std::string text = format == SceneFormat::json ? io::print_json(root) : io::print_toml(root);
  io::check_size(text.size(), "the scene's text");
  return text;
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
  const std::string text = to_text(scene, io::format_of(path).value_or(SceneFormat::toml));
  io::OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace carom
