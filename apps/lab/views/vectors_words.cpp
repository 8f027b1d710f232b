#include "views/vectors_words.hpp"

#include "views/lettering.hpp"

namespace carom::lab {
namespace {

std::string impact_verdict(const VectorsSetup& setup, const WallValues& wall) {
  std::string text = std::holds_alternative<BallId>(setup.recorded->other)
                         ? "Between two balls, the wall moves with their centre of mass, at w. "
                         : "";
  if (wall.friction_acted) text += "Friction changed the part along the wall. ";
  if (wall.kicked) text += "A kick added speed along the normal. ";
  if (departs_from_law(setup, wall)) return text + "So the simulation differs from the bare law.";
  return text + "The simulation follows the law. Here e is measured, so it includes any kick.";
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
  std::vector<draw::Entry> rows{{"a, centre", shown(setup.a, size)},
                                {"v, tip", shown(*setup.point(VectorsHandle::v), size)},
                                {"b, wall from", shown(setup.b, size)},
                                {"c, wall to", shown(setup.c, size)}};
  if (setup.d) rows.push_back({"d, free point", shown(*setup.d, size)});
  rows.push_back({"radius", shown(setup.radius, 0)});
  rows.push_back({"restitution e", shown(setup.restitution)});
  rows.push_back({"normal n", wall ? shown(wall->normal) : "none"});
  if (wall) {
    rows.push_back({"foot of the normal", shown(wall->foot, size)});
    rows.push_back({"distance to the wall", shown(wall->distance, size)});
    if (wall->corrected) {
      rows.push_back({"corrected centre", shown(*wall->corrected, size), pens.corrected});
    }
    rows.push_back({"normal speed before", shown(wall->normal_speed, speed)});
    rows.push_back({"normal speed after", shown(wall->normal_speed_after, speed)});
  }
  rows.push_back({"velocity", shown(setup.velocity, speed), pens.velocity});
  if (setup.recorded && std::holds_alternative<BallId>(setup.recorded->other)) {
    rows.push_back({"other ball before", shown(setup.recorded->other_velocity_before, speed)});
    rows.push_back({"other ball after", shown(setup.recorded->other_velocity, speed)});
  }
  if (!wall) return rows;
  const ReboundSteps& steps = wall->steps;
  if (setup.wall_velocity != Vec2{}) {
    rows.push_back({"wall's w", shown(setup.wall_velocity, speed), pens.wall_velocity});
    rows.push_back({"velocity - w", shown(steps.relative, speed), pens.relative});
  }
  rows.push_back({"normal part", shown(steps.normal_part, speed), pens.normal_part});
  rows.push_back({"tangential part", shown(steps.tangential_part, speed), pens.tangential_part});
  rows.push_back({"normal after", shown(steps.normal_part_after, speed), pens.after});
  rows.push_back({"rebound", shown(steps.velocity, speed), pens.rebound});
  rows.push_back({"shortcut", shown(steps.shortcut, speed), pens.shortcut});
  if (departs_from_law(setup, *wall)) {
    rows.push_back({"simulated", shown(setup.recorded->velocity, speed), pens.simulated});
  }
  if (setup.d && wall->projection) {
    rows.push_back({"b → d", shown(*setup.d - setup.b, size), pens.to_d});
    rows.push_back({"projection", shown(*wall->projection, size), pens.projection});
  }
  return rows;
}

std::string vectors_verdict(const VectorsSetup& setup, const std::optional<WallValues>& wall) {
  if (!wall) return "b and c coincide: the wall has no direction and no normal. Drag them apart.";
  if (setup.recorded) return impact_verdict(setup, *wall);
  if (setup.velocity == Vec2{} && setup.wall_velocity == Vec2{}) {
    return "The velocity is zero: it has no direction, and nothing rebounds. Drag v out of a.";
  }
  if (!wall->steps.approaching) {
    return "The ball does not move against the normal n, so its velocity stays as it is.";
  }
  if (setup.wall_velocity != Vec2{}) {
    return "The law takes w away, turns the normal part back, and adds w again. The shortcut "
           "ignores w.";
  }
  if (setup.restitution == 1)
    return "At e = 1 the shortcut agrees with the law. Lower e to see it fail.";
  return "Only the normal part is reversed and scaled by e. The shortcut, reflect × e, also "
         "shrinks the tangential part, and is wrong.";
}

}  // namespace carom::lab
