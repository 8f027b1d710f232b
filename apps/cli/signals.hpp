// Signals, turned into things that the command can clean up after.
#pragma once

#include <atomic>

namespace carom::cli {

/// A closed pipe or a limit on file size then fails the write, and does not end the process.
/// On Windows, where that is so already, messages then end in bare line feeds.
void prepare_output();

/// From now on Ctrl-C, SIGTERM and SIGHUP set the returned flag, as does Ctrl-Break on Windows.
/// Another of them, over a second after the first, ends the process at once.
const std::atomic<bool>& catch_interrupts();

}  // namespace carom::cli
