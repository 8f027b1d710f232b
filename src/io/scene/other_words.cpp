#include "io/scene/other_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/text/text.hpp"

namespace carom::io {
namespace {

struct OtherWords {
  std::string_view key;
  std::string_view words;   ///< each between spaces, in lower case and without underscores
  std::string_view note{};  ///< where the value must change too
};

constexpr auto other_words = std::to_array<OtherWords>({
    {"restitution",
     " elasticity bounciness bounce bouncy e cor coefficientofrestitution restitutioncoefficient "},
    {"linear_drag", " damping lineardamping lineardamp drag airdrag airresistance frictionair ",
     "It is a rate, and 0 is no drag"},
    {"friction", " mu roughness staticfriction dynamicfriction kineticfriction frictionstatic "},
    {"rolling_resistance", " rollingfriction "},
    {"velocity", " vel v v0 linearvelocity linvel initialvelocity "},
    {"velocity", " vx vy ", "It is [vx, vy]"},
    {"position", " pos location center centre origin translation "},
    {"position", " x y ", "It is [x, y]"},
    {"center", " pos position origin "},
    {"pivot", " center centre origin anchor "},
    {"radius", " r size "},
    {"radius", " diameter ", "It is half the diameter"},
    {"mass", " m weight "},
    {"temperature", " temp kt "},
    {"charge", " q "},
    {"magnetic_field", " b bz bfield "},
    {"spin", " angularvelocity angvel omega "},
    {"rate", " angularvelocity angvel omega speed "},
    {"angular_frequency", " omega "},
    {"angular_frequency", " frequency freq period ", "It is 2 pi over the period"},
    {"inertia_factor", " moment inertia momentofinertia ", "It is the moment over m r^2"},
    {"heading", " direction dir "},
    {"angle", " rotation orientation "},
    {"from", " start startangle "},
    {"to", " end endangle "},
    {"name", " id label "},
    {"count", " n number num "},
    {"thickness", " width "},
    {"box", " rect rectangle "},
    {"segment", " edge "},
    {"polyline", " chain "},
    {"polygon", " poly vertices "},
    {"layers", " category categories categorybits collisionlayer ", "It lists layer numbers"},
    {"collides_with", " mask maskbits collisionmask ", "It lists layer numbers"},
    {"gravity", " g ", "It is [x, y]"},
    {"until", " duration time tmax tend endtime maxtime "},
    {"until", " dt timestep fps substeps ", "Carom needs no time step, only an end"},
    {"ball", " body bodies particle particles "},
    {"wall", " obstacle obstacles boundary "},
    {"zone", " sensor sensors trigger triggers "},
});

// linearDamping and linear_damping are one word.
std::string as_listed(std::string_view word) {
  std::string bare = lower_case(word);
  std::erase_if(bare, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return " " + bare + " ";
}

}  // namespace

std::optional<std::string> advice_on_word(std::string_view word,
                                          std::span<const std::string_view> known) {
  const std::string listed = as_listed(word);
  for (const auto& [key, words, note] : other_words) {
    if (words.find(listed) == std::string_view::npos) continue;
    if (std::ranges::find(known, key) == known.end()) continue;
    return fmt::format("did you mean \"{}\"?{}{}", key, note.empty() ? "" : " ", note);
  }
  const std::optional<std::string_view> meant = nearest(word, known);
  if (!meant) return std::nullopt;
  return fmt::format("did you mean \"{}\"?", *meant);
}

std::optional<std::string_view> usual_key_for(std::string_view word) {
  const std::string listed = as_listed(word);
  for (const OtherWords& row : other_words) {
    if (row.key == word || row.words.find(listed) != std::string_view::npos) return row.key;
  }
  return std::nullopt;
}

}  // namespace carom::io
