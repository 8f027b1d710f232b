// Reads the lists of balls and walls, in which an entry may stand for the bodies of another file.
// These check structure only.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "carom/scene.hpp"
#include "io/scene/field.hpp"

namespace carom::io {

/// A wall of a drawing, whose name may be taken.
struct DrawnWall {
  Wall wall;
  /// Of how many sections it is made. Each takes a number, and so is a name for the wall.
  std::size_t sections = 1;
};

/// Opens the files that entries name. It is given from above, so that reading a scene needs no
/// reader of other formats.
class Imports {
 public:
  virtual ~Imports() = default;
  /// Appends the balls of an entry with the key "csv".
  virtual void add_csv(const Field& entry, std::vector<BallEntry>& balls) = 0;
  /// Likewise for "svg". The list holds the walls of all drawings so far.
  virtual void add_svg(const Field& entry, std::vector<DrawnWall>& walls) = 0;
};

/// For each body, the place in the file of the entry that gave it.
struct Origins {
  std::vector<std::size_t> balls;
  std::vector<std::size_t> walls;
  /// For the name of each later section of a drawn wall, that wall's name.
  std::map<std::string, std::string, std::less<>> sections;

  /// Makes the ensemble name the wall where it names such a section.
  void resolve_sections(Ensemble& ensemble) const;

  /// From a dotted key that counts bodies to one that counts the file's entries.
  [[nodiscard]] std::string key_in_file(const std::string& key) const;
};

/// The bodies of all the entries, in order. Without `imports`, one that names a file is refused.
std::vector<BallEntry> read_balls(const std::vector<Field>& entries, Imports* imports,
                                  Origins& origins);
std::vector<Wall> read_walls(const std::vector<Field>& entries, Imports* imports, Origins& origins);

/// These set what the table states, and need no place, radius or shape.
void read_properties(const Field& table, BallEntry& entry);
void read_properties(const Field& table, Wall& wall);

}  // namespace carom::io
