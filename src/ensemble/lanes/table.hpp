// The table on which an ensemble's runs are played, laid out once for all of them.
#pragma once

#include "ensemble/lanes/parts.hpp"
#include "ensemble/member.hpp"
#include "geometry/piece_index.hpp"

namespace carom::ensemble {

/// A face that every lane tests.
struct CommonFace {
  std::uint32_t part = 0;
  int side = 1;
  FaceKind kind = FaceKind::plane;
  bool moves = false;
  bool bounded = true;
};

/// Fixed planes and discs, the same for every lane.
struct Billiard {
  struct Face {
    Vec2 origin{};
    Vec2 normal{};
    double reach = 0;
    double per_diameter = 0;
  };
  struct Upright {
    Vec2 low{};
    Vec2 high{};
    double reach = 0;
  };
  std::optional<Upright> box{};  ///< in place of four planes
  std::vector<Face> planes{};
  std::vector<Face> discs{};
  bool closed = false;
};

/// Owns the numbered parts of one valid run, and never changes. Each face that the ball can reach
/// is either common or in the index. A part that varies is always common, and stands here only for
/// its kind: each lane has its own in `Surroundings`.
class Table {
 public:
  /// What holds for every run, so that the vector code can skip work.
  struct Traits {
    bool falls = false;
    bool rough = false;
    bool plain = false;           ///< every part is a fixed wall of one material
    bool listens = false;         ///< a tracker wants each impact
    double first_round_part = 0;  ///< flat parts are numbered first
  };

  /// `member` stands at a valid run, whose ball is `ball`.
  Table(const Member& member, const Ball& ball, bool listens);

  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }
  [[nodiscard]] const std::vector<CommonFace>& common_faces() const { return common_faces_; }
  /// Stands in for the common faces where it can.
  [[nodiscard]] const std::optional<Billiard>& billiard() const { return billiard_; }
  /// Of the parts that do not vary.
  [[nodiscard]] const Extremes& extremes() const { return extremes_; }

  [[nodiscard]] bool indexed() const { return stride_ > 0; }
  [[nodiscard]] const geometry::PieceIndex& index() const { return index_; }
  /// About half the distance between indexed parts.
  [[nodiscard]] double stride() const { return stride_; }

  /// The numbers of the parts that vary, in order.
  [[nodiscard]] const std::vector<std::uint32_t>& varied_parts() const { return varied_parts_; }
  /// A part's place in that list, or `geometry::none`.
  [[nodiscard]] std::uint32_t varied_place(std::uint32_t number) const {
    return varied_place_[number];
  }
  [[nodiscard]] bool zones_vary() const { return !varied_.zones.empty(); }
  /// Sets `parts` to the varied parts of a run's scene. False if they are not of the table's kinds.
  bool list_varied_parts(const Scene& scene, std::vector<Part>& parts) const;

  /// Whether a run starts in a solid, or in a zone that acts.
  [[nodiscard]] bool bars_start(const Scene& scene, Vec2 center) const;
  /// False only if a centre is in neither, in any run and at any time.
  [[nodiscard]] bool may_bar(Vec2 center) const { return bars_move_ || fixed_bars_hold(center); }

 private:
  struct Solid {
    Wall wall;
    std::vector<Vec2> images;
  };

  // Some of a scene's walls and zones, by their indexes, and perhaps its periodic box.
  struct Owners {
    std::vector<std::uint32_t> walls{};
    std::vector<std::uint32_t> zones{};
    bool wrap = false;
  };

  void list_parts(const Scene& scene, const Owners& owners, std::vector<Part>& parts) const;
  void note_varied_parts();
  void sort_faces();
  void note_bars(const Member& member, const Owners& all);
  [[nodiscard]] bool is_plain(const Scene& scene) const;
  [[nodiscard]] std::optional<Billiard> as_billiard(const Scene& scene) const;
  [[nodiscard]] bool fixed_bars_hold(Vec2 center) const;

  Traits traits_;
  Vec2 start_;                    // of the run by which the table was laid out
  std::optional<double> radius_;  // unless it varies
  Layers layers_;
  Owners varied_;

  std::vector<Part> parts_;
  std::vector<Zone> zones_;
  std::vector<std::uint32_t> varied_parts_;
  std::vector<std::uint32_t> varied_place_;
  Extremes extremes_;
  std::vector<CommonFace> common_faces_;
  std::optional<Billiard> billiard_;
  geometry::PieceIndex index_;
  double stride_ = 0;

  // The places where no lane may be, of walls and zones that do not vary.
  std::vector<Solid> solids_;
  std::vector<Shape> acting_zones_;
  bool bars_move_ = false;  // some such place moves or varies
};

}  // namespace carom::ensemble
