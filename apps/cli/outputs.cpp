#include "outputs.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "io/files/path_text.hpp"
#include "io/report/row_writer.hpp"
#include "io/report/xyz.hpp"

namespace carom::cli {

namespace fs = std::filesystem;

void check_outputs(const Arguments& arguments, const fs::path& input,
                   std::initializer_list<std::string_view> rows,
                   std::initializer_list<std::string_view> others, const InputRole& role) {
  std::vector<std::pair<fs::path, std::string>> taken;
  const auto check = [&](std::string_view option, bool holds_rows) {
    const std::optional<fs::path> path = arguments.output(option);
    if (!path || io::same_file(*path, "/dev/null")) return;
    const auto refuse = [&](std::string_view use) {
      throw Error(
          fmt::format("{} {} is also {}; choose another file", option, io::name_of(*path), use));
    };
    if (option != role.replaced_by && io::same_file(*path, input)) refuse(role.name);
    for (const auto& [other, use] : taken) {
      if (io::same_file(*path, other)) refuse(use);
    }
    std::error_code ignored;
    const bool on_purpose = *path == "/dev/stdout" || *path == "/dev/stderr";
    if (!on_purpose && is_regular_file(symlink_status(*path, ignored)) && io::is_stream(*path)) {
      refuse("where the report or messages go");
    }
    if (holds_rows && !(option == "--states" && io::is_xyz(*path))) io::row_format_of(*path);
    taken.emplace_back(*path, fmt::format("the file of {}", option));
  };
  for (const std::string_view option : rows) check(option, true);
  for (const std::string_view option : others) check(option, false);
}

void spare_imports(const Arguments& arguments, std::span<const fs::path> imports) {
  for (const fs::path& imported : imports) {
    check_outputs(arguments, imported, {},
                  {"--events", "--states", "--observables", "--contacts", "--out", "--hits",
                   "--svg", "--save"},
                  {"a file that the scene imports"});
  }
}

}  // namespace carom::cli
