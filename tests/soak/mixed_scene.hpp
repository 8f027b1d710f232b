// Small seeded scenes that mix every feature.
#pragma once

#include <cstdint>

#include "carom/scene.hpp"

namespace carom::test {

Scene mixed_scene(std::uint64_t seed, bool curves = false);

}  // namespace carom::test
