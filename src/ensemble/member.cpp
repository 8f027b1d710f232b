#include "ensemble/member.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "curves/source.hpp"
#include "definitions/validate.hpp"
#include "scene/check_scene.hpp"
#include "scene/entry_error.hpp"
#include "scene/expand.hpp"
#include "scene/names.hpp"

namespace carom::ensemble {
namespace {

using scene::Owner;

/// FNV-1a. A key's stream follows from its text, so that other keys can come and go.
std::uint64_t stream_of(std::string_view key) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : key) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

bool draws_at_random(const BallEntry& entry) {
  return (entry.scatter && entry.scatter->layout == Layout::random) ||
         (entry.speed && !entry.heading) || entry.temperature || entry.radius_range;
}

template <class Body>
void check_body(const std::vector<Body>& bodies, std::string_view kind, std::size_t index) {
  scene::in_entry(kind, index, [&] {
    definitions::validate(bodies[index], scene::name_or_numbered(bodies[index].name, kind, index));
  });
}

}  // namespace

Member::Member(const Scene& scene) : scene_(scene), values_(scene.ensemble->vary.size()) {
  const Ensemble& ensemble = *scene.ensemble;
  scene_.ensemble.reset();
  if (ensemble.max_impacts) scene_.settings.max_impacts = ensemble.max_impacts;
  for (const Vary& vary : ensemble.vary) {
    const scene::Number number = scene::find_number(scene_, vary.key);
    if (const auto* sweep = std::get_if<Sweep>(&vary.values)) {
      for (Varied& slower : varied_) slower.stride *= sweep->steps;
    }
    varied_.push_back({number, vary.values, {ensemble.seed, stream_of(vary.key)}});
    if (number.of_source) refitted_.insert(number.index);
    varies_surroundings_ |= number.owner != Owner::ball;
    varies_count_ |= number.owner == Owner::ball && number.whole != nullptr;
  }
  for (std::size_t i = 0; i < scene_.balls.size(); ++i) {
    BallEntry& entry = scene_.balls[i];
    if (!draws_at_random(entry)) continue;
    seeded_.push_back({&entry.seed, {geometry::Random(ensemble.seed, i).bits(entry.seed), i}});
  }
  const auto heated = [](const Wall& wall) { return wall.temperature.has_value(); };
  if (scene_.settings.thermostat || std::ranges::any_of(scene_.walls, heated)) {
    std::uint64_t& seed = scene_.settings.seed;
    seeded_.push_back({&seed, {geometry::Random(ensemble.seed, stream_of("seed")).bits(seed), 0}});
  }
}

double Member::Varied::at(std::uint64_t index) const {
  if (const auto* range = std::get_if<Uniform>(&spread)) {
    return range->low + (range->high - range->low) * random.uniform(index);
  }
  if (const auto* normal = std::get_if<Normal>(&spread)) {
    return normal->mean + normal->deviation * random.normal(index);
  }
  const auto& sweep = std::get<Sweep>(spread);
  const std::uint64_t step = index / stride % sweep.steps;
  if (step == sweep.steps - 1) return sweep.last;
  return sweep.first + (sweep.last - sweep.first) * static_cast<double>(step) /
                           static_cast<double>(sweep.steps - 1);
}

void Member::become(std::uint64_t index) {
  for (std::size_t i = 0; i < varied_.size(); ++i) {
    const scene::Number& number = varied_[i].number;
    double value = varied_[i].at(index);
    if (number.real != nullptr) {
      *number.real = value;
    } else {
      value = std::clamp(std::round(value), 0.0, 0x1p62) + 0.0;
      *number.whole = static_cast<std::uint64_t>(value);
    }
    values_[i] = value;
  }
  for (const std::size_t wall : refitted_) curves::follow_source(scene_.walls[wall].shape);
  // 53 bits pass unchanged through TOML, and through any reader of JSON.
  for (const Seeded& entry : seeded_) *entry.seed = entry.random.bits(index) >> 11;
}

bool Member::varies_body(Owner owner, std::size_t index) const {
  return std::ranges::any_of(varied_, [&](const Varied& varied) {
    return varied.number.owner == owner && varied.number.index == index;
  });
}

bool Member::varies_wall(std::size_t index) const { return varies_body(Owner::wall, index); }
bool Member::varies_zone(std::size_t index) const { return varies_body(Owner::zone, index); }

bool Member::varies_between(const void* begin, const void* end) const {
  return std::ranges::any_of(varied_, [&](const Varied& varied) {
    const scene::Number& number = varied.number;
    const void* place = number.real != nullptr ? static_cast<void*>(number.real) : number.whole;
    return !std::less()(place, begin) && std::less()(place, end);
  });
}

void Member::check() const {
  bool balls = false;
  for (const Varied& varied : varied_) {
    switch (varied.number.owner) {
      case Owner::settings:
        scene::check_settings(scene_);
        break;
      case Owner::ball:
        balls = true;
        break;
      case Owner::wall:
        check_body(scene_.walls, "wall", varied.number.index);
        break;
      case Owner::zone:
        check_body(scene_.zones, "zone", varied.number.index);
        break;
    }
  }
  if (balls) scene::check_ball_entries(scene_);
  if (varies_count_) scene::check_names_differ(scene_);
}

Ball Member::only_ball() {
  check();
  if (varies_surroundings_) placer_.reset();
  return scene::only_ball(scene_, placer_);
}

}  // namespace carom::ensemble
