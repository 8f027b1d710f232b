// Fits circular arcs to curves, so that their tangents agree wherever the curve is smooth.
//
// Two arcs, a biarc, can join any two points with given tangents (Bolton, "Biarc curves", 1975).
// A span is halved until its biarcs are near enough. Their error falls with the cube of their
// length (Meek and Walton, 1995). Only arithmetic and square roots are used, so the bits are the
// same everywhere.
#pragma once

#include <optional>
#include <span>

#include "curves/span.hpp"
#include "geometry/chain.hpp"

namespace carom::curves {

inline constexpr std::size_t max_points = 2'000'000;

struct Accuracy {
  double fit = 0;    ///< how far arcs may stray from a curve
  double joint = 0;  ///< how far a curve may be moved to smooth a joint, or to close a gap

  /// For something of this size. The two together stay within a tolerance that is stated.
  static Accuracy of(std::optional<double> tolerance, double size);
};

/// Adds to the count of an outline or a drawing. Past `max_points` it throws an Error.
void count_points(std::size_t& points, std::size_t more);

/// The longer side of a box around them.
double size_of(std::span<const Subpath> subpaths);

/// A subpath that ends where it starts is closed, if it has an area. Its points are counted.
geometry::Chain fit(Subpath subpath, const Accuracy& accuracy, std::size_t& points);

}  // namespace carom::curves
