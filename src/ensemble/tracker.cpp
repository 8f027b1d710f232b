#include "ensemble/tracker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/names.hpp"

namespace carom::ensemble {

Tracker::Tracker(const Scene& scene, const EnsembleOptions& options)
    : record_(scene.ensemble->record),
      free_paths_(options.free_paths),
      wraps_(scene.settings.wrap.has_value()) {
  if (!record_) return;
  entries_ = scene.balls;
  for (std::uint32_t i = 0; i < scene.walls.size(); ++i) {
    wall_names_.push_back(scene::name_or_numbered(scene.walls[i].name, "wall", i));
    if (wall_names_.back() == record_->other) wall_ = i;
    if (scene.walls[i].motion.oscillate) shakers_.push_back({i});
  }
}

bool Tracker::listens() const { return record_ || free_paths_; }

void Tracker::start(const Scene& member, Run& run) {
  run_ = &run;
  run.hits.clear();
  run.free_paths = {};
  departures_.clear();
  if (!record_) return;
  selected_ = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) entries_[i].scatter = member.balls[i].scatter;
  if (records_a_ball()) ball_ = scene::ball_number(entries_, record_->other);
  for (Shaker& shaker : shakers_) {
    const Motion& motion = member.walls[shaker.wall].motion;
    shaker = {shaker.wall, motion.oscillate->angular_frequency, motion.oscillate->phase,
              motion.epoch.value_or(0)};
  }
}

void Tracker::hit_wall(const Impact& impact) {
  if (free_paths_) end_flight(impact);
  if (!record_ || !(record_->other.empty() || wall_ == impact.wall)) return;
  if (Hit* hit = add_hit(impact)) {
    hit->other = wall_names_[impact.wall];
    hit->phase = phase_of(impact.wall, impact.time);
  }
}

void Tracker::hit_ball(const Impact& first, const Impact& second) {
  if (free_paths_) {
    end_flight(first);
    end_flight(second);
  }
  if (!record_) return;
  const bool swapped = ball_ == first.ball;
  if (!record_->other.empty() && !swapped && ball_ != second.ball) return;
  if (Hit* hit = add_hit(swapped ? second : first)) {
    hit->other = ball_name(swapped ? first.ball : second.ball);
  }
}

void Tracker::end_flight(const Impact& impact) {
  if (impact.ball >= departures_.size()) departures_.resize(std::size_t{impact.ball} + 1);
  std::optional<Departure>& last = departures_[impact.ball];
  if (last) {
    // Places forget the wraps between them. The mean velocity is exact for a parabola.
    const Vec2 flight =
        wraps_ ? (last->velocity + impact.velocity_before) * ((impact.time - last->time) / 2)
               : impact.position - last->position;
    ++run_->free_paths.count;
    run_->free_paths.length += length(flight);
  }
  last = Departure{impact.time, impact.position, impact.velocity};
}

Hit* Tracker::add_hit(const Impact& impact) {
  const std::uint64_t number = selected_++;
  if (number < record_->skip) return nullptr;
  // Adding 0 turns -0 into 0, a sign on which the two paths need not agree.
  return &run_->hits.emplace_back(Hit{.number = number,
                                      .time = impact.time,
                                      .ball = ball_name(impact.ball),
                                      .position = impact.position + Vec2{},
                                      .velocity = impact.velocity + Vec2{},
                                      .spin = impact.spin + 0.0,
                                      .normal = impact.normal + Vec2{}});
}

std::string Tracker::ball_name(std::uint64_t ball) const {
  std::uint64_t member = ball;
  auto entry = entries_.begin();
  while (member >= scene::count_of(*entry)) member -= scene::count_of(*entry++);
  return scene::name_or_numbered(scene::member_name(*entry, member), "ball", ball);
}

std::optional<double> Tracker::phase_of(std::uint32_t wall, double time) const {
  const auto shaker = std::ranges::lower_bound(shakers_, wall, {}, &Shaker::wall);
  if (shaker == shakers_.end() || shaker->wall != wall) return std::nullopt;
  constexpr double turn = 2 * std::numbers::pi;
  double phase =
      std::fmod(shaker->angular_frequency * (time - shaker->epoch) + shaker->phase, turn);
  if (phase < 0) phase += turn;
  return phase < turn ? phase + 0.0 : 0;
}

}  // namespace carom::ensemble
