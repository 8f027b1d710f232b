// The check of a command's output files, before any of them is opened.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "command.hpp"

namespace carom::cli {

/// Refuses an output that would overwrite the scene or be mixed with another. The options in
/// `rows` must also name a format of rows.
void check_outputs(const Arguments& arguments, const std::filesystem::path& scene,
                   std::initializer_list<std::string_view> rows,
                   std::initializer_list<std::string_view> others);

}  // namespace carom::cli
