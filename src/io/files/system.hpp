// What writing a file needs of the operating system. Failures give -1 or false, and set `errno`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace carom::io::os {

inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// Equal for all the names and descriptors of one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t number = 0;
  bool operator==(const FileId&) const = default;
};

std::optional<FileId> id_of(const std::filesystem::path& path);
std::optional<FileId> id_of(int descriptor);
/// Whether two names in one folder would be one file.
bool same_name(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether it is a device or a pipe.
bool is_device(const std::filesystem::path& path);
bool is_terminal(int descriptor);
bool is_writable(const std::filesystem::path& path);

/// These three give a descriptor that writes bytes as they are.
int duplicate(int descriptor);
int open_device(const std::filesystem::path& path);
/// Fails if the file exists. It gets the permissions of `model`, if that exists.
int create(const std::filesystem::path& path, const std::filesystem::path& model);

/// Gives how many of the bytes were written.
std::ptrdiff_t write_some(int descriptor, std::string_view bytes);
bool sync(int descriptor);
bool close(int descriptor);
/// Renames in one step, over any file at `to`, and gets that to the disk.
bool replace(const std::filesystem::path& from, const std::filesystem::path& to);

int process_id();
bool means_disk_full(int error);

}  // namespace carom::io::os
