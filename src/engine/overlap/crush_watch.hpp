// Calls a crush of balls that are not stepped, before their impacts become endless.
//
// There is no room if no velocities meet n . (v_a - v_b) >= (the rate at which walls and growth
// close the gap) - (the rate that its width can spare), for all gaps at once.
//
// Owns only working memory, and changes no ball.
#pragma once

#include "engine/crush.hpp"
#include "engine/overlap/survey.hpp"

namespace carom::engine {

class CrushWatch {
 public:
  /// After a moving wall has struck the ball, or with no `touch`, after it has struck something as
  /// it grows. A wall that is driven `by_hand` also crushes if its goal leaves too little room to
  /// get there within a frame.
  std::optional<Crush> look(const Context& context, std::uint32_t ball,
                            const physics::WallTouch* touch, bool by_hand);

 private:
  bool is_shut(const Context& context, std::uint32_t ball, const physics::WallTouch& touch);
  bool runs_away(const Context& context, std::uint32_t ball, double closing, double lasting,
                 double bearable, std::size_t most);
  bool has_no_motion(double room, double moment);

  Survey survey_;
  std::vector<physics::Inequality> inequalities_;  // one for each gap
  std::vector<double> inverse_masses_;
  physics::LcpSolver solver_;
};

}  // namespace carom::engine
