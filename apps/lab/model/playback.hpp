// A scene being played: its world at any moment of a timeline that scrubs back exactly.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/scene.hpp"

namespace carom::lab {

/// No call works for much longer than its budget, whatever the scene; it says if it got there.
using Budget = std::chrono::duration<double>;

/// An event, with what it takes to show it after its bodies are gone.
struct LoggedEvent {
  Event event{};
  std::string ball{};
  std::string other{};
  double radius = 0;
  double mass = 1;
  double other_radius = 0;  ///< if `other` is a ball
  double other_mass = 1;
};

struct BallPath {
  BallId ball{};
  std::vector<std::vector<Vec2>> stretches{};  ///< a wrap or an edit starts a new one
};

class Playback {
 public:
  /// At time 0. Plays on past the scene's `until`.
  explicit Playback(World start);
  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  [[nodiscard]] const World& world() const;
  [[nodiscard]] double time() const { return world().time(); }
  /// The latest time that was reached since the last edit.
  [[nodiscard]] double furthest() const;
  /// Why the world cannot go on from here; empty if it can.
  [[nodiscard]] const std::string& stop_message() const;

  /// Goes forwards or back, with the same bits each time. False if the budget ran out or the world
  /// stopped first; call again to go on.
  bool seek(double time, Budget budget);

  enum class Search : std::uint8_t { found, unfinished, none };
  /// Goes to just after the next impact, if there is one by `limit`. With `none` it stays put.
  Search seek_next_impact(double limit, Budget budget);

  /// Edits at the present moment. They are kept and replayed when the timeline passes them, and
  /// drop what lay after. Overlap is pushed out at once. A bad definition throws `Error`.
  BallId add(const Ball& ball);
  WallId add(const Wall& wall);
  ZoneId add(const Zone& zone);
  void set(BallId id, const Ball& ball);
  void amend(BallId id, const Ball& ball);
  void set(WallId id, const Wall& wall);
  void set(ZoneId id, const Zone& zone);
  void set_settings(const Settings& settings);
  void remove(BodyId id);

  /// Sends a wall along `offset` within `duration`, as a moving wall that hits with its speed, and
  /// stops it there. `wall` is its definition before this move; the result is that after it.
  Wall drag(WallId id, const Wall& wall, Vec2 offset, double duration);

  /// The latest few thousand up to the present, oldest first.
  [[nodiscard]] const std::deque<LoggedEvent>& events() const;
  /// Changes whenever `events` does.
  [[nodiscard]] std::uint64_t events_revision() const;

  /// Where the first `most_balls` balls have been over the last `span` of time.
  [[nodiscard]] std::vector<BallPath> trails(double span, std::size_t most_balls) const;
  /// Where they will go over the next `span`, as far as the budget reaches.
  [[nodiscard]] std::vector<BallPath> predict(double span, std::size_t most_balls,
                                              Budget budget) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom::lab
