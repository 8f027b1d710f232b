// The impacts of one step. Bodies that would meet within it take their impact at its start.
//
// A small island goes to the solver of simultaneous impacts, which keeps symmetries. In a large one
// each pair that approaches takes the two-body law in turn, and that sets others approaching, round
// after round. Rounds end once the product of their restitutions is negligible, which leaves the
// rest to the forces. If they run out before that, one solve for all contacts keeps what is left of
// the restitution.
#pragma once

#include "physics/impacts.hpp"
#include "physics/step/step_problem.hpp"

namespace carom::physics {

class StepImpacts {
 public:
  /// A constraint that has taken an impulse.
  struct Hit {
    std::uint32_t constraint = 0;
    Contact contact{};
  };

  /// Forgets the last step.
  void begin();
  /// Resolves the impacts that start among the constraints from `first` on. False if it has stopped
  /// at `most` hits in this step.
  bool resolve(StepProblem& problem, std::size_t first, std::size_t most, Workers& workers);

  /// Whether a wall's constraint has been hit in this step, or pressed in the last.
  [[nodiscard]] bool touches(const StepProblem& problem, std::uint32_t constraint) const {
    return problem.constraints[constraint].force > 0 ||
           (constraint < hit_of_.size() && hit_of_[constraint] != geometry::none);
  }
  /// That wall gives its ball this velocity, as a hit. Call `resolve` afterwards.
  void reheat(StepProblem& problem, std::uint32_t constraint, Vec2 velocity);

  /// In the order of their first impulses.
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  [[nodiscard]] const Exchange& exchange() const { return exchange_; }
  /// How many contacts have been solved.
  [[nodiscard]] std::size_t work() const { return work_; }

 private:
  [[nodiscard]] double threshold(const ContactConstraint& constraint) const {
    return std::max(slowest_, constraint.gap * per_step_ - lead_);
  }
  [[nodiscard]] bool strikes(const StepProblem& problem, std::uint32_t k) const {
    return -problem.start_rate(problem.constraints[k]) > threshold(problem.constraints[k]);
  }
  [[nodiscard]] bool is_endless(const StepProblem& problem) const;
  Contact& contact_of(const StepProblem& problem, std::uint32_t constraint);
  double hit(StepProblem& problem, std::uint32_t constraint);
  bool in_turn(StepProblem& problem, std::size_t most);
  bool at_once(StepProblem& problem, const ImpactSolver::Limits& limits, std::size_t most);

  double slowest_ = 0;
  double per_step_ = 0;
  double lead_ = 0;
  std::size_t work_ = 0;
  Exchange exchange_;
  std::vector<Hit> hits_;
  std::vector<std::uint32_t> hit_of_;  // by constraint; `none` for all but those of `hits_`
  std::vector<std::uint32_t> due_;
  std::vector<std::vector<std::uint32_t>> found_;
  std::vector<std::uint32_t> struck_;
  std::vector<Particle> particles_;
  std::vector<Contact> contacts_;
  ImpactSolver solver_;
};

}  // namespace carom::physics
