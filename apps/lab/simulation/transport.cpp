#include "transport.hpp"

#include <algorithm>

#include "model/deadline.hpp"

namespace carom::lab {
namespace {

constexpr double default_seconds = 10;
constexpr double seconds_searched = 600;
constexpr double seconds_per_sample = 0.02;
constexpr double most_samples = 200;

}  // namespace

double Transport::end() const {
  const Scene& scene = stage_.scene();
  return std::max(stage_.playback().furthest(),
                  scene.until.value_or(default_seconds * scene.view.speed));
}

void Transport::go_to(double time) {
  halt();
  goal_ = std::max(time, 0.0);
  origin_ = stage_.world().time();
  samples_taken_ = 0;
}

void Transport::go_to_next_impact() {
  go_to(std::max(end(), stage_.world().time() + seconds_searched * stage_.scene().view.speed));
  searching_ = true;
}

void Transport::halt() {
  goal_.reset();
  searching_ = false;
  no_impact_ = false;
}

void Transport::work(Budget budget, const std::function<bool()>& sample) {
  if (!goal_ || stage_.loading()) return;
  if (searching_) {
    search(budget, sample != nullptr);
  } else if (sample && *goal_ > origin_) {
    walk(budget, sample);
  } else if (stage_.playback().seek(*goal_, budget)) {
    halt();
  }
  if (!stage_.playback().stop_message().empty()) halt();
}

void Transport::search(Budget budget, bool sampled) {
  const Playback::Search result = stage_.playback().seek_next_impact(*goal_, budget);
  if (result == Playback::Search::unfinished) return;
  halt();
  no_impact_ = result == Playback::Search::none;
  if (!sampled || no_impact_) return;
  goal_ = stage_.world().time();  // now that the goal is known, go there again, with samples
  stage_.playback().seek(origin_, budget);
}

void Transport::walk(Budget budget, const std::function<bool()>& sample) {
  const Deadline deadline(budget);
  const double way = *goal_ - origin_;
  const double count = std::clamp(std::floor(way / span_of(seconds_per_sample)), 1.0, most_samples);
  do {
    const double share = (samples_taken_ + 1) / count;
    const double moment = share < 1 ? origin_ + way * share : *goal_;
    if (!stage_.playback().seek(moment, budget - deadline.spent()) || !sample()) return;
    ++samples_taken_;
    if (share >= 1) halt();
  } while (goal_ && !deadline.passed());
}

}  // namespace carom::lab
