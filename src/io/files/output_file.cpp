#include "io/files/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include "io/files/path_text.hpp"
#include "io/files/system.hpp"
#include "io/text/tree.hpp"

namespace carom::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = std::size_t{1} << 16U;

// /dev/stdout may lead to a plain file, which must be added to and not replaced.
std::optional<int> standard_stream_at(const fs::path& path) {
  const std::optional<os::FileId> id = os::id_of(path);
  for (const int descriptor : {os::standard_output, os::standard_error}) {
    if (id && id == os::id_of(descriptor)) return descriptor;
  }
  return std::nullopt;
}

// Unlike `canonical`, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links && is_symlink(path, error); ++links) {
    path = path.parent_path() / read_symlink(path, error);
  }
  return path;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : fs::path(".");
}

}  // namespace

bool is_stream(const fs::path& path) {
  return os::is_device(path) || standard_stream_at(path).has_value();
}

bool same_file(const fs::path& a, const fs::path& b) {
  const std::optional<os::FileId> first = os::id_of(a);
  const std::optional<os::FileId> second = os::id_of(b);
  if (first && second) return first == second;
  const fs::path target_a = follow_links(a);
  const fs::path target_b = follow_links(b);
  const std::optional<os::FileId> folder = os::id_of(folder_of(target_a));
  return os::same_name(target_a.filename(), target_b.filename()) && folder &&
         folder == os::id_of(folder_of(target_b));
}

OutputFile::OutputFile(const fs::path& path) : name_(name_of(path)) {
  std::error_code ignored;
  if (is_directory(path, ignored)) throw error_at(name_, 0, "is a directory, not a file");
  if (const std::optional<int> stream = standard_stream_at(path)) {
    descriptor_ = os::duplicate(*stream);
  } else if (os::is_device(path)) {
    descriptor_ = os::open_device(path);
  } else {
    open_beside(path);
  }
  if (descriptor_ >= 0) return;
  if (os::means_disk_full(errno)) fail();
  throw error_at(name_, 0, "cannot be written: " + std::generic_category().message(errno));
}

OutputFile::OutputFile(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {}

OutputFile OutputFile::standard_output() {
  return {os::duplicate(os::standard_output), "standard output"};
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) os::close(descriptor_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::open_beside(const fs::path& path) {
  target_ = follow_links(path);
  // A rename would also replace a file that is marked read-only.
  if (!os::is_writable(target_) && (errno != ENOENT || !target_.has_filename())) return;
  for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = folder_of(target_) / fmt::format(".carom-{}-{}.part", os::process_id(), attempt);
    descriptor_ = os::create(temporary_, target_);
    if (descriptor_ < 0 && errno != EEXIST) return;
  }
}

void OutputFile::write(std::string_view text) {
  pending_ += text;
  if (pending_.size() >= block_size) flush();
}

void OutputFile::flush() {
  for (std::string_view rest = pending_; !rest.empty();) {
    const std::ptrdiff_t written = os::write_some(descriptor_, rest);
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
  pending_.clear();
}

void OutputFile::sync() {
  flush();
  if (!temporary_.empty() && !os::sync(descriptor_)) fail();
}

void OutputFile::commit() {
  sync();
  if (!os::close(std::exchange(descriptor_, -1))) fail();
  if (temporary_.empty()) return;
  if (!os::replace(temporary_, target_)) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + name_);
}

}  // namespace carom::io
