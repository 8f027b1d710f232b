// What a run notes of its impacts: recorded hits and free paths. Both paths feed it the same bits.
#pragma once

#include "carom/ensemble.hpp"

namespace carom::ensemble {

/// One ball's part in an impact.
struct Impact {
  double time = 0;
  std::uint32_t ball = 0;  ///< its number in the world
  std::uint32_t wall = 0;  ///< its number in the scene
  Vec2 position{};
  Vec2 velocity_before{};
  Vec2 velocity{};
  double spin = 0;
  Vec2 normal{};
};

class Tracker {
 public:
  /// `scene` is the one with the ensemble.
  Tracker(const Scene& scene, const EnsembleOptions& options);

  /// Whether it needs to hear of impacts at all.
  [[nodiscard]] bool listens() const;

  /// Begins `run`, whose scene is `member`, and clears its hits and free paths. Only `run` must
  /// last until the next call.
  void start(const Scene& member, Run& run);
  void hit_wall(const Impact& impact);
};

}  // namespace carom::ensemble
