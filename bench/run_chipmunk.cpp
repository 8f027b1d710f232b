#include <chipmunk/chipmunk.h>

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "stepper.hpp"

namespace carom::bench {
namespace {

constexpr double slop = 0.001;
constexpr int hash_cells_per_ball = 10;
constexpr double time_to_fall_asleep = 0.5;

cpVect to_chipmunk(Vec2 a) { return cpv(a.x, a.y); }
Vec2 from_chipmunk(cpVect a) { return {a.x, a.y}; }

class Space final : public Stepper {
 public:
  Space(const Scene& scene, const Tuning& tuning) : material_(scene.balls.front().ball.material) {
    cpSpaceSetGravity(space_.get(), to_chipmunk(scene.settings.gravity));
    cpSpaceSetCollisionSlop(space_.get(), slop);
    if (tuning.sleep) cpSpaceSetSleepTimeThreshold(space_.get(), time_to_fall_asleep);
    if (tuning.hash_cell_radii) {
      cpSpaceUseSpatialHash(space_.get(), *tuning.hash_cell_radii * scene.balls.front().ball.radius,
                            hash_cells_per_ball * static_cast<int>(scene.balls.size()));
    }
    for (const Wall& wall : scene.walls) add(wall, tuning.padding / 2);
    for (const BallEntry& entry : scene.balls) add(entry.ball, scene.settings.ball_collisions);
  }

  void step() override { cpSpaceStep(space_.get(), 1 / steps_per_second); }

  [[nodiscard]] BallState state(std::size_t index) const override {
    const cpBody* body = bodies_[index].get();
    return {.position = from_chipmunk(cpBodyGetPosition(body)),
            .velocity = from_chipmunk(cpBodyGetVelocity(body)),
            .spin = cpBodyGetAngularVelocity(body)};
  }

  [[nodiscard]] bool asleep(std::size_t index) const override {
    return cpBodyIsSleeping(bodies_[index].get()) != 0;
  }

 private:
  /// Chipmunk multiplies the two shapes' coefficients, so each gets the square root.
  void add(cpShape* shape) {
    shapes_.emplace_back(shape, cpShapeFree);
    cpShapeSetElasticity(shape, std::sqrt(material_.restitution.value_or(1)));
    cpShapeSetFriction(shape, std::sqrt(material_.friction.value_or(0)));
    cpSpaceAddShape(space_.get(), shape);
  }

  void add(const Wall& wall, double wall_radius) {
    cpBody* ground = cpSpaceGetStaticBody(space_.get());
    if (const auto* peg = std::get_if<Circle>(&wall.shape)) {
      add(cpCircleShapeNew(ground, peg->radius, to_chipmunk(peg->center)));
      return;
    }
    if (const auto* segment = std::get_if<Segment>(&wall.shape)) {
      cpBody* body = paddles_.emplace_back(cpBodyNewKinematic(), cpBodyFree).get();
      cpBodySetVelocity(body, to_chipmunk(wall.motion.velocity));
      cpSpaceAddBody(space_.get(), body);
      add(cpSegmentShapeNew(body, to_chipmunk(segment->from), to_chipmunk(segment->to), 0));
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
  std::vector<Owned<cpBody>> paddles_;
  std::vector<Owned<cpShape>> shapes_;
  Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};  // last: freeing it still reads the bodies
};

}  // namespace

std::unique_ptr<Stepper> make_chipmunk(const Scene& scene, const Tuning& tuning) {
  return std::make_unique<Space>(scene, tuning);
}

}  // namespace carom::bench
