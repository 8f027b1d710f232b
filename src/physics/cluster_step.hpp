// One small step of balls in lasting contact.
//
// Impacts come first, by the same law as elsewhere. Then the forces act for the whole step, and
// contacts push just enough that no gap closes by more than it is wide.
#pragma once

#include <vector>

#include "physics/impacts.hpp"
#include "physics/relaxation.hpp"

namespace carom::physics {

/// Overlap up to this part of a ball's size is left alone, since undoing it would add energy.
constexpr double resting_overlap = 0.005;

/// Up to this many links are solved nearly to rounding, so that symmetry and order do not suffer.
constexpr std::size_t small_cluster = 48;

struct Grain {
  Mover ball{};  ///< at the start; afterwards, just after the impacts
  Field field{};
  double size = 0;  ///< its radius; for a point, a length that stands in for it

  // The outcome.
  Vec2 travel{};  ///< its velocity of displacement
  Vec2 end_velocity{};
  double end_spin = 0;
  double from_walls = 0;
};

/// Two bodies that touch, or might within the step.
struct Link {
  std::uint32_t a = 0;
  std::uint32_t b = no_ball;
  Vec2 normal{};  ///< towards `a`
  double gap = 0;
  Vec2 wall_velocity{};  ///< its mean over the step
  double wall_spin = 0;
  double curvature = 0;
  Surface surface{};
  double kick = 0;
  double force = 0;  ///< along the normal: that of the last step, then that of this one
  double friction = 0;
};

class ClusterStep {
 public:
  struct Outcome {
    Exchange impacts{};
    bool jammed = false;  ///< moving walls leave no way to go; the links at fault have a force
    int sweeps = 0;
  };

  std::vector<Grain> grains;
  std::vector<Link> links;
  std::vector<Meeting> meetings;  ///< afterwards: none, or one for each link

  /// `acceleration` is the scale of what presses the balls together.
  Outcome run(double step, double acceleration);

 private:
  [[nodiscard]] double size_of(const Link& link) const;
  [[nodiscard]] double rate_of(const Link& link, Vec2 a, Vec2 b) const;
  [[nodiscard]] double energy() const;
  void bounce(double slowest, Exchange& exchange);
  void set_up();
  void admit(std::size_t index);
  bool admit_closing();
  [[nodiscard]] double worst_sinking() const;
  bool push_clear();
  void finish(double allowed_energy);

  double step_ = 0;
  Relaxation relaxation_;
  std::vector<std::size_t> admitted_;  // the link of each contact
  std::vector<std::size_t> waiting_;   // links that seem too wide to matter
  std::vector<Mover> movers_;
  std::vector<Demand> demands_;
  std::vector<double> mobility_;
  ImpactSolver impact_solver_;
  PushSolver push_solver_;
};

}  // namespace carom::physics
