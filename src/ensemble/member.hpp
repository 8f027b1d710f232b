// An ensemble's scene, changed in place into one run after another.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "carom/scene.hpp"
#include "geometry/random.hpp"
#include "scene/numbers.hpp"
#include "scene/placer.hpp"

namespace carom::ensemble {

class Member {
 public:
  /// The scene must have passed `check_scene`, and have an ensemble.
  explicit Member(const Scene& scene);
  Member(const Member&) = delete;
  Member& operator=(const Member&) = delete;
  ~Member() = default;

  /// Draws the values and seeds of this run. It does not allocate or throw; the scene may be
  /// invalid.
  void become(std::uint64_t index);

  /// Without an ensemble; its `max_impacts` is the one that holds.
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] std::span<const double> values() const { return values_; }

  /// Whether a varied number is this member of `scene()`, or lies within it. Numbers in a list,
  /// such as a polygon's points, do not lie within the list's owner.
  template <class Value>
  [[nodiscard]] bool varies(const Value& value) const {
    return varies_between(&value, &value + 1);
  }
  /// Whether any number of that body varies.
  [[nodiscard]] bool varies_wall(std::size_t index) const;
  [[nodiscard]] bool varies_zone(std::size_t index) const;

  /// The ball of a scene that has just one, as `make_world` would add it. Throws `Error` where
  /// that would, for any varied value, but does not look for overlap.
  Ball only_ball();

  /// Whether any wall, zone or setting varies.
  [[nodiscard]] bool varies_surroundings() const { return varies_surroundings_; }

  /// Throws `Error` if a varied value breaks a rule of the scene.
  void check() const;

 private:
  struct Varied {
    scene::Number number;
    decltype(Vary::values) spread;
    geometry::Random random;
    std::uint64_t stride = 1;  ///< of a sweep: the runs from one value to the next

    [[nodiscard]] double at(std::uint64_t index) const;
  };

  struct Seeded {
    std::uint64_t* seed;
    geometry::Random random;
  };

  [[nodiscard]] bool varies_body(scene::Owner owner, std::size_t index) const;
  [[nodiscard]] bool varies_between(const void* begin, const void* end) const;

  Scene scene_;
  std::vector<double> values_;
  std::vector<Varied> varied_;
  std::vector<Seeded> seeded_;
  std::set<std::size_t> refitted_;  // walls whose curve is varied
  bool varies_surroundings_ = false;
  bool varies_count_ = false;
  std::optional<scene::Placer> placer_;
};

}  // namespace carom::ensemble
