// All that the Simulation view shows.
#pragma once

#include <optional>
#include <vector>

#include "draw/picture.hpp"
#include "hand.hpp"
#include "history.hpp"
#include "model/ghosts.hpp"
#include "transport.hpp"

namespace carom::lab {

inline constexpr double frames_per_second = 60;

/// On a picture as narrow as a phone, the readouts take two rows.
constexpr bool is_narrow(double width) { return width < 600; }
/// 1 up to a laptop's size; beyond it the readouts grow, for a projector.
double readout_scale(Vec2 size);

struct Overlays {
  bool graphs = true;
  bool grid = true;
  bool names = true;
  bool trails = true;
  bool prediction = true;
  bool shortcut = false;
  bool frames = false;
  FrameMethod method{};
  [[nodiscard]] bool any_ghost() const { return shortcut || frames; }
  [[nodiscard]] bool needs_band() const { return graphs || any_ghost(); }
  bool operator==(const Overlays&) const = default;
};

class Simulation {
 public:
  explicit Simulation(Document& document) : stage(document) {}

  Stage stage;
  Transport transport{stage};
  Hand hand{stage};
  Overlays overlays{};
  double ghost_frames = 1;  ///< the frame ghost's step, in frames of play at the scene's speed

  /// Plays these seconds if playing, and goes on with unfinished work. False if nothing changed.
  bool tick(double seconds);
  /// Brings the selection, the paths and the ghosts up to date with the world.
  void follow();
  [[nodiscard]] bool busy() const { return stage.loading() || transport.busy() || ghosts_behind_; }

  /// Shows the whole scene, as soon as it is loaded.
  void fit();
  void resize(Vec2 size);
  /// What the readouts leave of a picture of this size.
  [[nodiscard]] draw::Rect scene_area(Vec2 size) const;
  /// The same part of the world, in a picture of another size.
  [[nodiscard]] draw::Camera camera_for(Vec2 size) const;

  [[nodiscard]] const std::vector<BallPath>& trails() const { return trails_; }
  [[nodiscard]] const std::vector<BallPath>& prediction() const { return prediction_; }
  [[nodiscard]] const std::optional<Ghosts>& ghosts() const { return ghosts_; }
  [[nodiscard]] const History& history() const { return history_; }
  /// The stretch of the scene's time that the graphs show.
  [[nodiscard]] double graph_span() const;

 private:
  [[nodiscard]] bool fitted() const;
  [[nodiscard]] draw::Camera fitted_camera(Vec2 size) const;
  void follow_selection();
  void follow_paths();
  void follow_ghosts();

  std::vector<BallPath> trails_;
  std::vector<BallPath> prediction_;
  std::optional<Ghosts> ghosts_;
  History history_;
  draw::Camera fitted_{};
  Box fitted_bounds_{};
  BallId haunted_{};
  double ghosts_start_ = 0;
  bool ghosts_behind_ = false;
  bool fit_wanted_ = true;
  Stage::Revision seen_{};
  Overlays seen_overlays_{};
  double seen_time_ = 0;
};

}  // namespace carom::lab
