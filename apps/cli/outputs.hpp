// The check of a command's output files, before any of them is opened.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <span>
#include <string_view>

#include "command.hpp"

namespace carom::cli {

struct InputRole {
  std::string_view name = "the scene file";
  std::string_view replaced_by{};  ///< the one option that may write over it
};

/// Refuses an output that would overwrite the input or be mixed with another. The options in
/// `rows` must also name a format of rows.
void check_outputs(const Arguments& arguments, const std::filesystem::path& input,
                   std::initializer_list<std::string_view> rows,
                   std::initializer_list<std::string_view> others, const InputRole& role = {});

/// Refuses any output that would replace a drawing or a table that the scene imports.
void spare_imports(const Arguments& arguments, std::span<const std::filesystem::path> imports);

}  // namespace carom::cli
