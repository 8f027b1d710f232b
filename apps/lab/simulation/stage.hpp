// A document's scene and its running world, kept in step through every edit.
#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "model/document.hpp"
#include "model/playback.hpp"
#include "model/properties.hpp"

namespace carom::lab {

/// An edit acts on the scene, and on the world at its present moment. One that the world refuses
/// throws `Error` and changes neither. An edit of a group of balls restarts the run.
class Stage {
 public:
  explicit Stage(Document& document) : document_(document) { restart(); }

  /// Plays the scene from time 0. A big one is built on another thread; see `finish_loading`.
  void restart();
  [[nodiscard]] bool loading() const { return building_.valid(); }
  void finish_loading(bool wait);
  /// Why the scene cannot start, or the world cannot go on; empty if all is well.
  [[nodiscard]] std::string problem() const;

  [[nodiscard]] const Scene& scene() const { return document_.scene(); }
  [[nodiscard]] const World& world() const { return playback_.world(); }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] const Playback& playback() const { return playback_; }

  /// Counters that tell their readers what has changed since they last looked.
  struct Revision {
    std::uint64_t run = 0;
    std::uint64_t balls = 0;
    std::uint64_t walls = 0;
    bool operator==(const Revision&) const = default;
  };
  [[nodiscard]] const Revision& revision() const { return revision_; }

  /// The world's bodies for each of the scene's entries. The world may lack one at this moment.
  [[nodiscard]] const std::vector<std::vector<BallId>>& balls() const { return balls_; }
  [[nodiscard]] const std::vector<WallId>& walls() const { return walls_; }
  [[nodiscard]] const std::vector<ZoneId>& zones() const { return zones_; }

  /// The edits up to the next call are one step of undo.
  void begin_step() { step_open_ = false; }
  Subject add(const Ball& ball);
  Subject add(const Wall& wall);
  Subject add(const Zone& zone);
  void remove(Subject subject);
  /// Takes a scene that differs from the present one only in `subject`.
  void change(const Scene& changed, Subject subject);
  /// The scene keeps the position only.
  void place_ball(std::size_t entry, Vec2 position, Vec2 velocity);
  void throw_ball(std::size_t entry, Vec2 velocity);
  void set_wall(std::size_t entry, const Wall& wall);
  /// Moves a wall as a body with a speed, over the coming `duration`.
  void sweep_wall(std::size_t entry, Vec2 offset, double duration);

 private:
  void take_world(World world);
  void begin_edit();
  void restore_later_edits();
  void change_ball(const Scene& changed, std::size_t entry);
  void commit(Scene changed, std::uint64_t& counter);

  Document& document_;
  Playback playback_{World{}};
  std::future<World> building_;
  std::string start_problem_;
  std::vector<std::vector<BallId>> balls_;
  std::vector<WallId> walls_;
  std::vector<ZoneId> zones_;
  Revision revision_;
  double last_edit_ = 0;
  bool step_open_ = false;
};

}  // namespace carom::lab
