#include "terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <stdexcept>

namespace breakout {
namespace {

// The second screen, no cursor, no wrapping, and reports of every mouse move.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1003h\x1b[?1006h";
constexpr std::string_view leave_codes =
    "\x1b[0m\x1b[?1006l\x1b[?1003l\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGABRT, SIGSEGV,
                             SIGBUS, SIGFPE,  SIGILL, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2};

termios original{};

void send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(STDOUT_FILENO, text.data(), text.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
  }
}

void enter() {
  termios raw = original;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_iflag &= ~static_cast<tcflag_t>(IXON);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  send(enter_codes);
}

void leave() {
  send(leave_codes);
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

void on_signal(int number) {
  leave();
  std::signal(number, SIG_DFL);
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, number);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
  // Only Ctrl-Z gets this far, once the game is back in the foreground.
  std::signal(number, on_signal);
  enter();
}

/// `sequence` is what follows "ESC [" or "ESC O".
void decode(const std::string& sequence, Input& input) {
  int button = 0;
  int column = 0;
  if (std::sscanf(sequence.c_str(), "<%4d;%5d", &button, &column) == 2) {
    input.mouse_column = column - 1;
    if (button == 0 && sequence.back() == 'M') input.keys += ' ';
  } else if (sequence.back() == 'D') {
    input.keys += '<';
  } else if (sequence.back() == 'C') {
    input.keys += '>';
  }
}

}  // namespace

Terminal::Terminal() {
  if (isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &original) != 0) {
    throw std::runtime_error("playing needs a terminal; --demo runs without one");
  }
  for (const int number : signals) std::signal(number, on_signal);
  enter();
}

Terminal::~Terminal() {
  leave();
  for (const int number : signals) std::signal(number, SIG_DFL);
}

Size Terminal::size() const {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return {};
  return {window.ws_col, window.ws_row};
}

Input Terminal::read() {
  Input input;
  pollfd waiting{STDIN_FILENO, POLLIN, 0};
  if (poll(&waiting, 1, 0) > 0) {
    std::array<char, 4096> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    input.closed = count == 0 || (count < 0 && errno != EINTR);
    if (count > 0) pending_.append(bytes.data(), static_cast<std::size_t>(count));
  }
  while (!pending_.empty() && pending_ != "\x1b") {
    std::size_t last = 0;
    if (pending_.starts_with("\x1b[") || pending_.starts_with("\x1bO")) {
      last = pending_.find_first_not_of("0123456789;<", 2);
      if (last == std::string::npos) break;
      decode(pending_.substr(2, last - 1), input);
    } else {
      input.keys += pending_.front();
    }
    pending_.erase(0, last + 1);
  }
  return input;
}

void Terminal::write(std::string_view text) { send(text); }

}  // namespace breakout
