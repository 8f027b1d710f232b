#include <array>
#include <string>

#include "io/files/input_file.hpp"
#include "snapshot/frame.hpp"
#include "target.hpp"

namespace {

std::string sound_snapshot() {
  using namespace carom;
  World world = make_world(parse_scene(R"(
    gravity = [0, -10]
    ball = [{count = 4, region = [[0, 0], [1, 1]], radius = 0.15, speed = 1, restitution = 0.2}]
    wall = [{box = [[0, 0], [1, 2]], friction = 0.3},
            {outline = "M0.1 1.8 Q0.5 1.6 0.9 1.8 M0.1 1.9 h0.1", tolerance = 0.01},
            {ellipse = {center = [3, 0], radii = [1, 0.9]}, tolerance = 0.1, solid = true},
            {segment = [[0.2, 1.5], [0.6, 1.5]], rotate = {pivot = [0.4, 1.5], rate = 1}}]
    zone = [{circle = {center = [0.5, 0.5], radius = 0.3}}])",
                                       SceneFormat::toml));
  world.advance_to(1);
  return world.snapshot();
}

}  // namespace

// The input is a list of edits to a sound snapshot, each two bytes of place and one of value. Its
// length picks the format. The result gets its right checksum, or none would pass the first check.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::array sound{
      sound_snapshot(),
      carom::io::read_file(CAROM_SOURCE_DIR "/tests/released/0.1/everything.snapshot")};
  std::string bytes = sound[size % sound.size()];
  const std::size_t body = bytes.size() - 8;
  for (std::size_t at = 0; at + 2 < size; at += 3) {
    bytes[(data[at] + 256U * data[at + 1]) % body] = static_cast<char>(data[at + 2]);
  }
  const std::uint64_t checksum = carom::snapshot::checksum(std::string_view(bytes).substr(0, body));
  for (std::size_t i = 0; i < 8; ++i) bytes[body + i] = static_cast<char>(checksum >> (8 * i));
  try {
    static_cast<void>(carom::World::restore(bytes));
  } catch (const carom::Error&) {
    return 0;
  }
  return 0;
}
