// Signals, turned into things that the command can clean up after.
#pragma once

#include <atomic>

namespace carom::cli {

/// A closed pipe or a limit on file size then fails the write, and does not end the process.
void report_write_failures_as_errors();

/// From now on Ctrl-C, SIGTERM and SIGHUP set the returned flag. Another of them, over a second
/// after the first, ends the process at once.
const std::atomic<bool>& catch_interrupts();

}  // namespace carom::cli
