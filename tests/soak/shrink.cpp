#include "shrink.hpp"

#include <utility>

namespace carom::test {
namespace {

class Shrinker {
 public:
  Shrinker(Scene scene, Verdict verdict) : scene_(std::move(scene)), verdict_(std::move(verdict)) {}

  Scene run() {
    for (Scene before; before != scene_;) {
      before = scene_;
      if (const double sooner = 1.25 * verdict_.time; sooner > 0 && 2 * sooner < scene_.until) {
        set(scene_.until, {sooner});
      }
      drop_each(scene_.balls);
      drop_each(scene_.walls);
      drop_each(scene_.zones);
      simplify(scene_.settings);
      for (BallEntry& entry : scene_.balls) simplify(entry.ball);
      for (Wall& wall : scene_.walls) simplify(wall);
      for (Zone& zone : scene_.zones) simplify(zone);
    }
    return scene_;
  }

 private:
  /// Changes a part of the scene, and changes it back if the fault goes away.
  template <class Part>
  void set(Part& part, const Part& simpler = {}) {
    if (part == simpler) return;
    const Part before = part;
    part = simpler;
    const Verdict verdict = check(scene_);
    if (verdict.fault == verdict_.fault) {
      verdict_ = verdict;
    } else {
      part = before;
    }
  }

  template <class Body>
  void drop_each(std::vector<Body>& bodies) {
    for (auto index = std::ssize(bodies); index-- > 0;) {
      std::vector<Body> fewer = bodies;
      fewer.erase(fewer.begin() + index);
      set(bodies, fewer);
    }
  }

  void simplify(Settings& settings) {
    set(settings.ball_collisions, false);
    set(settings.gravity);
    set(settings.wrap_walls);
    set(settings.wrap);
    set(settings.table_deceleration);
    set(settings.linear_drag);
    set(settings.quadratic_drag);
    set(settings.magnus);
    set(settings.magnetic_field);
    set(settings.thermostat);
  }

  void simplify(Material& material) {
    set(material.friction);
    set(material.tangential_restitution);
    set(material.rolling_resistance);
    set(material.restitution);
    set(material.restitution_falloff);
  }

  void simplify(Ball& ball) {
    simplify(ball.material);
    set(ball.velocity);
    set(ball.spin);
    set(ball.mass, Ball{}.mass);
    set(ball.inertia_factor, Ball{}.inertia_factor);
    set(ball.table_deceleration);
    set(ball.linear_drag);
    set(ball.quadratic_drag);
    set(ball.charge);
  }

  void simplify(Wall& wall) {
    simplify(wall.material);
    set(wall.motion.velocity);
    set(wall.motion.oscillate);
    set(wall.motion.rotate);
    set(wall.motion.path);
    set(wall.thickness);
    set(wall.solid);
    set(wall.one_way);
    set(wall.kick);
    set(wall.temperature);
  }

  void simplify(Zone& zone) {
    set(zone.gravity);
    set(zone.table_deceleration);
    set(zone.linear_drag);
    set(zone.quadratic_drag);
    set(zone.magnetic_field);
    set(zone.max_speed);
    set(zone.absorb);
  }

  Scene scene_;
  Verdict verdict_;
};

}  // namespace

Scene shrink(Scene scene, const Verdict& verdict) {
  return Shrinker(std::move(scene), verdict).run();
}

}  // namespace carom::test
