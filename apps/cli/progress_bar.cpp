#include "progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <string>

#include "io/files/system.hpp"

namespace carom::cli {
namespace {

constexpr std::size_t bar_width = 24;

std::string time_left(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s left", std::ceil(seconds));
  if (seconds < 2 * 3600) return fmt::format("{:.0f} min left", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.0f} h left", seconds / 3600);
  return "days left";
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(io::os::is_terminal(io::os::standard_error)) {}

ProgressBar::~ProgressBar() {
  if (drawn_width_ > 0)
    std::cerr << '\r' << std::setw(static_cast<int>(drawn_width_)) << "" << '\r';
}

void ProgressBar::update(double done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);

  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const std::string filled(static_cast<std::size_t>(done * static_cast<double>(bar_width)), '#');
  const std::string line =
      fmt::format("[{:<{}}] {:3.0f}%  {}", filled, bar_width, std::floor(100 * done),
                  done > 0 ? time_left(elapsed * (1 - done) / done) : "");
  drawn_width_ = std::max(drawn_width_, line.size());
  std::cerr << fmt::format("\r{:<{}}", line, drawn_width_);
}

}  // namespace carom::cli
