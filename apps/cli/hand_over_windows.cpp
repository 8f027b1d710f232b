#ifdef _WIN32

#include <windows.h>

#include <cstdlib>
#include <system_error>

#include "hand_over.hpp"

namespace carom::cli {
namespace {

// A program gets one line and splits it itself. Backslashes escape only before a quote.
std::string in_quotes(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

}  // namespace

// Windows looks beside this program by itself. The manifest makes the line UTF-8.
void hand_over(std::string name, const char* /*called_as*/, std::vector<std::string> words) {
  std::string line = name;
  for (const std::string& word : words) line += ' ' + in_quotes(word);
  // Or it would also run what a downloaded folder of scenes happens to hold.
  SetEnvironmentVariableA("NoDefaultCurrentDirectoryInExePath", "1");
  STARTUPINFOA startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child{};
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, /*bInheritHandles=*/TRUE, 0, nullptr,
                      nullptr, &startup, &child)) {
    const DWORD cause = GetLastError();
    if (cause == ERROR_FILE_NOT_FOUND) return;
    throw std::system_error(static_cast<int>(cause), std::system_category(),
                            "cannot start " + name);
  }
  SetConsoleCtrlHandler(nullptr, TRUE);  // Ctrl-C is now the child's to answer
  WaitForSingleObject(child.hProcess, INFINITE);
  DWORD status = EXIT_FAILURE;
  GetExitCodeProcess(child.hProcess, &status);
  std::exit(static_cast<int>(status));
}

}  // namespace carom::cli

#endif
