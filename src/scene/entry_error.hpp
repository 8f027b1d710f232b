// Says which entry of a scene an error comes from, so that a reader can point to its line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "carom/error.hpp"

namespace carom::scene {

/// "ball.2", or with a `key` "ball.2.radius".
inline std::string entry_key(std::string_view kind, std::size_t index, std::string_view key = {}) {
  std::string path = std::string(kind).append(".").append(std::to_string(index));
  if (!key.empty()) path.append(".").append(key);
  return path;
}

/// Calls `action`, and puts the entry before the key of an Error from it.
template <class Action>
void in_entry(std::string_view kind, std::size_t index, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    throw Error(error.what(), entry_key(kind, index, error.key()));
  }
}

}  // namespace carom::scene
