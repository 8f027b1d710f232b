// The paths of a few balls, from their events and occasional looks.
#pragma once

#include <deque>
#include <map>

#include "playback.hpp"

namespace carom::lab {

class PathRecorder {
 public:
  /// Follows the first `most_balls` of the world from now on.
  void watch(const World& world, std::size_t most_balls);
  void note(const Event& event);
  /// With `jumped`, the balls may have been moved since the last look.
  void look(const World& world, bool jumped = false);
  void forget_after(double time);

  [[nodiscard]] std::vector<BallPath> paths(double since, std::size_t most_balls) const;

 private:
  struct Knot {
    double time = 0;
    Vec2 position{};
    Vec2 arriving{};
    Vec2 leaving{};
    bool jump = false;
  };

  struct Trace {
    BallId ball{};
    std::deque<Knot> knots{};
  };

  static void add(Trace& trace, const Knot& knot);
  static void connect(const Knot& from, const Knot& to, std::vector<Vec2>& points);

  std::map<std::uint32_t, Trace> traces_;
};

}  // namespace carom::lab
