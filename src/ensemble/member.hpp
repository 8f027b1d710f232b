// An ensemble's scene, changed in place into one run after another.
#pragma once

#include <span>

#include "carom/scene.hpp"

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

  /// Whether any key varies there. Settings are the top-level keys.
  [[nodiscard]] bool varies_wall(std::size_t index) const;
  [[nodiscard]] bool varies_zone(std::size_t index) const;
  [[nodiscard]] bool varies_settings() const;

  /// The ball of a scene that has just one, as `make_world` would add it. Throws `Error` where
  /// that would, for any varied value, but does not look for overlap.
  Ball only_ball();

 private:
  Scene scene_;
  std::vector<double> values_;
};

}  // namespace carom::ensemble
