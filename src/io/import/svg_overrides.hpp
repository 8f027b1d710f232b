// The `set` tables of an `svg` entry, and the shapes that each one reaches.
#pragma once

#include <vector>

#include "carom/io.hpp"
#include "io/import/read_svg.hpp"
#include "io/scene/field.hpp"

namespace carom::io::svg {

struct Override {
  Wall wall;
  bool states_solid = false;  ///< a table does, and not only the entry
  bool states_one_way = false;
};

/// For each figure, `common` with the tables that reach it laid over it, the nearest last.
/// A table that reaches none is an error, or a warning if its name is among the `skipped`.
std::vector<Override> apply_set(const Field& set, const Wall& common,
                                const std::vector<Figure>& figures, const NameSet& skipped,
                                Warnings& warnings);

}  // namespace carom::io::svg
