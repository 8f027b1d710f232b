// The keys of one part of a scene, from the table of fields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "carom/scene.hpp"

namespace carom::lab {

/// An entry of the scene's balls, walls or zones, or the scene's own keys.
struct Subject {
  enum class Kind : std::uint8_t { scene, ball, wall, zone };
  Kind kind = Kind::scene;
  std::size_t index = 0;
  bool operator==(const Subject&) const = default;
};

struct Property {
  enum class Kind : std::uint8_t {
    numbers,  ///< one, or an x and a y; none if it is unset
    text,
    flag,
    choice,
    table,   ///< its keys follow, one level deeper
    option,  ///< a table that may be absent
    item,    ///< a table in a list
    more,    ///< the place of a list's next item
  };

  Kind kind = Kind::numbers;
  std::string key{};   ///< dotted, such as "path.keys.1.offset"
  std::string name{};  ///< its last part; for a point of a pair, the field's own name
  int depth = 0;
  bool stated = false;  ///< it differs from its default
  /// What is in effect, exactly, as in TOML but without quotes. For a choice, the options.
  std::vector<std::string> values{};
  std::size_t chosen = 0;  ///< 1 for a flag that is set, or an option that is there
  bool angle = false;
  bool fraction = false;  ///< from 0 to 1
};

std::vector<Property> properties_of(const Scene& scene, Subject subject);

}  // namespace carom::lab
