// What a run notes of its impacts: recorded hits and free paths. Both paths feed it the same bits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carom/ensemble.hpp"

namespace carom::ensemble {

/// One ball's part in an impact.
struct Impact {
  double time = 0;
  std::uint32_t ball = 0;  ///< its number in the world
  std::uint32_t wall = 0;  ///< its number in the scene
  Vec2 position{};
  Vec2 velocity_before{};
  Vec2 velocity{};
  double spin = 0;
  Vec2 normal{};
};

class Tracker {
 public:
  /// `scene` is the one with the ensemble.
  Tracker(const Scene& scene, const EnsembleOptions& options);

  /// Whether it needs to hear of impacts at all.
  [[nodiscard]] bool listens() const;

  /// Begins `run`, whose scene is `member`, and clears its hits and free paths. Only `run` must
  /// last until the next call.
  void start(const Scene& member, Run& run);
  void hit_wall(const Impact& impact);

  /// Each ball's part in one impact between two. Their `wall` is not read.
  void hit_ball(const Impact& first, const Impact& second);
  /// Whether the record asks for the impacts with one ball, and so may show the `second` of a pair.
  [[nodiscard]] bool records_a_ball() const { return record_ && !record_->other.empty() && !wall_; }

 private:
  struct Departure {
    double time = 0;
    Vec2 position{};
    Vec2 velocity{};
  };

  struct Shaker {
    std::uint32_t wall = 0;
    double angular_frequency = 0;
    double phase = 0;
    double epoch = 0;
  };

  void end_flight(const Impact& impact);
  /// Null while the record skips.
  Hit* add_hit(const Impact& impact);
  [[nodiscard]] std::string ball_name(std::uint64_t ball) const;
  [[nodiscard]] std::optional<double> phase_of(std::uint32_t wall, double time) const;

  std::optional<Record> record_;
  bool free_paths_;
  bool wraps_;
  std::vector<std::string> wall_names_;
  std::vector<BallEntry> entries_;  // for the balls' names
  std::vector<Shaker> shakers_;
  std::optional<std::uint32_t> wall_;  // the one that the record names
  std::optional<std::uint64_t> ball_;  // likewise
  std::vector<std::optional<Departure>> departures_;
  std::uint64_t selected_ = 0;
  Run* run_ = nullptr;
};

}  // namespace carom::ensemble
