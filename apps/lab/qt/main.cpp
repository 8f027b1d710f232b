// carom-lab: the window, or one of its views as a file.
#include <QApplication>
#include <QFile>
#include <QLocale>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include "../../cli/lab_options.hpp"
#include "../../cli/signals.hpp"
#include "carom/error.hpp"
#include "io/files/output_file.hpp"
#include "io/text/text.hpp"
#include "qt/export/export.hpp"
#include "qt/window/lab_window.hpp"
#include "words/language.hpp"

namespace carom::lab {
namespace {

using cli::Arguments;
using cli::Exit;

Language read_language(const Arguments& arguments) {
  // A file is the same wherever it is made.
  if (!arguments.has("--language") && arguments.has("--export")) return Language::english;
  const std::optional<std::string> given = arguments.text("--language");
  const std::optional<Language> language =
      language_of(given.value_or(QLocale::system().uiLanguages().value(0).toStdString()));
  if (given && !language) arguments.expected("--language", "en or ja");
  return language.value_or(Language::english);
}

LabView& choose_view(Lab& lab, const Arguments& arguments) {
  LabView* view = lab.find_view(arguments.text("--view").value_or("simulation"));
  if (view == nullptr) {
    arguments.expected("--view", "vectors, simulation, frames, friction, momentum or gas");
  }
  const std::optional<double> preset = arguments.number("--preset");
  if (preset && (*preset != std::floor(*preset) || std::abs(*preset) > 99 ||
                 !view->choose_preset(static_cast<int>(*preset)))) {
    arguments.expected("--preset", "one of this view's presets");
  }
  return *view;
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

Exit write_file(Lab& lab, LabView& view, const Arguments& arguments, ExportPlan plan) {
  if (!arguments.has("--graphs")) lab.use("graphs", {0});
  lab.use("grid", {0});
  if (const std::optional<std::string> scene = arguments.text("scene")) {
    try {
      lab.open(Document::open(*scene));
    } catch (const std::exception& error) {
      throw Error(tr("Not opened: {}", error.what()));
    }
  }
  lab.show(view);
  view.show_moment(plan.start);
  for (const std::string& warning : lab.notes()) cli::tell("warning: " + warning);
  if (file_kind_of(plan.path) == FileKind::gif && plan.frame_rate > fastest_gif) {
    cli::tell("warning: a GIF shows at most 50 frames a second, so it is written at that rate");
  }
  plan.go_on = [&cancel = cli::catch_interrupts()](double) { return !cancel.load(); };
  export_view(view, plan);
  if (lab.problem().empty()) return Exit::done;
  cli::tell(lab.problem());
  return Exit::stopped;
}

Exit show_window(Lab& lab, LabView& view, const Arguments& arguments, const ExportPlan& plan) {
  LabWindow window(lab);
  // A bad file shows its cause in the window.
  if (const std::optional<std::string> scene = arguments.text("scene")) {
    window.open(QFile::decodeName(scene->c_str()));
  }
  lab.show(view);
  if (arguments.has("--time")) view.show_moment(plan.start);
  if (arguments.has("--size")) window.resize(qRound(plan.size.x), qRound(plan.size.y));
  window.refresh();
  window.show();
  return QApplication::exec() == 0 ? Exit::done : Exit::failed;
}

Exit run_lab(const Arguments& arguments) {
  set_language(read_language(arguments));
  Lab lab(Shell::desktop);
  LabView& view = choose_view(lab, arguments);
  const ExportPlan plan = read_plan(arguments);
  const bool exporting = arguments.has("--export");
  if (arguments.has("--graphs") && !(exporting && &view == &lab.simulation())) {
    throw Error("--graphs needs --export with the simulation view");
  }

  choose_platform(exporting);
  std::string name = "carom-lab";
  std::array<char*, 2> words{name.data(), nullptr};
  int count = 1;
  qInstallMessageHandler(exit_on_fatal);
  const QApplication application(count, words.data());
  qInstallMessageHandler(nullptr);
  return exporting ? write_file(lab, view, arguments, plan)
                   : show_window(lab, view, arguments, plan);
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
