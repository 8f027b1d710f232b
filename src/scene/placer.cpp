#include "scene/placer.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scene/lattice.hpp"

namespace carom::scene {
namespace {

using tolerance::most_saved_tries;
using tolerance::most_sites;

Vec2 random_site(const Bounds& area, const geometry::Random& random, std::uint64_t draw) {
  return area.low + Vec2{area.size().x * random.uniform(2 * draw),
                         area.size().y * random.uniform(2 * draw + 1)};
}

bool too_narrow(const Bounds& area, double radius) {
  return std::min(area.size().x, area.size().y) + rounding_in(area) < 2 * radius;
}

std::string no_room(const Scatter& scatter, std::size_t placed) {
  const char* const advice =
      scatter.layout == Layout::hexagonal
          ? "; use fewer or smaller balls, or a larger region"
          : "; use fewer or smaller balls, a larger region or layout = \"hexagonal\"";
  return "is " + std::to_string(scatter.count) + ", but there is no room: only " +
         std::to_string(placed) + " fit in the region, clear of walls and other balls" + advice;
}

}  // namespace

Placer::Placer(const Scene& scene)
    : wrap_(geometry::PeriodicBox::of(scene.settings)),
      ball_collisions_(scene.settings.ball_collisions),
      walls_(scene.walls, scene.settings) {
  if (wrap_) {
    const auto [x, y] = wrap_->bounds().size();
    images_ = {{0, 0}, {x, 0}, {-x, 0}, {0, y}, {0, -y}, {x, y}, {-x, y}, {x, -y}, {-x, -y}};
  }
  std::vector<Single> singles;
  for (const BallEntry& entry : scene.balls) {
    if (std::ranges::count(layers_, entry.ball.layers) == 0) layers_.push_back(entry.ball.layers);
    if (entry.scatter) continue;
    const Vec2 center = wrapped(entry.ball.position);
    singles.push_back(
        {Bounds::around(center, entry.ball.radius), center, entry.ball.radius, entry.ball.layers});
  }
  singles_.add(std::move(singles));
}

bool Placer::passes_through_any(const Layers& layers) const {
  return std::ranges::any_of(layers_, [&](const Layers& other) { return !meets(layers, other); });
}

Vec2 Placer::wrapped(Vec2 point) const { return wrap_ ? wrap_->wrap_site(point) : point; }

/// At most one period of the region, with its middle in the periodic box, so that it does not
/// overlap itself and the nearest images are enough.
Bounds Placer::usable(const Box& region) const {
  Bounds area = geometry::bounds_between(region.corner, region.opposite);
  if (!wrap_) return area;
  const Bounds& box = wrap_->bounds();
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (area.size().*axis <= box.size().*axis) continue;
    area.low.*axis = box.low.*axis;
    area.high.*axis = box.high.*axis;
  }
  const Vec2 shift = wrapped(area.center()) - area.center();
  return {area.low + shift, area.high + shift};
}

bool Placer::is_free(Vec2 site, double radius, const Request& request, const Group* own) const {
  if (own != nullptr && avoids(request, request.layers) && own->overlaps(site, radius))
    return false;
  const Vec2 center = wrapped(site);
  const double rounding = rounding_in(request.area);
  const auto layers = request.all_walls ? std::nullopt : std::optional(request.layers);
  if (!walls_.is_clear(center, radius, layers, rounding)) return false;
  if (!request.apart && !ball_collisions_) return true;

  return std::ranges::none_of(images_, [&](Vec2 shift) {
    const Vec2 image = center + shift;
    const auto meets_single = [&](const Single& single) {
      return avoids(request, single.layers) &&
             discs_overlap(single.center - image, radius + single.radius, rounding);
    };
    const auto meets_group = [&](const Placed& placed) {
      return avoids(request, placed.layers) && placed.group.overlaps(image, radius);
    };
    return singles_.any(Bounds::around(image, radius), meets_single) ||
           std::ranges::any_of(groups_, meets_group);
  });
}

Group Placer::on_lattice(const Request& request) {
  const auto count = static_cast<double>(request.count);
  // Balls that may overlap can be closer than a diameter, so it is their centres that are spread.
  const bool apart = avoids(request, request.layers);
  const Bounds area = apart ? request.area : request.area.grown(-request.radius);
  const double least_pitch = apart ? 2 * request.radius : 0;

  Group best(request.area, request.radius, 1);
  for (double sites = count;;) {
    const Lattice lattice = Lattice::widest(area, request.layout, sites, least_pitch);
    Group group(request.area, request.radius, request.count);
    const auto number = [](auto value) { return static_cast<double>(value); };
    Lattice::Site& first =
        first_free_[{request.area.low.x, request.area.low.y, request.area.high.x,
                     request.area.high.y, request.radius, number(request.layout),
                     number(request.layers.on), number(request.layers.collides_with),
                     number(request.apart), number(request.all_walls), sites}];
    lattice.for_each_site(first, [&](Vec2 point, Lattice::Site site) {
      if (group.centers().empty()) first = site;
      if (is_free(point, request.radius, request, nullptr)) group.add(point);
      return group.centers().size() < request.count;
    });
    const auto placed = static_cast<double>(group.centers().size());
    if (group.centers().size() > best.centers().size()) best = std::move(group);
    const bool finest = lattice.site_count() < sites;
    if (placed == count || finest || sites >= most_sites(count)) return best;
    const double growth = placed == 0 ? tolerance::most_lattice_growth
                                      : std::clamp(count / placed, tolerance::least_lattice_growth,
                                                   tolerance::most_lattice_growth);
    sites = std::min(std::ceil(lattice.site_count() * growth), most_sites(count));
  }
}

Group Placer::at_random(const Request& request, const geometry::Random& random) const {
  Group group(request.area, request.radius, request.count);
  std::int64_t tries_left = most_saved_tries;
  for (std::uint64_t draw = 0; group.centers().size() < request.count && tries_left-- > 0; ++draw) {
    const double radius =
        request.radii.empty() ? request.radius : request.radii[group.centers().size()];
    const Vec2 site = random_site(request.area.grown(-radius), random, draw);
    if (!is_free(site, radius, request, &group)) continue;
    group.add(site, radius);
    tries_left = std::min(tries_left + tolerance::tries_per_ball, most_saved_tries);
  }
  return group;
}

// Stored scenes keep their positions only if the requests that ignore layers come first.
Group Placer::search(Request request, const geometry::Random& random) {
  const auto attempt = [&](bool all_walls, bool apart) {
    request.all_walls = all_walls;
    request.apart = apart;
    return request.layout == Layout::random ? at_random(request, random) : on_lattice(request);
  };
  Group group = attempt(/*all_walls=*/true, /*apart=*/true);
  const auto failed = [&] { return group.centers().size() < request.count; };
  if (failed() && !ball_collisions_) group = attempt(/*all_walls=*/true, /*apart=*/false);
  if (!failed()) return group;

  const bool through_walls = walls_.lets_through(request.layers);
  if (through_walls) group = attempt(/*all_walls=*/false, /*apart=*/true);
  const bool tried = !ball_collisions_ && !through_walls;
  if (failed() && !tried && passes_through_any(request.layers))
    group = attempt(/*all_walls=*/false, /*apart=*/false);
  return group;
}

Group Placer::find(const Scatter& scatter, const Ball& ball, const geometry::Random& random,
                   const definitions::Rules& rules, std::span<const double> radii) {
  const double radius = ball.radius;
  const Bounds area = usable(scatter.region);
  if (too_narrow(area, radius)) {
    rules.refuse("region", "has no room for even one ball: its size is " +
                               definitions::to_text(area.size()) +
                               ", and whole balls of diameter " + definitions::to_text(2 * radius) +
                               " must fit in it");
  }
  Group group = search({area, radius, scatter.count, scatter.layout, ball.layers, radii}, random);
  if (group.centers().size() < scatter.count) {
    rules.refuse("count", no_room(scatter, group.centers().size()));
  }
  return group;
}

// Each group has a grid of its own, which is quick, but only so many can be asked in turn.
void Placer::keep(Placed placed) {
  constexpr std::size_t most_groups = 4;
  groups_.push_back(std::move(placed));
  if (groups_.size() <= most_groups) return;
  const auto least = std::ranges::min_element(
      groups_, {}, [](const Placed& it) { return it.group.centers().size(); });
  std::vector<Single> singles;
  for (const Vec2 center : least->group.centers()) {
    const double radius = least->group.radius(singles.size());
    singles.push_back({Bounds::around(center, radius), center, radius, least->layers});
  }
  singles_.add(std::move(singles));
  groups_.erase(least);
}

std::vector<Vec2> Placer::place(const Scatter& scatter, const Ball& ball,
                                const geometry::Random& random, const definitions::Rules& rules,
                                std::span<const double> radii) {
  Group group = find(scatter, ball, random, rules, radii);
  std::vector<Vec2> centers = group.centers();
  for (Vec2& center : centers) center = wrapped(center);
  keep({std::move(group), ball.layers});
  return centers;
}

Vec2 Placer::place_alone(const Scatter& scatter, const Ball& ball, const geometry::Random& random,
                         const definitions::Rules& rules) {
  const double radius = ball.radius;
  const Bounds area = usable(scatter.region);
  if (scatter.layout == Layout::random && !too_narrow(area, radius)) {
    const Bounds centers = area.grown(-radius);
    for (const std::optional<Layers>& layers : {std::optional<Layers>(), {ball.layers}}) {
      if (layers && !walls_.lets_through(*layers)) break;
      for (std::uint64_t draw = 0; draw < std::uint64_t{most_saved_tries}; ++draw) {
        const Vec2 center = wrapped(random_site(centers, random, draw));
        if (walls_.is_clear(center, radius, layers, rounding_in(area))) return center;
      }
    }
    rules.refuse("count", no_room(scatter, 0));
  }
  return wrapped(find(scatter, ball, random, rules).centers().front());
}

}  // namespace carom::scene
