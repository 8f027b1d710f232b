// Runs a scene under an oracle.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "carom/scene.hpp"

namespace carom::test {

enum class Fault : std::uint8_t { error, hang, nan, escape, overlap, ledger, gain, stop };

inline constexpr std::array<std::string_view, 8> fault_names{"error",   "hang",   "nan",  "escape",
                                                             "overlap", "ledger", "gain", "stop"};

inline std::string_view name_of(Fault fault) {
  return fault_names[static_cast<std::size_t>(fault)];
}

struct Verdict {
  std::optional<Fault> fault{};
  std::string detail{};
  double time = 0;  ///< how far the run got
  Stop stopped = Stop::until;
  bool stepped = false;
};

/// Runs to the scene's `until`, or to the first fault.
Verdict check(const Scene& scene);

}  // namespace carom::test
