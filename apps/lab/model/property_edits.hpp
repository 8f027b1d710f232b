// Changes to one key of a scene, read and checked like a scene file.
#pragma once

#include <string>

#include "properties.hpp"

namespace carom::lab {

/// The scene with one dotted key set to a value as in TOML; an empty value removes the key or the
/// list's item. Throws `Error`.
Scene with_property(const Scene& scene, Subject subject, const std::string& key,
                    const std::string& value);

/// The scene with an option switched on, or an item added, with values that suit the body and the
/// part of the world in `sight`; or with the option switched off. Throws `Error`.
Scene with_option(const Scene& scene, Subject subject, const std::string& key, bool on,
                  const Box& sight);

}  // namespace carom::lab
