#ifndef _WIN32

#include <csignal>
#include <cstdint>
#include <ctime>

#include "signals.hpp"

namespace carom::cli {
namespace {

using SignalAction = struct sigaction;

std::atomic<bool> interrupted{false};
std::atomic<std::int64_t> first_interrupt_ms{0};

// Without SA_RESTART, so that Ctrl-C also ends the wait for a named pipe's reader.
void set_handler(int number, void (*handler)(int)) {
  SignalAction action{};
  action.sa_handler = handler;
  sigemptyset(&action.sa_mask);
  sigaction(number, &action, nullptr);
}

void on_interrupt(int number) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
  if (!interrupted.exchange(true)) first_interrupt_ms = now_ms;
  // Wrappers such as `timeout` deliver one request twice, so a quick repeat is not impatience.
  if (now_ms - first_interrupt_ms > 1000) {
    set_handler(number, SIG_DFL);
    static_cast<void>(std::raise(number));
  }
}

bool is_ignored(int number) {
  SignalAction action{};
  sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

void prepare_output() {
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>& catch_interrupts() {
  set_handler(SIGINT, on_interrupt);
  set_handler(SIGTERM, on_interrupt);
  if (!is_ignored(SIGHUP)) set_handler(SIGHUP, on_interrupt);  // as it is under nohup
  return interrupted;
}

}  // namespace carom::cli

#endif
