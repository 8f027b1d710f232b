// Structs that may grow at their end, and so are passed with the size that the caller knows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>

#include "c/guard.hpp"

namespace carom::c {

/// What a struct was when it was first released. No caller can know less of it.
struct Origin {
  const char* name;
  std::size_t size;
};

template <class Struct>
inline constexpr Origin origin{};

#define CAROM_FIRST_ENDED_WITH(Struct, member)                 \
  template <>                                                  \
  inline constexpr Origin origin<Struct> {                     \
#Struct, offsetof(Struct, member) + sizeof(Struct::member) \
  }

// Never change these.
CAROM_FIRST_ENDED_WITH(carom_ball, user_data);
CAROM_FIRST_ENDED_WITH(carom_wall, user_data);
CAROM_FIRST_ENDED_WITH(carom_zone, user_data);
CAROM_FIRST_ENDED_WITH(carom_settings, max_overlap);
CAROM_FIRST_ENDED_WITH(carom_event, other_velocity);
CAROM_FIRST_ENDED_WITH(carom_advance_options, min_impulse);
CAROM_FIRST_ENDED_WITH(carom_state, wraps_y);
CAROM_FIRST_ENDED_WITH(carom_energy, lost);
CAROM_FIRST_ENDED_WITH(carom_momentum, lost);
CAROM_FIRST_ENDED_WITH(carom_contact, force);
CAROM_FIRST_ENDED_WITH(carom_cast_options, ignore);
CAROM_FIRST_ENDED_WITH(carom_hit, normal);
CAROM_FIRST_ENDED_WITH(carom_predict_options, every);
CAROM_FIRST_ENDED_WITH(carom_forecast, point_count);

[[noreturn]] inline void refuse_size(std::size_t size, const char* name, std::size_t own) {
  throw Misuse(
      "a size of " + std::to_string(size) + " is not that of " + name + ", which is " +
      std::to_string(own) +
      (size > own ? "; give the size of one, from a header no newer than the library" : ""));
}

template <class Struct>
void check_size(std::size_t size) {
  static_assert(origin<Struct>.size > 0, "list this struct above");
  if (size < origin<Struct>.size || size > sizeof(Struct))
    refuse_size(size, origin<Struct>.name, sizeof(Struct));
}

/// The caller's struct, with the members that it does not know taken from `rest`.
template <class Struct>
Struct read_sized(const Struct* given, std::size_t size, Struct rest) {
  not_null(given, origin<Struct>.name);
  check_size<Struct>(size);
  std::memcpy(&rest, given, size);
  return rest;
}

/// Writes item `index` of an array whose items have the caller's size.
template <class Struct>
void write_sized(const Struct& value, Struct* target, std::size_t size, std::size_t index = 0) {
  not_null(target, origin<Struct>.name);
  check_size<Struct>(size);
  if (size == sizeof value) {
    target[index] = value;  // several times as fast in WebAssembly
  } else {
    std::memcpy(reinterpret_cast<std::byte*>(target) + index * size, &value, size);
  }
}

/// A limit of 64 bits, where a size may have 32.
inline std::size_t clamped(std::uint64_t limit) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(limit, SIZE_MAX));
}

}  // namespace carom::c
