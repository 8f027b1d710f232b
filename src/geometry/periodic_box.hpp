// The periodic box, and the one rule by which a centre wraps.
#pragma once

#include <array>
#include <optional>

#include "carom/bodies.hpp"
#include "geometry/measure.hpp"

namespace carom::geometry {

class PeriodicBox {
 public:
  struct Wrapped {
    Vec2 position{};
    Vec2 laps{};  ///< whole numbers on each axis; + is out by the high edge
  };

  explicit PeriodicBox(const Box& box) : bounds_(bounds_between(box.corner, box.opposite)) {}

  static std::optional<PeriodicBox> of(const Settings& settings) {
    return settings.wrap ? std::optional(PeriodicBox(*settings.wrap)) : std::nullopt;
  }

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] double area() const { return bounds_.size().x * bounds_.size().y; }

  /// Where a centre would be without its net `wraps`.
  [[nodiscard]] Vec2 unwrapped(Vec2 position, const std::array<std::int64_t, 2>& wraps) const {
    const Vec2 period = bounds_.size();
    return position +
           Vec2{static_cast<double>(wraps[0]) * period.x, static_cast<double>(wraps[1]) * period.y};
  }

  /// The shift that takes b to its image nearest to a, where `apart` is a - b.
  [[nodiscard]] Vec2 image_shift(Vec2 apart) const {
    const Vec2 period = bounds_.size();
    const Vec2 images = round({apart.x / period.x, apart.y / period.y});
    return {images.x * period.x, images.y * period.y};
  }

  /// A centre wraps if it is plainly outside, or is on an edge to within its error and heads out.
  [[nodiscard]] Wrapped wrap(Vec2 position, Vec2 velocity = {}, double position_error = 0) const {
    const double noise = tolerance::normal_rounding * norm1(velocity);
    Wrapped result{position, {}};
    for (const int axis : {0, 1}) {
      const double low = component(bounds_.low, axis);
      const double high = component(bounds_.high, axis);
      const double period = high - low;
      const double rate = component(velocity, axis);
      double& place = component(result.position, axis);
      double& laps = component(result.laps, axis);
      if (place - high >= -position_error && rate > noise) laps = 1;
      if (low - place >= -position_error && rate < -noise) laps = -1;
      if (std::max(place - high, low - place) > tolerance::coincident * position_error) {
        laps = std::floor((place - low) / period);
      }
      if (laps != 0) place = std::clamp(place - laps * period, low, high);
    }
    return result;
  }

  /// The same place as `wrap` gives a centre at rest, but for the last bits. Balls are placed by
  /// this one, since a scene must start from the same bits in every release.
  [[nodiscard]] Vec2 wrap_site(Vec2 position) const {
    if (bounds_.meets({position, position})) return position;
    return bounds_.low + modulo(position - bounds_.low, bounds_.size());
  }

 private:
  Bounds bounds_;
};

}  // namespace carom::geometry
