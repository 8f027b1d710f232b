// Walls that a periodic box cuts, so that balls meet them on one side of its edge only.
#pragma once

#include <optional>

#include "carom/scene.hpp"

namespace carom::io {

/// A warning about the first such wall, with its key and the cure. The scene must be valid.
std::optional<Error> doubt_about_wrap(const Scene& scene);

}  // namespace carom::io
