// carom-lab: the window, or one of its views as a file.
#include <QApplication>
#include <QFile>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include "../cli/lab_options.hpp"
#include "../cli/signals.hpp"
#include "carom/error.hpp"
#include "export/export.hpp"
#include "io/files/output_file.hpp"
#include "io/text/text.hpp"
#include "window/lab_window.hpp"

namespace carom::lab {
namespace {

using cli::Arguments;
using cli::Exit;

ViewKind read_view(const Arguments& arguments) {
  constexpr std::array<std::string_view, 4> names{"vectors", "simulation", "frames", "friction"};
  const auto found = std::ranges::find(names, arguments.text("--view").value_or("simulation"));
  if (found == names.end()) arguments.expected("--view", "vectors, simulation, frames or friction");
  return static_cast<ViewKind>(found - names.begin());
}

std::optional<double> read_within(const Arguments& arguments, std::string_view name, double low,
                                  double high) {
  const std::optional<double> value = arguments.number(name);
  if (value && (*value < low || *value > high)) {
    arguments.expected(name, "from " + io::readable(low) + " to " + io::readable(high));
  }
  return value;
}

Vec2 read_size(const Arguments& arguments) {
  const QStringList sides = QString::fromStdString(*arguments.text("--size")).split('x');
  const int width = sides.front().toInt();
  const int height = sides.back().toInt();
  if (sides.size() != 2 || std::min(width, height) < 200 || std::max(width, height) > 8192) {
    arguments.expected("--size", "like 1280x800, each side from 200 to 8192");
  }
  return {1.0 * width, 1.0 * height};
}

ExportPlan read_plan(const Arguments& arguments) {
  ExportPlan plan{.path = arguments.text("--export").value_or(""),
                  .start = read_within(arguments, "--time", 0, 1e9).value_or(0),
                  .duration = read_within(arguments, "--duration", 0.01, 3600),
                  .frame_rate = read_within(arguments, "--fps", 1, 120)};
  if (arguments.has("--size")) plan.size = read_size(arguments);
  const bool film = arguments.has("--export") && is_film(file_kind_of(plan.path));
  if (!film && (plan.duration || plan.frame_rate)) {
    throw Error("--duration and --fps need --export with a .gif or .mp4 file");
  }
  if (arguments.has("--export") && arguments.has("scene") &&
      io::same_file(plan.path, *arguments.text("scene"))) {
    throw Error("--export " + plan.path.string() + " is also the scene file; choose another file");
  }
  return plan;
}

constexpr const char* no_display =
    "there is no display to open the lab on; set DISPLAY, or write a picture with --export FILE";

// Qt aborts if it cannot reach the display. Its warnings until then matter only in that case.
void exit_on_fatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
  static QStringList warnings;
  if (type != QtFatalMsg) {
    warnings += message;
    return;
  }
  for (const QString& warning : warnings) cli::tell(warning.toStdString());
  cli::tell(no_display);
  std::_Exit(static_cast<int>(Exit::failed));
}

void choose_platform(bool exporting) {
  if (exporting) qputenv("QT_QPA_PLATFORM", "offscreen");
#ifdef Q_OS_LINUX
  if (std::ranges::all_of(std::array{"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"},
                          qEnvironmentVariableIsEmpty)) {
    throw std::runtime_error(no_display);
  }
#endif
}

Exit run_lab(const Arguments& arguments) {
  const ViewKind kind = read_view(arguments);
  const std::optional<double> preset = read_within(arguments, "--preset", 1, 99);
  ExportPlan plan = read_plan(arguments);
  const bool exporting = arguments.has("--export");

  choose_platform(exporting);
  std::string name = "carom-lab";
  std::array<char*, 2> words{name.data(), nullptr};
  int count = 1;
  qInstallMessageHandler(exit_on_fatal);
  const QApplication application(count, words.data());
  qInstallMessageHandler(nullptr);

  LabWindow window;
  // In a window, a bad file shows its cause there.
  const std::optional<std::string> scene = arguments.text("scene");
  if (scene && !window.open(QFile::decodeName(scene->c_str())) && exporting) {
    throw Error(window.problem().toStdString());
  }
  LabView& view = window.show_view(kind);
  if (preset &&
      (*preset != std::floor(*preset) || !view.choose_preset(static_cast<int>(*preset)))) {
    arguments.expected("--preset", "one of this view's presets");
  }
  if (arguments.has("--time")) view.show_moment(plan.start);
  if (!exporting) {
    if (arguments.has("--size")) window.resize(qRound(plan.size.x), qRound(plan.size.y));
    window.show();
    return QApplication::exec() == 0 ? Exit::done : Exit::failed;
  }
  for (const std::string& warning : window.document().warnings()) cli::tell("warning: " + warning);
  plan.cancel = &cli::catch_interrupts();
  export_view(view, plan);
  if (window.problem().isEmpty()) return Exit::done;
  cli::tell(window.problem().toStdString());
  return Exit::stopped;
}

}  // namespace
}  // namespace carom::lab

int main(int argc, char** argv) {
  carom::cli::Command command = carom::cli::lab_options();
  command.run = carom::lab::run_lab;
  std::vector<const char*> words{"carom", "lab"};
  words.insert(words.end(), argv + std::min(argc, 1), argv + argc);
  return carom::cli::run_program({command}, static_cast<int>(words.size()), words.data());
}
