// A world's bodies as marks.
#pragma once

#include <vector>

#include "carom/world.hpp"
#include "draw/camera.hpp"
#include "draw/sketch.hpp"

namespace carom::draw {

struct WorldStyle {
  bool names = true;  ///< of each kind of body, unless there are too many to read
  bool balls = true;
};

/// Walls and zones in their present pose, the wrap box and the balls that are not absorbed.
void draw_world(Sketch& sketch, const Camera& camera, const World& world,
                const WorldStyle& style = {});

void draw_wall(Sketch& sketch, const Camera& camera, const Wall& wall, const Pose& pose = {},
               bool named = false);
void draw_zone(Sketch& sketch, const Camera& camera, const Zone& zone, const Pose& pose = {},
               bool named = false);
void draw_wrap(Sketch& sketch, const Camera& camera, const Box& wrap);
void draw_balls(Sketch& sketch, const Camera& camera, const World& world, bool named = false);

/// A ball's path in world units. A point that is not finite breaks it, and so does a step of
/// over half the wrap box.
void draw_path(Sketch& sketch, const Camera& camera, const std::vector<Vec2>& path, const Pen& pen,
               const std::optional<Box>& wrap = {});

/// The line from a ball's centre to its rim that shows its angle. The sizes are in pixels.
Stroke spoke(const Camera& camera, Vec2 center, double radius, double angle);

/// A curved arrow about a pixel, longer for more `turn` (radians; positive is clockwise on screen).
void draw_turn(Sketch& sketch, Vec2 center, double radius, double turn, const Pen& pen);

/// Where a ball is seen: at its centre, and across each edge of the wrap that it overlaps.
std::vector<Vec2> ball_images(Vec2 center, double radius, const std::optional<Box>& wrap);

/// Each subpath as points. A closed one ends where it starts, and a solid's holes run the other way
/// round. Curves look round at `scale` pixels to a unit; without one they go in steps of 3 degrees.
std::vector<std::vector<Vec2>> outlines_of(const Shape& shape, std::optional<double> scale = {},
                                           bool solid = false);
Shape shape_of(const Region& region);

/// A box that holds every body, low corner first.
Box bounds_of(const World& world);

}  // namespace carom::draw
