// What a link holds: a view, its settings and, for Simulation, the scene.
#pragma once

#include <cstddef>
#include <cstdint>

#include "session/lab.hpp"

namespace carom::lab {

/// A link comes from a stranger, so what it may ask for is bounded.
inline constexpr std::size_t most_bytes_in_link = 1 << 20;  ///< of the scene's text
inline constexpr std::uint64_t most_balls_in_link = 20'000;
inline constexpr std::size_t longest_title_in_link = 100;  ///< in bytes

/// The fields "view", "scene" and "title", beside the view's own. The shell packs them into an
/// address. Throws `Error` for a scene that is over the limits.
LinkSettings::Texts link_to(Lab& lab);

/// Throws `Error` for a damaged link, and then changes nothing.
void follow_link(Lab& lab, const LinkSettings::Texts& fields);

}  // namespace carom::lab
