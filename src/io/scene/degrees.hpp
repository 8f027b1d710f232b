// Angles that are read as radians, but were surely meant in degrees.
#pragma once

#include <string_view>

#include "carom/io.hpp"
#include "io/text/tree.hpp"

namespace carom::io {

/// Whether nobody would give a direction as this many radians.
bool is_direction_in_degrees(double value);

/// For a tree that `read_scene` took. Each warning has the source, the line and the cure.
Warnings degree_warnings(const Node& root, std::string_view source);

}  // namespace carom::io
