// Puts balls that start on a curve onto the arcs that stand for it.
//
// Left a hair above them a ball would hop, and a point a hair below would fall.
#pragma once

#include <map>

#include "carom/scene.hpp"

namespace carom::scene {

struct Seat {
  Vec2 position;
  Vec2 velocity;
};

/// A ball with a stated position, and the place of its entry.
struct Start {
  std::size_t entry;
  const Ball* ball;
  Vec2 velocity;
};

bool has_curves(const Scene& scene);

/// For each entry whose ball is within the tolerance of a curve that would bear it, and moves along
/// that so nearly that it would hop no higher.
std::map<std::size_t, Seat> find_seats(const Scene& scene, const std::vector<Start>& starts);

}  // namespace carom::scene
