#include "transport.hpp"

#include <algorithm>

namespace carom::lab {
namespace {

constexpr double default_seconds = 10;
constexpr double seconds_searched = 600;

}  // namespace

double Transport::end() const {
  const Scene& scene = stage_.scene();
  return std::max(stage_.playback().furthest(),
                  scene.until.value_or(default_seconds * scene.view.speed));
}

void Transport::go_to(double time) {
  halt();
  goal_ = std::max(time, 0.0);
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

void Transport::work(Budget budget) {
  if (!goal_ || stage_.loading()) return;
  Playback& playback = stage_.playback();
  if (searching_) {
    const Playback::Search result = playback.seek_next_impact(*goal_, budget);
    if (result != Playback::Search::unfinished) halt();
    no_impact_ = result == Playback::Search::none;
  } else if (playback.seek(*goal_, budget)) {
    halt();
  }
  if (!playback.stop_message().empty()) halt();
}

}  // namespace carom::lab
