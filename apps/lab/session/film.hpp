// The moments of a view's animation that make a film.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "views/lab_view.hpp"

namespace carom::lab {

struct Film {
  static constexpr double longest_by_default = 20;

  double start = 0;
  double rate = 30;  ///< frames a second
  long frames = 1;

  /// Without a duration, it goes to the animation's end, within a limit.
  Film(const LabView& view, double from, std::optional<double> duration, double frame_rate)
      : start(from), rate(frame_rate) {
    const double seconds =
        duration.value_or(std::min(view.film_length() - from, longest_by_default));
    frames = std::max(std::lround(std::max(seconds, 0.0) * rate), 1L);
  }

  [[nodiscard]] draw::Picture shoot(LabView& view, long frame, Vec2 size) const {
    view.show_moment(start + static_cast<double>(frame) / rate);
    return view.picture(size, Look::file);
  }
};

}  // namespace carom::lab
