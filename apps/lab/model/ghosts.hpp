// Two wrong ways to bounce, run beside one ball of the exact world for comparison.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "carom/world.hpp"
#include "playback.hpp"

namespace carom::lab {

enum class Correction : std::uint8_t { push, project };

/// The classic method: undo any overlap and apply the law; then v += g step, centre += v step.
struct FrameMethod {
  double step = 1;
  Correction correction = Correction::push;
  bool only_if_approaching = false;  ///< the classic form also turns back a ball that is leaving
  bool operator==(const FrameMethod&) const = default;
};

struct Ghost {
  Vec2 position{};
  Vec2 velocity{};
  double radius = 0;
  double energy = 0;  ///< kinetic and potential
};

struct EnergySample {
  double time = 0;
  double exact = 0;
  double shortcut = 0;
  double frames = 0;
};

/// Ghosts meet the walls, but no other ball.
class Ghosts {
 public:
  /// Both start as `ball` is in `world` now. Make new ones after an edit.
  Ghosts(const World& world, BallId ball, const FrameMethod& method);
  Ghosts(Ghosts&& other) noexcept;
  Ghosts& operator=(Ghosts&& other) noexcept;
  ~Ghosts();

  /// Brings both to the world's time, forwards or back, and adds a sample of the three energies.
  /// False if the budget ran out first; call again to go on.
  bool follow(const World& world, Budget budget);

  /// Takes the world's present walls, and goes on from where the ghosts are. As in the classic
  /// method while paused, the frame ghost's overlap is dealt with at once.
  void take_walls(const World& world);

  [[nodiscard]] Ghost shortcut() const;
  [[nodiscard]] Ghost frames() const;
  /// Oldest first, thinned to a few hundred.
  [[nodiscard]] const std::vector<EnergySample>& energies() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom::lab
