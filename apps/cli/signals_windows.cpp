#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

#include "signals.hpp"

namespace carom::cli {
namespace {

std::atomic<bool> interrupted{false};

// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_interrupt(DWORD event) {
  static const ULONGLONG first_ms = GetTickCount64();
  interrupted = true;
  // When the window closes, any return ends the process. Waiting gives it some seconds to save.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return GetTickCount64() - first_ms <= 1000;
}

}  // namespace

void prepare_output() { _setmode(_fileno(stderr), _O_BINARY); }

const std::atomic<bool>& catch_interrupts() {
  SetConsoleCtrlHandler(on_interrupt, TRUE);
  return interrupted;
}

}  // namespace carom::cli

#endif
