#ifndef _WIN32

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "hand_over.hpp"

namespace carom::cli {

void hand_over(std::string name, const char* called_as, std::vector<std::string> words) {
  std::error_code unknown;
  std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
  if (unknown) self = called_as;
  std::vector<char*> pointers{name.data()};
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  for (const std::string& program : {self.replace_filename(name).string(), name}) {
    ::execvp(program.c_str(), pointers.data());
    if (errno == ENOENT) continue;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot start " + program);
  }
}

}  // namespace carom::cli

#endif
