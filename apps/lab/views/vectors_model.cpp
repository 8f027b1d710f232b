#include "views/vectors_model.hpp"

#include <algorithm>
#include <utility>

namespace carom::lab {
namespace {

constexpr double rounding = 1e-7;

}  // namespace

std::optional<Vec2> VectorsSetup::point(VectorsHandle handle) const {
  switch (handle) {
    case VectorsHandle::v:
      return a + velocity * arrow_time;
    case VectorsHandle::b:
      return b;
    case VectorsHandle::c:
      return c;
    case VectorsHandle::d:
      return d;
    default:
      return a;
  }
}

void VectorsSetup::move(VectorsHandle handle, Vec2 to) {
  switch (handle) {
    case VectorsHandle::v:
      velocity = (to - a) / arrow_time;
      break;
    case VectorsHandle::a:
      velocity = (a + velocity * arrow_time - to) / arrow_time;
      a = to;
      break;
    case VectorsHandle::b:
      b = to;
      break;
    case VectorsHandle::c:
      c = to;
      break;
    case VectorsHandle::d:
      d = to;
      break;
    case VectorsHandle::ball:
      a = to;
      break;
  }
  recorded.reset();
}

void VectorsSetup::set_restitution(double value) {
  restitution = value;
  recorded.reset();
}

std::optional<VectorsSetup> vectors_preset(int number) {
  const Vec2 a{400, 200};
  if (number == 1) {
    return VectorsSetup{.a = a, .velocity = Vec2{640, 87} - a, .b = {548, 30}, .c = {548, 370}};
  }
  if (number == 2) {
    return VectorsSetup{.a = a, .b = {677, 327}, .c = {169, 365}, .d = Vec2{558, 300}};
  }
  return std::nullopt;
}

double measured_restitution(const Event& impact) {
  const double closing = dot(impact.other_velocity_before - impact.velocity_before, impact.normal);
  const double parting = dot(impact.velocity - impact.other_velocity, impact.normal);
  return closing > 0 ? std::clamp(parting / closing, 0.0, 1.0) : 1;
}

VectorsSetup setup_of_impact(const Event& event, double radius, bool y_down, std::string caption) {
  const Vec2 w = event.other_velocity_before;
  const double fastest = std::max({length(event.velocity_before), length(event.velocity),
                                   length(event.velocity_before - w), length(w)});
  const double size = radius > 0 ? radius : 1;
  const Vec2 touch = event.position - event.normal * radius;
  const Vec2 half_wall = perp(event.normal) * (-1.6 * size);
  return {.a = event.position,
          .velocity = event.velocity_before,
          .b = touch - half_wall,
          .c = touch + half_wall,
          .radius = radius,
          .restitution = measured_restitution(event),
          .wall_velocity = w,
          .arrow_time = fastest > 0 ? 2.2 * size / fastest : 1,
          .y_down = y_down,
          .caption = std::move(caption),
          .recorded = event.velocity};
}

std::optional<WallValues> wall_values(const VectorsSetup& setup) {
  const std::optional<Vec2> normal = wall_normal(setup.b, setup.c);
  if (!normal) return std::nullopt;
  const Vec2 n = *normal;
  WallValues values{.normal = n};
  values.steps = explain_rebound(setup.velocity, n, setup.restitution, setup.wall_velocity);
  values.normal_speed = dot(values.steps.normal_part, n);
  values.normal_speed_after = dot(values.steps.normal_part_after, n);
  values.distance = dot(setup.a - setup.b, n);
  values.foot = setup.b + reject_from_unit(setup.a - setup.b, n);
  if (setup.radius > 0) {
    values.clearance = clearance_ratio(setup.a, setup.radius, setup.b, n);
    if (*values.clearance < 1 - rounding) {
      values.corrected = correct_by_push(setup.a, setup.radius, setup.b, n);
    }
  }
  if (setup.d) values.projection = project_onto_unit(*setup.d - setup.b, n);
  if (setup.recorded) {
    const Vec2 extra = *setup.recorded - values.steps.velocity;
    const double noise = rounding * (length(setup.velocity) + length(setup.wall_velocity));
    values.friction_acted = std::abs(cross(n, extra)) > noise;
    values.kicked = dot(n, extra) > noise;
  }
  return values;
}

}  // namespace carom::lab
