// carom lab: hands over to carom-lab, so that carom itself needs no Qt.
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "lab_options.hpp"

namespace carom::cli {
namespace {

[[noreturn]] void start_lab(int argc, const char* const* argv) {
  std::error_code unknown;
  std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
  if (unknown) self = argv[0];
  std::string name = "carom-lab";
  std::vector<std::string> words(argv + 2, argv + argc);
  std::vector<char*> pointers{name.data()};
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  for (const std::string& program : {self.replace_filename(name).string(), name}) {
    ::execvp(program.c_str(), pointers.data());
    if (errno == ENOENT) continue;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot start " + program);
  }
  throw std::runtime_error(
      "carom-lab is neither beside carom nor on the PATH; build it with ./dev lab, or with "
      "cmake -DCAROM_LAB=ON");
}

}  // namespace

Command lab_command(int argc, const char* const* argv) {
  Command command = lab_options();
  command.run = [=](const Arguments&) -> Exit { start_lab(argc, argv); };
  return command;
}

}  // namespace carom::cli
