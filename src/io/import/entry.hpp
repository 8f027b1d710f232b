// The entries of a scene that stand for the balls of a CSV file or the walls of an SVG file.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "carom/io.hpp"
#include "io/scene/read_bodies.hpp"

namespace carom::io {

/// The file that an entry names under `key`.
struct NamedFile {
  std::string_view key;
  std::string source;  ///< its name in messages
  std::string bytes;

  /// Gives read(bytes, source). What that throws gets a key within the entry.
  template <class Read>
  auto read_for(const Field& entry, const Read& read) const {
    try {
      return read(bytes, source);
    } catch (const Error& error) {
      throw Error(error.what(), entry.key_of(error.key().empty() ? key : error.key()));
    }
  }
};

std::vector<BallEntry> balls_of_entry(const Field& entry, const NamedFile& file,
                                      Warnings& warnings);
std::vector<DrawnWall> walls_of_entry(const Field& entry, const NamedFile& file,
                                      Warnings& warnings);

using KeyList = std::vector<std::string_view>;

inline KeyList keys_without(Keys all, Keys unwanted, KeyList extra = {}) {
  for (const std::string_view key : all) {
    if (std::ranges::find(unwanted, key) == unwanted.end()) extra.push_back(key);
  }
  return extra;
}

}  // namespace carom::io
