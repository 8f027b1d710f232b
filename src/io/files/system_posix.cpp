#ifndef _WIN32

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "io/files/system.hpp"

namespace carom::io::os {

namespace fs = std::filesystem;
using FileStatus = struct stat;

std::optional<FileId> id_of(const fs::path& path) {
  FileStatus status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(status.st_dev), status.st_ino};
}

std::optional<FileId> id_of(int descriptor) {
  FileStatus status{};
  if (::fstat(descriptor, &status) != 0) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(status.st_dev), status.st_ino};
}

bool same_name(const fs::path& a, const fs::path& b) { return a == b; }

bool is_device(const fs::path& path) {
  std::error_code ignored;
  return is_other(path, ignored);
}

bool is_terminal(int descriptor) { return ::isatty(descriptor) != 0; }

bool is_writable(const fs::path& path) { return ::access(path.c_str(), W_OK) == 0; }

int duplicate(int descriptor) { return ::dup(descriptor); }

int open_device(const fs::path& path) { return ::open(path.c_str(), O_WRONLY | O_CLOEXEC); }

int create(const fs::path& path, const fs::path& model) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (FileStatus old{}; descriptor >= 0 && ::stat(model.c_str(), &old) == 0) {
    ::fchmod(descriptor, old.st_mode & 0777U);
  }
  return descriptor;
}

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

bool sync(int descriptor) { return ::fsync(descriptor) == 0; }

bool close(int descriptor) { return ::close(descriptor) == 0; }

bool replace(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return false;
  // Not every file system can sync a folder, so this may fail.
  const int folder = ::open((to.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder >= 0) {
    ::fsync(folder);
    ::close(folder);
  }
  return true;
}

int process_id() { return ::getpid(); }

bool means_disk_full(int error) { return error == ENOSPC || error == EDQUOT; }

}  // namespace carom::io::os

#endif
