#include "io/import/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/files/input_file.hpp"
#include "io/files/path_text.hpp"

namespace carom::io {
namespace {

// A short scene could otherwise name one large file over and over.
constexpr std::size_t max_imports = 1000;
constexpr std::size_t max_imported_bodies = 2'000'000;

template <class Body>
void append(const Field& entry, std::vector<Body> more, std::vector<Body>& bodies) {
  if (bodies.size() + more.size() > max_imported_bodies) {
    entry.fail(fmt::format("brings the scene past the limit of {} imported balls or walls",
                           max_imported_bodies));
  }
  std::ranges::move(more, std::back_inserter(bodies));
}

}  // namespace

NamedFile Importer::open(const Field& entry, std::string_view key) {
  const Field field = entry.require(key);
  const std::string name = field.text();
  if (files_.size() == max_imports) {
    field.fail(fmt::format("is past the limit of {} imported files", max_imports));
  }
  std::error_code ignored;
  std::filesystem::path path = folder_ / path_named(name);
  if (!exists(path, ignored)) {  // it may have been typed on Windows
    std::string slashed = name;
    std::ranges::replace(slashed, '\\', '/');
    path = folder_ / path_named(slashed);
  }
  if (!is_regular_file(path, ignored)) {
    field.fail(
        fmt::format("names {}, but there is no such file (the path starts at the scene's "
                    "folder)",
                    name_of(path)));
  }
  files_.push_back(path);
  NamedFile file{key, name_of(path), {}};
  file.bytes =
      file.read_for(entry, [&](std::string_view, std::string_view) { return read_file(path); });
  return file;
}

void Importer::add_csv(const Field& entry, std::vector<BallEntry>& balls) {
  append(entry, balls_of_entry(entry, open(entry, "csv"), warnings_), balls);
}

void Importer::add_svg(const Field& entry, std::vector<DrawnWall>& walls) {
  append(entry, walls_of_entry(entry, open(entry, "svg"), warnings_), walls);
}

}  // namespace carom::io
