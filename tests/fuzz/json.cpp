#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return carom::fuzz::check_reader(data, size, [](std::string_view bytes) {
    return carom::parse_scene(bytes, carom::SceneFormat::json);
  });
}
