// The constraints between an island's balls and the walls near them.
//
// Each is a plane that the ball must not pass within the step. For a flat wall that moves, it has
// the wall's normal at the step's end and the mean velocity of the wall's point at the ball's
// centre, which is exact. A round wall moves as its centre does. The plane is where the ball would
// meet it, or for a hollow one half way along the ball's slide.
#pragma once

#include "engine/broad_phase/disc_grid.hpp"
#include "engine/clusters/step_size.hpp"
#include "engine/crush.hpp"

namespace carom::engine {

/// Owns only working memory.
class WallConstraints {
 public:
  /// Finds the faces that each body may reach if it goes up to `margin` from where the island's
  /// mean velocity takes it, and has its ball remember them. `balls` are those of the bodies.
  void find(const Context& context, const physics::StepProblem& problem,
            std::span<const std::uint32_t> balls, const DiscGrid& grid, const NearbyWalls& nearby,
            double margin, double step);
  /// The longest step in which no ball comes upon one of them from farther than `travel`, passes
  /// a bend of a curve unseen, or outgrows a ring.
  [[nodiscard]] double longest_step(const physics::StepProblem& problem, double travel) const;
  /// A point between two of them that close to a cusp would need an infinite speed to get out.
  /// Nor can a ball get out of a ring that it fills.
  [[nodiscard]] std::optional<Crush> find_pinch(const physics::StepProblem& problem,
                                                std::span<const std::uint32_t> balls) const;
  [[nodiscard]] std::size_t count() const { return touches_.size(); }
  /// Makes them the problem's first so many constraints, for its step.
  void add(const Context& context, physics::StepProblem& problem);

 private:
  struct Candidate {
    std::uint32_t body = 0;
    TouchQuery::Part part{};
    double margin = 0;
  };

  void list_candidates(const Context& context, const physics::StepProblem& problem,
                       const DiscGrid& grid, const NearbyWalls& nearby, double margin, double step);
  const physics::Frame& end_frame(const physics::WallTouch& touch, double end);

  std::vector<Candidate> candidates_;
  std::vector<TouchQuery::Part> parts_;
  std::vector<physics::WallTouch> own_;
  double time_to_bend_ = never;
  std::vector<physics::WallTouch> touches_;
  std::vector<std::uint32_t> body_of_touch_;
  std::vector<std::pair<std::uint32_t, physics::Frame>> end_frames_;
};

/// The normal at which a ball that is `apart` from a centre, and goes `way` relative to it, comes
/// within `reach` of it or nearest to it. The plane there stops no ball that would pass by.
inline Vec2 meeting_normal(Vec2 apart, Vec2 way, double reach) {
  const double outward = dot(apart, way);
  const double excess = dot(apart, apart) - reach * reach;
  const double squared = dot(way, way);
  if (outward < 0 && excess > 0 && squared > geometry::square(tolerance::short_way * reach)) {
    const double discriminant = std::max(outward * outward - squared * excess, 0.0);
    apart += way * std::min((-outward - std::sqrt(discriminant)) / squared, 1.0);
  }
  const double distance = std::sqrt(dot(apart, apart));
  return distance > 0 ? apart * (1 / distance) : Vec2{0, 1};
}

}  // namespace carom::engine
