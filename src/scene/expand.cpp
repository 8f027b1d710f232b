#include "scene/expand.hpp"

#include <optional>
#include <vector>

#include "geometry/random.hpp"
#include "geometry/trig.hpp"
#include "scene/entry_error.hpp"
#include "scene/names.hpp"
#include "scene/placer.hpp"

namespace carom::scene {
namespace {

Vec2 velocity_of(const BallEntry& entry, const geometry::Random& headings, std::uint64_t member) {
  if (!entry.speed) return entry.ball.velocity;
  return *entry.speed *
         (entry.heading ? geometry::unit_at(*entry.heading) : headings.direction(member));
}

}  // namespace

void for_each_ball(const Scene& scene, const std::function<void(const Ball&)>& take) {
  std::optional<Placer> placer;  // made only for a scene that needs one
  std::uint64_t balls_before = 0;
  for (std::size_t index = 0; index < scene.balls.size(); ++index) {
    const BallEntry& entry = scene.balls[index];
    // Each entry has its own streams, so that two with the same seed do not move alike.
    const geometry::Random places(entry.seed, 2 * index);
    const geometry::Random headings(entry.seed, 2 * index + 1);

    in_entry("ball", index, [&] {
      Ball ball = entry.ball;
      std::vector<Vec2> positions{ball.position};
      if (entry.scatter) {
        if (!placer) placer.emplace(scene);
        const std::string name = name_or_numbered(ball.name, "ball", balls_before);
        positions = placer->place(*entry.scatter, ball.radius, places, {"ball", name});
      }
      for (std::size_t member = 0; member < positions.size(); ++member) {
        ball.name = member_name(entry, member);
        ball.position = positions[member];
        ball.velocity = velocity_of(entry, headings, member);
        take(ball);
      }
    });
    balls_before += count_of(entry);
  }
}

}  // namespace carom::scene
