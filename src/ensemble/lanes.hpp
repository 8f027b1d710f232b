// The vector path: many runs of one ball among steady walls, side by side.
#pragma once

#include <memory>
#include <span>

#include "carom/ensemble.hpp"

namespace carom::ensemble {

/// One for each thread.
class Lanes {
 public:
  /// Null unless the scene's runs can take this path. The scene must outlive the result.
  static std::unique_ptr<Lanes> make(const Scene& scene, const EnsembleOptions& options);

  Lanes() = default;
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  virtual ~Lanes() = default;

  /// Tries the runs from `first` on. Those that it finishes are filled in whole and marked
  /// `vectorised`; the rest lose the mark, and are for the engine. Returns early once `cancel` is
  /// set.
  virtual void run(std::uint64_t first, std::span<Run> runs, const std::atomic<bool>* cancel) = 0;
};

}  // namespace carom::ensemble
