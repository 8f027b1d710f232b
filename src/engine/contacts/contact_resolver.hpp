// Resolves an event for all balls that touch at its instant, and says who must be stepped.
//
// Owns only working memory. Promises: afterwards no contact of the group approaches, and each ball
// has a prediction, is absorbed, is disturbed, or is among those to be stepped.
#pragma once

#include "engine/contacts/group.hpp"
#include "engine/contacts/lone_impacts.hpp"
#include "engine/contacts/supports.hpp"
#include "engine/crush.hpp"

namespace carom::engine {

/// What is left to do after an event. It holds until the resolver's next call.
struct Resolution {
  /// Balls that lean on one another, stall or touch a cluster. Some may be absorbed.
  std::span<const Group::Member> to_step{};
  double stay = 0;  ///< the least number of steps that they need
  /// A ball that may be about to be crushed, and the moving wall that struck it; none if it grows.
  const physics::WallTouch* driver = nullptr;
  std::uint32_t driven = none;
  const Crush* crush = nullptr;
};

class ContactResolver {
 public:
  /// For a predicted hit of two balls. The outcome is the same whichever of them predicted it.
  /// False, with nothing changed, if more is in play than those two; that is for `resolve_pair`.
  bool hit_alone(const Context& context, Scheduler& scheduler, std::uint32_t ball,
                 std::uint32_t other) {
    return lone_.hit_pair(context, scheduler, std::min(ball, other), std::max(ball, other));
  }
  Resolution resolve_pair(const Context& context, Scheduler& scheduler, std::uint32_t ball,
                          std::uint32_t other) {
    const auto [low, high] = std::minmax(ball, other);
    return resolve(context, scheduler, low, context.age(low), high);
  }

  /// For a predicted hit of a wall, `wait` after the ball's last event.
  Resolution resolve_wall(const Context& context, Scheduler& scheduler, std::uint32_t ball,
                          double wait) {
    const physics::WallTouch* hit = lone_.hit_wall(context, scheduler, ball, wait);
    if (hit == nullptr) return resolve(context, scheduler, ball, wait);
    return hit->wall_velocity != Vec2{} ? Resolution{.driver = hit, .driven = ball} : Resolution{};
  }

  /// For any event.
  Resolution resolve(const Context& context, Scheduler& scheduler, std::uint32_t ball, double wait,
                     std::uint32_t partner = none);

  /// Gives a ball that was restored without its trajectory a new one, with no impact and no
  /// prediction. False if it needs to be stepped.
  bool resume(const Context& context, std::uint32_t ball);

 private:
  void reverse_at_vertex(const Context& context, std::size_t member);
  bool heat(const Context& context, physics::Exchange& exchange);
  bool collide(const Context& context, Scheduler& scheduler);
  void call_crush(const Context& context, Scheduler& scheduler,
                  std::span<const std::size_t> jammed);
  void report_impacts(const Context& context);
  void count_stalls(const Context& context);
  void settle(const Context& context, Scheduler& scheduler, std::size_t member);
  [[nodiscard]] bool leans(const Context& context) const;
  Resolution conclude(const Context& context, Scheduler& scheduler);

  LoneImpacts lone_;
  Group group_;
  Supports supports_;
  physics::ImpactSolver solver_;
  std::vector<const physics::Contact*> struck_;
  Crush crush_;
};

}  // namespace carom::engine
