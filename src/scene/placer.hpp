// Finds places for the balls that a scene gives by count.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "carom/scene.hpp"
#include "definitions/rules.hpp"
#include "geometry/periodic_box.hpp"
#include "geometry/random.hpp"
#include "scene/bounds_tree.hpp"
#include "scene/group.hpp"
#include "scene/lattice.hpp"
#include "scene/wall_clearance.hpp"

namespace carom::scene {

class Placer {
 public:
  /// The scene must have passed `check_scene`.
  explicit Placer(const Scene& scene);

  /// Centres for copies of `ball` that lie wholly in the region, clear of walls, of single balls
  /// and of all that were placed before. Only if there is no room for that do they overlap walls
  /// and balls that they pass through. Refuses through `rules` if there is no room. A random
  /// layout heeds `radii`, if given: one for each, falling, and none over the ball's.
  std::vector<Vec2> place(const Scatter& scatter, const Ball& ball, const geometry::Random& random,
                          const definitions::Rules& rules, std::span<const double> radii = {});

  /// The same for a scene's only ball. It leaves no trace, so one placer serves many draws.
  Vec2 place_alone(const Scatter& scatter, const Ball& ball, const geometry::Random& random,
                   const definitions::Rules& rules);

 private:
  struct Single {
    Bounds area;
    Vec2 center;
    double radius;
    Layers layers;
  };

  struct Placed {
    Group group;
    Layers layers;
  };

  struct Request {
    Bounds area;
    double radius;
    std::uint64_t count;
    Layout layout;
    Layers layers;
    std::span<const double> radii{};
    bool apart = true;      ///< from all other balls, and not just from those that it meets
    bool all_walls = true;  ///< it avoids even those that it does not meet
  };

  [[nodiscard]] bool meets(const Layers& a, const Layers& b) const {
    return ball_collisions_ && a.meets(b);
  }
  [[nodiscard]] bool avoids(const Request& request, const Layers& other) const {
    return request.apart || meets(request.layers, other);
  }
  [[nodiscard]] bool passes_through_any(const Layers& layers) const;
  [[nodiscard]] Vec2 wrapped(Vec2 point) const;
  [[nodiscard]] Bounds usable(const Box& region) const;
  /// `own` is the group that is being placed, if its balls must be looked at.
  [[nodiscard]] bool is_free(Vec2 site, double radius, const Request& request,
                             const Group* own) const;
  /// These two place fewer balls than were asked for if they find no room.
  [[nodiscard]] Group on_lattice(const Request& request);
  [[nodiscard]] Group at_random(const Request& request, const geometry::Random& random) const;
  /// Tries ever looser requests, until one finds room.
  [[nodiscard]] Group search(Request request, const geometry::Random& random);
  /// As `place`, but keeps nothing and does not wrap.
  Group find(const Scatter& scatter, const Ball& ball, const geometry::Random& random,
             const definitions::Rules& rules, std::span<const double> radii = {});
  void keep(Placed placed);

  std::optional<geometry::PeriodicBox> wrap_;
  std::vector<Vec2> images_{Vec2{}};  ///< the shifts under which a ball meets others
  bool ball_collisions_;
  std::vector<Layers> layers_;  ///< those of the scene's balls, each once
  WallClearance walls_;
  BoundsForest<Single> singles_;  ///< and the balls of all but the largest groups
  std::vector<Placed> groups_;
  /// For each request and number of sites, the first site of its lattice that may be free.
  std::map<std::array<double, 11>, Lattice::Site> first_free_;
};

}  // namespace carom::scene
