#include "io/endings.hpp"

#include "scene/names.hpp"

namespace carom::io {

bool Ending::failure() const {
  return !zone && name != "until" && name != "max_impacts" && name != "resting";
}

Endings::Endings(const Scene& scene) {
  for (std::size_t i = 0; i < scene.zones.size(); ++i) {
    if (!scene.zones[i].absorb) continue;
    const std::size_t place = place_of(scene::name_or_numbered(scene.zones[i].name, "zone", i));
    all_[place].zone = true;
  }
  for (const char* cause : {"resting", "until", "max_impacts", "escaped", "crushed", "invalid"}) {
    place_of(cause);
  }
}

std::size_t Endings::place_of(const std::string& name) {
  const auto [found, added] = places_.try_emplace(name, all_.size());
  if (added) all_.push_back({.name = name});
  return found->second;
}

std::size_t Endings::add(const Run& run) {
  const std::size_t place = place_of(run.ended);
  Ending& ending = all_[place];
  if (ending.count++ == 0) {
    ending.first_run = run.index;
    ending.message = run.message;
  }
  ++runs_;
  return place;
}

}  // namespace carom::io
