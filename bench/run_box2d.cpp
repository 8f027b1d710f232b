#include <box2d/box2d.h>

#include <array>
#include <vector>

#include "stepper.hpp"

namespace carom::bench {
namespace {

// As in Box2D's own testbed.
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

class Box2dWorld final : public Stepper {
 public:
  Box2dWorld(const Scene& scene, const Tuning& tuning)
      : tuning_(tuning),
        material_(scene.balls.front().ball.material),
        world_(scaled(scene.settings.gravity)) {
    world_.SetAllowSleeping(tuning.sleep);
    world_.SetContinuousPhysics(tuning.continuous);
    for (const Wall& wall : scene.walls) add(wall);
    for (const BallEntry& entry : scene.balls) add(entry.ball, scene.settings.ball_collisions);
  }

  void step() override {
    world_.Step(static_cast<float>(1 / steps_per_second), velocity_iterations, position_iterations);
  }

  [[nodiscard]] BallState state(std::size_t index) const override {
    const b2Body& body = *bodies_[index];
    return {.position = unscaled(body.GetPosition()),
            .velocity = unscaled(body.GetLinearVelocity()),
            .spin = body.GetAngularVelocity()};
  }

  [[nodiscard]] bool asleep(std::size_t index) const override { return !bodies_[index]->IsAwake(); }

 private:
  [[nodiscard]] float scaled(double a) const { return static_cast<float>(a * tuning_.scale); }
  [[nodiscard]] b2Vec2 scaled(Vec2 a) const { return {scaled(a.x), scaled(a.y)}; }
  [[nodiscard]] Vec2 unscaled(b2Vec2 a) const { return Vec2{a.x, a.y} / tuning_.scale; }

  void attach(b2Body& body, const b2Shape& shape, int16 group = 0) const {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;  // the balls are alike, so their mass does not matter
    fixture.friction = static_cast<float>(material_.friction.value_or(0));
    fixture.restitution = static_cast<float>(material_.restitution.value_or(1));
    fixture.restitutionThreshold = 0;
    fixture.filter.groupIndex = group;
    body.CreateFixture(&fixture);
  }

  void attach_edge(b2Body& body, Vec2 from, Vec2 to) const {
    b2EdgeShape edge;
    edge.SetTwoSided(scaled(from), scaled(to));
    attach(body, edge);
  }

  /// Outside a side of a box that is traced anticlockwise, with its skin ending at that side.
  void attach_slab(b2Body& body, Vec2 from, Vec2 to) const {
    const Vec2 along = normalize_or(to - from, {}) * tuning_.padding;
    const Vec2 out = perp(along) * -1.0;
    const Vec2 skin = normalize_or(out, {}) * (b2_polygonRadius / tuning_.scale);
    const std::array corners{scaled(from - along + skin), scaled(to + along + skin),
                             scaled(to + along + out), scaled(from - along + out)};
    b2PolygonShape slab;
    slab.Set(corners.data(), corners.size());
    attach(body, slab);
  }

  void add(const Wall& wall) {
    b2BodyDef definition;
    definition.type = wall.motion.velocity == Vec2{} ? b2_staticBody : b2_kinematicBody;
    definition.linearVelocity = scaled(wall.motion.velocity);
    b2Body& body = *world_.CreateBody(&definition);
    if (const auto* peg = std::get_if<Circle>(&wall.shape)) {
      b2CircleShape circle;
      circle.m_p = scaled(peg->center);
      circle.m_radius = scaled(peg->radius);
      attach(body, circle);
    } else if (const auto* segment = std::get_if<Segment>(&wall.shape)) {
      attach_edge(body, segment->from, segment->to);
    } else {
      const auto [low, high] = std::get<Box>(wall.shape);
      const std::array corners{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, low};
      for (std::size_t i = 1; i < corners.size(); ++i) {
        if (tuning_.padding > 0) {
          attach_slab(body, corners[i - 1], corners[i]);
        } else {
          attach_edge(body, corners[i - 1], corners[i]);
        }
      }
    }
  }

  void add(const Ball& ball, bool meets_balls) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = scaled(ball.position);
    definition.linearVelocity = scaled(ball.velocity);
    definition.angularVelocity = static_cast<float>(ball.spin);
    b2CircleShape circle;
    circle.m_radius = scaled(ball.radius);
    attach(*bodies_.emplace_back(world_.CreateBody(&definition)), circle, meets_balls ? 0 : -1);
  }

  Tuning tuning_;
  Material material_;
  b2World world_;
  std::vector<b2Body*> bodies_;
};

}  // namespace

std::unique_ptr<Stepper> make_box2d(const Scene& scene, const Tuning& tuning) {
  return std::make_unique<Box2dWorld>(scene, tuning);
}

}  // namespace carom::bench
