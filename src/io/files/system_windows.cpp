// /dev/stdout, /dev/stderr and /dev/null mean here what they mean elsewhere.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <cerrno>
#include <string>

#include "io/files/system.hpp"

namespace carom::io::os {
namespace {

namespace fs = std::filesystem;

// Consoles and pipes have no numbers on a volume, so they get numbers on one that cannot exist.
constexpr std::uint64_t no_volume = std::uint64_t{1} << 32U;
constexpr int for_writing = _O_WRONLY | _O_BINARY | _O_NOINHERIT;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

// Windows makes \\.\NUL of NUL, and likewise of its other devices. Pipes are named so already.
std::wstring full_name(const fs::path& path) {
  std::array<wchar_t, MAX_PATH> name{};
  const wchar_t* const given = path == L"/dev/null" ? L"NUL" : path.c_str();
  return GetFullPathNameW(given, MAX_PATH, name.data(), nullptr) < MAX_PATH ? name.data() : L"";
}

std::optional<FileId> id_on_disk(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
    return std::nullopt;
  }
  return FileId{about.dwVolumeSerialNumber,
                std::uint64_t{about.nFileIndexHigh} << 32U | about.nFileIndexLow};
}

// A console would read bytes in a code page of its own, so it gets UTF-16.
bool write_to_console(int descriptor, std::string_view text) {
  const int bytes = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  const int size = MultiByteToWideChar(CP_UTF8, 0, text.data(), bytes, wide.data(), bytes);
  DWORD written = 0;
  return WriteConsoleW(handle_of(descriptor), wide.data(), static_cast<DWORD>(size), &written,
                       nullptr) != 0;
}

}  // namespace

std::optional<FileId> id_of(const fs::path& path) {
  if (path == L"/dev/stdout") return id_of(standard_output);
  if (path == L"/dev/stderr") return id_of(standard_error);
  if (_wcsicmp(full_name(path).c_str(), LR"(\\.\NUL)") == 0) return FileId{no_volume + 1, 0};
  if (is_device(path)) return std::nullopt;  // opening a pipe would use up its reader
  const HANDLE file =
      CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::optional<FileId> id = id_on_disk(file);
  CloseHandle(file);
  return id;
}

std::optional<FileId> id_of(int descriptor) {
  return id_on_disk(handle_of(descriptor))
      .value_or(FileId{no_volume, static_cast<std::uint64_t>(descriptor)});
}

bool same_name(const fs::path& a, const fs::path& b) {
  return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, /*bIgnoreCase=*/TRUE) == CSTR_EQUAL;
}

bool is_device(const fs::path& path) { return full_name(path).starts_with(LR"(\\.\)"); }

// `_isatty` is also true of NUL.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

bool is_writable(const fs::path& path) {
  constexpr int write_access = 2;
  return _waccess(path.c_str(), write_access) == 0;
}

int duplicate(int descriptor) {
  const int copy = _dup(descriptor);
  if (copy >= 0) _setmode(copy, _O_BINARY);
  return copy;
}

int open_device(const fs::path& path) { return _wopen(full_name(path).c_str(), for_writing); }

// A file takes its permissions from its folder.
int create(const fs::path& path, const fs::path& /*model*/) {
  return _wopen(path.c_str(), for_writing | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
}

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  constexpr std::size_t most = std::size_t{1} << 30U;  // the count must fit an int
  bytes = bytes.substr(0, most);
  if (is_terminal(descriptor) && write_to_console(descriptor, bytes)) return std::ssize(bytes);
  const int written = _write(descriptor, bytes.data(), static_cast<unsigned>(bytes.size()));
  if (written < 0 && _doserrno == ERROR_NO_DATA) errno = EPIPE;
  return written;
}

bool sync(int descriptor) { return _commit(descriptor) == 0; }

bool close(int descriptor) { return _close(descriptor) == 0; }

bool replace(const fs::path& from, const fs::path& to) {
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    return true;
  }
  // Most often another program has the file open.
  const DWORD cause = GetLastError();
  errno = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : EINVAL;
  return false;
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool means_disk_full(int error) { return error == ENOSPC; }

}  // namespace carom::io::os

#endif
