#include "engine/overlap/crush_watch.hpp"

#include <bit>

namespace carom::engine {
namespace {

// How many gaps a survey may take at this impact: twice as many half as often, in no pattern that
// the impacts could fall in with. A crush takes thousands of them.
std::size_t affordable_gaps(const Context& context, std::size_t fewest) {
  const std::uint64_t mixed = context.journal.impacts() * 0x9e3779b97f4a7c15U;
  return fewest << std::min(std::countl_zero(mixed), 20);
}

double closing_of(const Survey::Gap& gap) { return dot(gap.wall_velocity, gap.normal) + gap.swell; }

}  // namespace

// A gap wider than `room` may close at the speed that would use it up in `moment`, and no faster.
bool CrushWatch::has_no_motion(double room, double moment) {
  constexpr double any_speed = 1e300;  // finite, since the solver multiplies it by 0
  if (survey_.gaps.size() < 2) return false;
  inequalities_.clear();
  double fastest = 0;
  for (const Survey::Gap& gap : survey_.gaps) {
    const bool used_up = gap.gap <= room + gap.position_error;
    const double spare = used_up ? 0 : moment > 0 ? gap.gap / moment : any_speed;
    inequalities_.push_back({gap.a, gap.b, gap.normal, closing_of(gap) - spare});
    fastest = std::max(fastest, norm1(gap.wall_velocity) + std::fabs(gap.swell));
  }
  inverse_masses_.assign(survey_.balls.size(), 1);
  return solver_.solve(inequalities_, inverse_masses_, tolerance::least_squeeze * fastest) ==
         physics::Solved::impossible;
}

bool CrushWatch::is_shut(const Context& context, std::uint32_t ball,
                         const physics::WallTouch& touch) {
  const double room = tolerance::least_room * 2 * context.balls.flight(ball).radius;
  const double moment = tolerance::last_moment *
                        std::min(context.now - touch.motion->epoch(), touch.motion->time_scale());
  const double closing = 2 * std::fabs(dot(touch.wall_velocity, touch.normal));
  const double widest =
      tolerance::crush_survey_rooms * room + touch.piece->size * tolerance::crush_survey_piece;
  return survey_.take(context, ball, std::max(room, std::min(closing * moment, widest)),
                      Survey::Through::all, affordable_gaps(context, 16)) &&
         has_no_motion(room, moment);
}

// Each halving of the room takes about as many impacts as there are gaps, times the ratio of the
// balls' speed to the closing speed. The solver's proof weighs the gaps, and so tells when they are
// gone. Going on until a part s of them is left takes 1 / s - 1 times those impacts, and more than
// `bearable` count as endless.
bool CrushWatch::runs_away(const Context& context, std::uint32_t ball, double closing,
                           double lasting, double bearable, std::size_t most) {
  const physics::Particle state = context.smooth_particle(ball);
  const double haste = norm1(state.velocity) / closing;
  const double room = tolerance::runaway_room * 2 * state.radius;
  if (!(haste * static_cast<double>(most) > tolerance::runaway_impacts) ||
      !survey_.take(context, ball, room, Survey::Through::all, most) ||
      haste * static_cast<double>(survey_.gaps.size()) <= tolerance::runaway_impacts ||
      !has_no_motion(room, 0)) {
    return false;
  }
  double width = 0;
  double rate = 0;
  for (std::size_t k = 0; const Survey::Gap& gap : survey_.gaps) {
    width += inequalities_[k].multiplier * gap.gap;
    rate += inequalities_[k++].multiplier * closing_of(gap);
  }
  const double halving = haste * static_cast<double>(survey_.gaps.size());
  return width - rate * lasting < width * halving / (halving + bearable);
}

std::optional<Crush> CrushWatch::look(const Context& context, std::uint32_t ball,
                                      const physics::WallTouch* touch, bool by_hand) {
  if (touch == nullptr) {
    const physics::Particle state = context.smooth_particle(ball);
    if (!runs_away(context, ball, state.growth, context.balls.growing_time(ball, state), never,
                   std::min(affordable_gaps(context, 1), tolerance::most_growth_gaps)))
      return {};
  } else if (!is_shut(context, ball, *touch)) {
    // For so long the wall surely keeps its speed, or nearly.
    const physics::WallMotion& motion = *touch->motion;
    double lasting = motion.next_keyframe(context.now) - context.now;
    if (!motion.steady_at(context.now))
      lasting = std::min(lasting, tolerance::runaway_turn * motion.time_scale());
    if (!runs_away(context, ball, std::fabs(dot(touch->wall_velocity, touch->normal)), lasting,
                   by_hand ? tolerance::impacts_of_a_drive : never, affordable_gaps(context, 1)))
      return {};
  }
  return survey_.at_fault(inequalities_);
}

}  // namespace carom::engine
