#include <chipmunk/chipmunk.h>

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "engines.hpp"
#include "stopwatch.hpp"

namespace carom::bench {
namespace {

constexpr double steps_per_second = 60;
constexpr double slop = 0.001;
constexpr int hash_cells_per_ball = 10;
constexpr double time_to_fall_asleep = 0.5;
/// Chipmunk's balls tunnel through thin walls, so its box is padded on the outside.
constexpr double wall_radius = 0.5;

cpVect to_chipmunk(Vec2 a) { return cpv(a.x, a.y); }
Vec2 from_chipmunk(cpVect a) { return {a.x, a.y}; }

class Space {
 public:
  Space(const Scene& scene, const ChipmunkTuning& tuning)
      : material_(scene.balls.front().ball.material) {
    cpSpaceSetGravity(space_.get(), to_chipmunk(scene.settings.gravity));
    cpSpaceSetCollisionSlop(space_.get(), slop);
    if (tuning.sleep) cpSpaceSetSleepTimeThreshold(space_.get(), time_to_fall_asleep);
    if (tuning.hash_cell_radii) {
      cpSpaceUseSpatialHash(space_.get(), *tuning.hash_cell_radii * scene.balls.front().ball.radius,
                            hash_cells_per_ball * static_cast<int>(scene.balls.size()));
    }
    for (const Wall& wall : scene.walls) add(wall);
    for (const BallEntry& entry : scene.balls) add(entry.ball, scene.settings.ball_collisions);
  }

  void step() { cpSpaceStep(space_.get(), 1 / steps_per_second); }

  void report(const Scene& scene, Outcome& outcome) const {
    outcome.asleep = true;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const cpBody* body = bodies_[i].get();
      Ball& ball = outcome.balls.emplace_back(scene.balls[i].ball);
      ball.position = from_chipmunk(cpBodyGetPosition(body));
      ball.velocity = from_chipmunk(cpBodyGetVelocity(body));
      ball.spin = cpBodyGetAngularVelocity(body);
      outcome.asleep = outcome.asleep && cpBodyIsSleeping(body) != 0;
    }
  }

 private:
  /// Chipmunk multiplies the two shapes' coefficients, so each gets the square root.
  void add(cpShape* shape) {
    shapes_.emplace_back(shape, cpShapeFree);
    cpShapeSetElasticity(shape, std::sqrt(material_.restitution.value_or(1)));
    cpShapeSetFriction(shape, std::sqrt(material_.friction.value_or(0)));
    cpSpaceAddShape(space_.get(), shape);
  }

  void add(const Wall& wall) {
    cpBody* ground = cpSpaceGetStaticBody(space_.get());
    if (const auto* peg = std::get_if<Circle>(&wall.shape)) {
      add(cpCircleShapeNew(ground, peg->radius, to_chipmunk(peg->center)));
      return;
    }
    const Box& box = std::get<Box>(wall.shape);
    const Vec2 low = box.corner - Vec2{wall_radius, wall_radius};
    const Vec2 high = box.opposite + Vec2{wall_radius, wall_radius};
    const std::array corners{cpv(low.x, low.y), cpv(high.x, low.y), cpv(high.x, high.y),
                             cpv(low.x, high.y)};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      add(cpSegmentShapeNew(ground, corners[i], corners[(i + 1) % corners.size()], wall_radius));
    }
  }

  void add(const Ball& ball, bool meets_balls) {
    const double inertia = ball.inertia_factor * ball.mass * ball.radius * ball.radius;
    cpBody* body = bodies_.emplace_back(cpBodyNew(ball.mass, inertia), cpBodyFree).get();
    cpBodySetPosition(body, to_chipmunk(ball.position));
    cpBodySetVelocity(body, to_chipmunk(ball.velocity));
    cpBodySetAngularVelocity(body, ball.spin);
    cpSpaceAddBody(space_.get(), body);
    cpShape* shape = cpCircleShapeNew(body, ball.radius, cpvzero);
    if (!meets_balls) {
      cpShapeSetFilter(shape, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
    add(shape);
  }

  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Material material_;
  std::vector<Owned<cpBody>> bodies_;
  std::vector<Owned<cpShape>> shapes_;
  Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};  // last: freeing it still reads the bodies
};

}  // namespace

Outcome run_chipmunk(const Scene& scene, const ChipmunkTuning& tuning, double budget) {
  const Stopwatch stopwatch;
  Space space(scene, tuning);
  const long steps = std::lround(scene.until.value_or(0) * steps_per_second);
  for (long step = 0; step < steps; ++step) {
    space.step();
    if (stopwatch.seconds() > budget) return {.stopped_early = "over its budget"};
  }
  Outcome outcome{.seconds = stopwatch.seconds()};
  space.report(scene, outcome);
  return outcome;
}

}  // namespace carom::bench
