#include "views/vectors_words.hpp"

#include "views/lettering.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

std::string impact_verdict(const VectorsSetup& setup, const WallValues& wall) {
  std::string text;
  if (wall.friction_acted) text += tr("Friction changed the part along the wall.") + " ";
  if (wall.kicked) text += tr("A kick added speed along the normal.") + " ";
  if (departs_from_law(setup, wall))
    return text + tr("So the simulation differs from the bare law.");
  return text + tr("The simulation follows the law. Here e is measured, so it includes any kick.");
}

}  // namespace

bool departs_from_law(const VectorsSetup& setup, const WallValues& wall) {
  return setup.recorded && (wall.friction_acted || wall.kicked);
}

std::vector<draw::Entry> vectors_entries(const VectorsSetup& setup,
                                         const std::optional<WallValues>& wall,
                                         const VectorsPens& pens) {
  const double speed = length(setup.velocity) + length(setup.wall_velocity);
  const double size = length(setup.a) + setup.radius;
  std::vector<draw::Entry> rows{{tr("a, centre"), shown(setup.a, size)},
                                {tr("v, tip"), shown(*setup.point(VectorsHandle::v), size)},
                                {tr("b, wall from"), shown(setup.b, size)},
                                {tr("c, wall to"), shown(setup.c, size)}};
  if (setup.d) rows.push_back({tr("d, free point"), shown(*setup.d, size)});
  rows.push_back({tr("radius"), shown(setup.radius, 0)});
  rows.push_back({tr("restitution e"), shown(setup.restitution)});
  rows.push_back({tr("normal n"), wall ? shown(wall->normal) : tr("none")});
  if (wall) {
    rows.push_back({tr("foot of the normal"), shown(wall->foot, size)});
    rows.push_back({tr("distance to the wall"), shown(wall->distance, size)});
    if (wall->corrected) {
      rows.push_back({tr("corrected centre"), shown(*wall->corrected, size), pens.corrected});
    }
    rows.push_back({tr("normal speed before"), shown(wall->normal_speed, speed)});
    rows.push_back({tr("normal speed after"), shown(wall->normal_speed_after, speed)});
  }
  rows.push_back({tr("velocity"), shown(setup.velocity, speed), pens.velocity});
  if (!wall) return rows;
  const ReboundSteps& steps = wall->steps;
  if (setup.wall_velocity != Vec2{}) {
    rows.push_back({tr("wall's w"), shown(setup.wall_velocity, speed), pens.wall_velocity});
    rows.push_back({tr("velocity - w"), shown(steps.relative, speed), pens.relative});
  }
  rows.push_back({tr("normal part"), shown(steps.normal_part, speed), pens.normal_part});
  rows.push_back(
      {tr("tangential part"), shown(steps.tangential_part, speed), pens.tangential_part});
  rows.push_back({tr("normal after"), shown(steps.normal_part_after, speed), pens.after});
  rows.push_back({tr("rebound"), shown(steps.velocity, speed), pens.rebound});
  rows.push_back({tr("shortcut"), shown(steps.shortcut, speed), pens.shortcut});
  if (departs_from_law(setup, *wall)) {
    rows.push_back({tr("simulated"), shown(*setup.recorded, speed), pens.simulated});
  }
  if (setup.d && wall->projection) {
    rows.push_back({"b → d", shown(*setup.d - setup.b, size), pens.to_d});
    rows.push_back({tr("projection"), shown(*wall->projection, size), pens.projection});
  }
  return rows;
}

std::string vectors_verdict(const VectorsSetup& setup, const std::optional<WallValues>& wall) {
  if (!wall)
    return tr("b and c coincide: the wall has no direction and no normal. Drag them apart.");
  if (setup.recorded) return impact_verdict(setup, *wall);
  if (setup.velocity == Vec2{} && setup.wall_velocity == Vec2{}) {
    return tr("The velocity is zero: it has no direction, and nothing rebounds. Drag v out of a.");
  }
  if (!wall->steps.approaching) {
    return tr("The ball does not move against the normal n, so its velocity stays as it is.");
  }
  if (setup.wall_velocity != Vec2{}) {
    return tr(
        "The law takes w away, turns the normal part back, and adds w again. The shortcut "
        "ignores w.");
  }
  if (setup.restitution == 1)
    return tr("At e = 1 the shortcut agrees with the law. Lower e to see it fail.");
  return tr(
      "Only the normal part is reversed and scaled by e. The shortcut, reflect × e, also "
      "shrinks the tangential part, and is wrong.");
}

}  // namespace carom::lab
