// The largest Lyapunov exponent by Benettin's method: a twin of the world starts a hair away, and
// is pulled back to that distance again and again.
#pragma once

#include <optional>

#include "carom/ensemble.hpp"

namespace carom::ensemble {

/// Follows copies of `start` up to the time `end`. Growth counts once `skip` impacts have passed.
/// Gives nothing if it is cancelled.
std::optional<Stretch> measure_stretch(const World& start, double end, std::uint64_t skip,
                                       const std::atomic<bool>* cancel);

}  // namespace carom::ensemble
