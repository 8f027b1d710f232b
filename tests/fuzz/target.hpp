// What every reader promises: it throws `Error`, or gives a scene that can be saved and read back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "carom/error.hpp"
#include "carom/io.hpp"

namespace carom::fuzz {

template <class Read>
int check_reader(const std::uint8_t* data, std::size_t size, const Read& read) {
  Scene scene;
  try {
    scene = read(std::string_view(reinterpret_cast<const char*>(data), size));
  } catch (const Error&) {
    return 0;
  }
  const SceneFormat format = size % 2 == 0 ? SceneFormat::toml : SceneFormat::json;
  if (parse_scene(to_text(scene, format), format) != scene) std::abort();
  return 0;
}

}  // namespace carom::fuzz
