#include "scene/expand.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <vector>

#include "geometry/random.hpp"
#include "geometry/trig.hpp"
#include "physics/heat.hpp"
#include "scene/entry_error.hpp"
#include "scene/names.hpp"
#include "scene/seats.hpp"

namespace carom::scene {
namespace {

// Each entry has its own streams, so that two with the same seed do not move alike.
geometry::Random places_of(const BallEntry& entry, std::size_t index) {
  return {entry.seed, 2 * index};
}
geometry::Random headings_of(const BallEntry& entry, std::size_t index) {
  return {entry.seed, 2 * index + 1};
}

Vec2 velocity_of(const BallEntry& entry, std::size_t index, std::uint64_t member) {
  if (!entry.speed) return entry.ball.velocity;
  return *entry.speed * (entry.heading ? geometry::unit_at(*entry.heading)
                                       : headings_of(entry, index).direction(member));
}

// Empty unless they differ. At random the large ones must come first, to find room.
std::vector<double> radii_of(const BallEntry& entry, std::size_t index) {
  if (!entry.radius_range) return {};
  const geometry::Random random(entry.seed, ~std::uint64_t{index});
  const auto [low, high] = *entry.radius_range;
  std::vector<double> radii(count_of(entry));
  for (std::size_t k = 0; k < radii.size(); ++k) {
    radii[k] = std::min(low + (high - low) * random.uniform(k), high);
  }
  if (entry.scatter->layout == Layout::random) std::ranges::sort(radii, std::greater());
  return radii;
}

double mass_of(const BallEntry& entry, double radius) {
  return entry.density ? *entry.density * std::numbers::pi * radius * radius : entry.ball.mass;
}

// Empty without a temperature.
std::vector<Vec2> thermal_velocities(const BallEntry& entry, std::size_t index,
                                     const std::vector<double>& radii) {
  if (!entry.temperature) return {};
  const auto mass = [&](std::size_t k) {
    return mass_of(entry, radii.empty() ? entry.ball.radius : radii[k]);
  };
  std::vector<Vec2> velocities(count_of(entry));
  Vec2 momentum;
  double total_mass = 0;
  for (std::size_t k = 0; k < velocities.size(); ++k) {
    velocities[k] = physics::maxwell_velocity(headings_of(entry, index), k, 1, mass(k));
    momentum += velocities[k] * mass(k);
    total_mass += mass(k);
  }
  double energy = 0;
  for (std::size_t k = 0; k < velocities.size(); ++k) {
    velocities[k] -= momentum / total_mass;
    energy += mass(k) * length_squared(velocities[k]) / 2;
  }
  const double scale =
      std::sqrt(*entry.temperature * static_cast<double>(velocities.size() - 1) / energy);
  for (Vec2& velocity : velocities) velocity *= scale;
  return velocities;
}

std::map<std::size_t, Seat> seats_of(const Scene& scene) {
  if (!has_curves(scene)) return {};
  std::vector<Start> starts;
  for (std::size_t index = 0; index < scene.balls.size(); ++index) {
    const BallEntry& entry = scene.balls[index];
    if (!entry.scatter) starts.push_back({index, &entry.ball, velocity_of(entry, index, 0)});
  }
  return starts.empty() ? std::map<std::size_t, Seat>{} : find_seats(scene, starts);
}

void take_seat(const std::map<std::size_t, Seat>& seats, std::size_t index, Ball& ball) {
  const auto seat = seats.find(index);
  if (seat == seats.end()) return;
  ball.position = seat->second.position;
  ball.velocity = seat->second.velocity;
}

}  // namespace

void for_each_ball(const Scene& scene, const std::function<void(const Ball&)>& take) {
  std::optional<Placer> placer;  // made only for a scene that needs one
  const std::map<std::size_t, Seat> seats = seats_of(scene);
  std::uint64_t balls_before = 0;
  for (std::size_t index = 0; index < scene.balls.size(); ++index) {
    const BallEntry& entry = scene.balls[index];
    in_entry("ball", index, [&] {
      Ball ball = entry.ball;
      ball.radius = largest_radius(entry);
      const std::vector<double> radii = radii_of(entry, index);
      const std::vector<Vec2> thermal = thermal_velocities(entry, index, radii);
      std::vector<Vec2> positions{ball.position};
      if (entry.scatter) {
        if (!placer) placer.emplace(scene);
        const std::string name = name_or_numbered(ball.name, "ball", balls_before);
        positions =
            placer->place(*entry.scatter, ball, places_of(entry, index), {"ball", name}, radii);
      }
      for (std::size_t member = 0; member < positions.size(); ++member) {
        ball.name = member_name(entry, member);
        ball.position = positions[member];
        ball.velocity = velocity_of(entry, index, member);
        if (!thermal.empty()) ball.velocity += thermal[member];
        if (!radii.empty()) ball.radius = radii[member];
        ball.mass = mass_of(entry, ball.radius);
        take_seat(seats, index, ball);
        take(ball);
      }
    });
    balls_before += count_of(entry);
  }
}

Ball only_ball(const Scene& scene, std::optional<Placer>& placer) {
  if (scene.balls.size() != 1 || count_of(scene.balls.front()) != 1) {
    throw Error("the scene must have just one ball", "ball");
  }
  const BallEntry& entry = scene.balls.front();
  Ball ball = entry.ball;
  ball.velocity = velocity_of(entry, 0, 0);
  if (!entry.scatter) {
    take_seat(seats_of(scene), 0, ball);
    return ball;
  }
  if (!placer) placer.emplace(scene);
  in_entry("ball", 0, [&] {
    const std::string_view name = ball.name.empty() ? "ball0" : std::string_view(ball.name);
    ball.position = placer->place_alone(*entry.scatter, ball, places_of(entry, 0), {"ball", name});
  });
  if (!ball.name.empty()) ball.name = member_name(entry, 0);
  return ball;
}

}  // namespace carom::scene
