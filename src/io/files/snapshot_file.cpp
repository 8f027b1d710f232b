#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fstream>

#include "carom/io.hpp"
#include "io/files/output_file.hpp"
#include "io/files/path_text.hpp"

namespace carom {
namespace {

// A million balls take 130 MB. The limit is for a stream that never ends.
constexpr std::uint64_t largest_snapshot = std::uint64_t{1} << 34U;

}  // namespace

void save_snapshot(const World& world, const std::filesystem::path& path, std::string_view note) {
  io::OutputFile file(path);
  file.write(world.snapshot(note));
  file.commit();
}

World load_snapshot(const std::filesystem::path& path, std::string* note) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::string block(std::size_t{1} << 16U, '\0');
  // Another kind of file shows in its first block.
  while (file && (bytes.empty() || bytes.starts_with("Carom")) && bytes.size() < largest_snapshot) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (!file.is_open() || file.bad())
    throw Error("cannot read " + io::name_of(path) + ": " + std::strerror(errno));
  try {
    return World::restore(bytes, note);
  } catch (const Error& error) {
    throw Error(io::name_of(path) + ": " + error.what());
  }
}

}  // namespace carom
