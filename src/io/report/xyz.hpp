// States as extended XYZ, which OVITO and ASE read.
#pragma once

#include <filesystem>

#include "carom/world.hpp"
#include "io/files/output_file.hpp"

namespace carom::io {

/// By its extension.
bool is_xyz(const std::filesystem::path& path);

/// One frame, of the balls that are not absorbed. The cell is the periodic box, or else one that
/// holds the balls and the walls that stay in a range.
void write_xyz_frame(OutputFile& out, const World& world);

}  // namespace carom::io
