// The contact forces of one step: time stepping on velocities (Moreau 1988; Anitescu and Potra
// 1997).
//
// With J the contacts' directions, M the masses and f the force field, the balls travel for the
// step h at the velocity u, and the normal forces F keep each gap from closing by more than it is
// wide:
//
//   u = v + theta h (f + M^-1 J^T F),    F >= 0,    J u + gap / h >= 0,    one of the two is 0
//
// Friction and rolling resistance stay within their coefficients times F. The step ends at the
// velocity v + (u - v) / theta, so a closed contact rebounds with the restitution 1 / theta - 1.
// Usually theta is 1, which damps what the steps cannot follow. A springy island, whose contacts
// lose little, takes the theta of their own restitution, and treats a gap that would close as
// closed. With no loss theta is 1/2, no force does work, and energy is kept to rounding.
//
// A small island is solved nearly to rounding. A large one is solved until each overlap grows by
// only a share of the room left to it, and the next step goes on from those forces. The exact
// forces never do positive work. Inexact ones that would are scaled down along their own direction,
// which brings them nearer to the solution. Where neither will do, Newton's method takes over.
// Undoing overlap lifts balls, so it is done only as far as the energy comes from the island's
// losses, or from letting shallow overlaps deepen.
#pragma once

#include "physics/lcp.hpp"
#include "physics/step/newton.hpp"
#include "physics/step/step_end.hpp"
#include "physics/step/sweeps.hpp"

namespace carom::physics {

class StepForces {
 public:
  struct Outcome {
    /// For which the bodies may go on as they set out: the step, or less if one would sink too
    /// deep.
    double duration = 0;
    /// Walls leave no way to go. The constraints at fault then have a force.
    bool jammed = false;
    double dissipation = 0;  ///< the power that the contacts take, were no overlap undone
    std::size_t work = 0;    ///< contacts times sweeps
  };

  /// Sets the bodies' outcome and the constraints' forces. `dissipation` is that of the last step.
  Outcome solve(StepProblem& problem, double dissipation, Workers& workers);

  void limit_lanes(LaneWidth widest) { wide_.widest = widest; }

 private:
  // What a pass over some of the constraints has found.
  struct alignas(64) Findings {
    std::vector<std::uint32_t> listed;
    std::vector<std::uint32_t> pressing;
    std::vector<double> powers;  // of those, on the motion relative to the other body
    std::vector<std::uint32_t> tight;
    double sum = 0;
    double extreme = 0;
  };

  // The three ways in which a step changes overlap on purpose: their work, or the share that is
  // done.
  struct Relief {
    double wished = 0;
    double needed = 0;
    double borrowed = 0;
  };

  void set_motions(StepProblem& problem, Workers& workers);
  bool steer(StepProblem& problem);
  Relief warm_up(StepProblem& problem, double dissipation);
  int set_targets(StepProblem& problem, const Relief& paid, Workers& workers);
  void survey(StepProblem& problem, Workers& workers);
  bool admit_short(const StepProblem& problem);
  bool list_around(StepProblem& problem, int hops);
  void check_around(StepProblem& problem);
  template <class Kind>
  void relax(Kind& sweeps, StepProblem& problem, std::span<const std::uint32_t> rows,
             const SweepLimits& limits, Workers& workers);
  void solve_directly(StepProblem& problem, Workers& workers);
  void converge_finely(StepProblem& problem, Workers& workers);
  void converge_large(StepProblem& problem, int fewest_sweeps, Workers& workers);
  [[nodiscard]] double overshoot(const StepProblem& problem) const;
  bool force_apart(StepProblem& problem);

  std::size_t work_ = 0;
  std::vector<std::uint32_t> active_;
  std::vector<std::uint32_t> around_;
  std::vector<std::uint32_t> checked_;
  std::vector<std::uint8_t> marks_;  // by constraint; all 0 between uses
  std::vector<Findings> findings_;

  // Of the last survey.
  std::vector<std::uint32_t> short_;  // constraints that fall short of their least rate
  std::vector<double> powers_;
  std::vector<std::uint32_t> tight_;  // without a force, but about to close
  double power_ = 0;
  double safe_time_ = 0;

  std::vector<Inequality> inequalities_;
  struct Lift {
    std::uint32_t body = 0;
    Vec2 gain{};  // of its velocity
  };
  std::vector<Lift> lifts_;
  std::vector<double> mobilities_;
  FineSweeps fine_;
  WideSweeps wide_;
  NewtonSolver newton_;
  LcpSolver lcp_;
  StepEnd end_;
};

}  // namespace carom::physics
