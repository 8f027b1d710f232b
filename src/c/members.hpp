// For each key in the table of fields, the member of carom.h that holds it.
//
// A new key needs a member of its name at the end of the C struct, and that name here. The build
// fails without either.
#pragma once

#include <string_view>
#include <tuple>

#include "carom/carom.h"
#include "definitions/fields.hpp"

namespace carom::c {

template <class Pointer>
struct Member {
  std::string_view key;
  Pointer pointer;
};

template <class Pointer>
constexpr Member<Pointer> member(std::string_view key, Pointer pointer) {
  return {key, pointer};
}

/// Each specialisation names the `Struct` of C, and has a tuple of its `members`.
template <class Definition>
struct Twin;

#define KEY(name) member(#name, &Struct::name)

template <class Struct>
inline constexpr std::tuple material_members{KEY(restitution), KEY(friction),
                                             KEY(tangential_restitution), KEY(rolling_resistance),
                                             KEY(restitution_falloff)};

template <class Struct>
inline constexpr std::tuple motion_members{KEY(velocity), KEY(oscillate), KEY(rotate), KEY(path),
                                           KEY(epoch)};

template <>
struct Twin<Ball> {
  using Struct = carom_ball;
  static constexpr auto members = std::tuple_cat(
      material_members<Struct>,
      std::tuple{KEY(name), KEY(position), KEY(velocity), KEY(radius), KEY(mass), KEY(spin),
                 KEY(inertia_factor), KEY(table_deceleration), KEY(linear_drag), KEY(layers),
                 KEY(collides_with), KEY(angle), KEY(grow), KEY(force), KEY(user_data),
                 KEY(quadratic_drag), KEY(magnus), KEY(charge)});
};

template <>
struct Twin<Wall> {
  using Struct = carom_wall;
  static constexpr auto members = std::tuple_cat(
      material_members<Struct>, motion_members<Struct>,
      std::tuple{KEY(name), member("", &Struct::shape), KEY(thickness), KEY(solid), KEY(one_way),
                 KEY(kick), KEY(layers), KEY(collides_with), KEY(user_data), KEY(temperature)});
};

template <>
struct Twin<Zone> {
  using Struct = carom_zone;
  static constexpr auto members = std::tuple_cat(
      motion_members<Struct>,
      std::tuple{KEY(name), member("", &Struct::region), KEY(absorb), KEY(max_speed), KEY(gravity),
                 KEY(table_deceleration), KEY(linear_drag), KEY(user_data), KEY(quadratic_drag),
                 KEY(magnus), KEY(magnetic_field)});
};

template <>
struct Twin<Settings> {
  using Struct = carom_settings;
  static constexpr std::tuple members{KEY(gravity),
                                      KEY(wrap),
                                      KEY(ball_collisions),
                                      KEY(on_crush),
                                      KEY(table_deceleration),
                                      KEY(linear_drag),
                                      KEY(max_impacts),
                                      KEY(max_overlap),
                                      KEY(quadratic_drag),
                                      KEY(magnus),
                                      KEY(magnetic_field),
                                      KEY(thermostat),
                                      KEY(seed),
                                      KEY(wrap_walls)};
};

// These lie inside other structs, and so cannot grow.

template <>
struct Twin<Growth> {
  using Struct = carom_growth;
  static constexpr std::tuple members{KEY(to), KEY(rate)};
};

template <>
struct Twin<Thermostat> {
  using Struct = carom_thermostat;
  static constexpr std::tuple members{KEY(temperature), KEY(rate)};
};

template <>
struct Twin<Oscillation> {
  using Struct = carom_oscillation;
  static constexpr std::tuple members{KEY(amplitude), KEY(angular_frequency), KEY(phase)};
};

template <>
struct Twin<Rotation> {
  using Struct = carom_rotation;
  static constexpr std::tuple members{KEY(pivot), KEY(rate)};
};

template <>
struct Twin<Keyframe> {
  using Struct = carom_keyframe;
  static constexpr std::tuple members{KEY(time), KEY(offset), KEY(angle)};
};

template <>
struct Twin<Path> {
  using Struct = carom_path;
  static constexpr std::tuple members{KEY(keys), KEY(pivot), KEY(repeat)};
};

template <>
struct Twin<Box> {
  using Struct = carom_box;
  static constexpr std::tuple members{KEY(corner), KEY(opposite)};
};

#undef KEY

template <class Definition>
concept Twinned = requires {
  typename Twin<Definition>::Struct;
};

/// The place of that key among the members; their number if it is not there.
template <class Definition>
constexpr std::size_t place_of(std::string_view key) {
  std::size_t place = 0;
  std::apply([&](const auto&... each) { (void)((each.key != key && ++place > 0) && ...); },
             Twin<Definition>::members);
  return place;
}

/// Calls visit(field, pointer to its member of C) for each field of the definition.
template <Twinned Definition, std::size_t index = 0, class Visit>
void for_each_twin(const Visit& visit) {
  constexpr const auto& fields = definitions::Table<Definition>::fields;
  constexpr std::size_t count = std::tuple_size_v<std::remove_cvref_t<decltype(fields)>>;
  constexpr std::size_t listed = std::tuple_size_v<decltype(Twin<Definition>::members)>;
  if constexpr (index < count) {
    constexpr std::size_t place = place_of<Definition>(std::get<index>(fields).key);
    static_assert(place < listed, "each key needs a member in carom.h, listed in c/members.hpp");
    visit(std::get<index>(fields), std::get<place>(Twin<Definition>::members).pointer);
    for_each_twin<Definition, index + 1>(visit);
  }
}

}  // namespace carom::c
